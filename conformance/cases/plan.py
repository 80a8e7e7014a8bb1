"""The numbered cases of one operator: its examples, the sweep, then the random search."""

import zlib

from ...spec.expressions import NoCaseError
from .case import SMALL_ROOM, Case
from .choices import Choice, RandomSource, Recorder
from .examples import example_case
from .generator import Generator
from .recipes import Recipe
from .sweep import sweep

_ATTEMPTS = 16


class Plan:
    """Case `index` depends only on the spec, the backend's limits and, past the sweep, the seed."""

    def __init__(
        self, generator: Generator, seed: int, random_cases: int, swept: bool = True, huge: bool = False
    ) -> None:
        self.generator = generator
        self._examples = len(generator.spec.fields.examples) if swept else 0
        self._recipes = sweep(generator, huge) if swept else []
        self._seed = zlib.crc32(f"{seed} {generator.spec.op}".encode()) << 40
        self.swept = self._examples + len(self._recipes)
        self.size = self.swept + random_cases

    def recipe(self, index: int) -> Recipe | None:
        return self._recipes[index - self._examples] if self._examples <= index < self.swept else None

    def case(self, index: int, choices: list[Choice] | None = None) -> Case:
        """NoCaseError if there is none. The choices that made it are appended to `choices`."""
        generator = self.generator
        if index < self._examples:
            return example_case(generator.spec, index, generator.oracle, generator.limits)
        if recipe := self.recipe(index):
            if recipe.scenario == "race" and not generator.limits.threads:
                raise NoCaseError
            case, recorder = recipe.cook(generator, index)
        else:
            case, recorder = self._random(index - self.swept, choices is not None)
        if choices is not None:
            choices += recorder.choices
        return case

    def _random(self, number: int, record: bool) -> tuple[Case, Recorder]:
        source = RandomSource(self._seed + number)
        for _ in range(_ATTEMPTS):
            recorder = Recorder(source, {})
            try:
                return self.generator.case(recorder if record else source, SMALL_ROOM), recorder
            except NoCaseError:
                continue
        raise NoCaseError
