"""The numbered cases of one operator: its examples, the rest of its core, the sweep, then the random search."""

import contextlib
import zlib

from ...spec.expressions import NoCaseError
from ..case.case import SMALL_ROOM, Case
from ..oracle.examples import example_case
from .choices import Choice, RandomSource, Recorder
from .generator import Generator
from .recipes import Recipe
from .rows import Rows
from .sweep import core_recipes, sweep

_ATTEMPTS = 16


class Plan:
    """A case depends only on its number, the spec, the backend's limits and, past the sweep, the seed."""

    def __init__(
        self,
        generator: Generator,
        seed: int,
        random_cases: int,
        *,
        core: bool = True,
        swept: bool = True,
        huge: bool = False,
    ) -> None:
        self.generator = generator
        self._examples = len(generator.spec.fields.examples) if core else 0
        rows = Rows(generator) if core else None
        self._recipes = core_recipes(rows) if rows else []
        self.core = self._examples + len(self._recipes)
        """So many cases, from the first, must run for a pass."""
        self._recipes += sweep(rows, generator, huge) if rows and swept else []
        self.swept = self._examples + len(self._recipes)
        """So many are the same for every seed."""
        self.size = self.swept + random_cases
        self._seed = zlib.crc32(f"{seed} {generator.spec.op}".encode()) << 40

    def recipe(self, number: int) -> Recipe | None:
        return self._recipes[number - self._examples] if self._examples <= number < self.swept else None

    def case(self, number: int) -> Case:
        """NoCaseError if there is none."""
        return self.traced(number)[0]

    def traced(self, number: int) -> tuple[Case, list[Choice]]:
        """The case, and the choices from which the generator makes it; none for an example."""
        generator = self.generator
        if number < self._examples:
            return example_case(generator.spec, number, generator.oracle, generator.limits), []
        if recipe := self.recipe(number):
            if recipe.scenario == "race" and not generator.limits.threads:
                raise NoCaseError
            return recipe.make(generator, number if number < self.core else number - self.core + self._examples)
        stream = RandomSource(self._seed + number - self.swept)
        for _ in range(_ATTEMPTS):
            with contextlib.suppress(NoCaseError):
                return generator.case(recorder := Recorder(stream, {}), SMALL_ROOM), recorder.choices
        raise NoCaseError
