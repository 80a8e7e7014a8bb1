"""The numbered cases of one operator: its examples, the rest of its core, the sweep, then the random search."""

import contextlib
import zlib

import numpy as np
from msgspec.structs import replace

from ...spec.expressions import NoCaseError
from . import sweep
from .case import SMALL_ROOM, Case
from .choices import Choice, RandomSource, Recorder, Source
from .examples import example_case
from .generator import Generator
from .recipes import Recipe
from .refills import REFILL
from .rows import Rows

SOLITARY = 500
"""So many random cases are each drawn afresh. The rest come in bursts, where the operator allows."""
BURST = 32
"""One case that is drawn afresh, then refills of it with each dtype in turn."""

_ATTEMPTS = 16


class Plan:
    """Case `index` depends only on the spec, the backend's limits and, past the sweep, the seed.

    If `lazy`, the refills that `case` gives have tolerances pending, and so are fit only to be judged or frozen.
    """

    def __init__(
        self,
        generator: Generator,
        seed: int,
        random_cases: int,
        swept: bool = True,
        huge: bool = False,
        lazy: bool = False,
        core: bool = True,
    ) -> None:
        self.generator, self._lazy = generator, lazy
        self._examples = len(generator.spec.fields.examples) if core else 0
        rows = Rows(generator) if core else None
        self._recipes = sweep.core(rows) if rows else []
        self.core = self._examples + len(self._recipes)
        """So many cases, from the first, must run for a pass."""
        self._recipes += sweep.sweep(rows, generator, huge) if rows and swept else []
        self._seed = zlib.crc32(f"{seed} {generator.spec.op}".encode()) << 40
        self.swept = self._examples + len(self._recipes)
        self.size = self.swept + random_cases
        self._at_hand: dict[int, Case] = {}
        """The latest burst, by index."""

    def recipe(self, index: int) -> Recipe | None:
        return self._recipes[index - self._examples] if self._examples <= index < self.swept else None

    def case(self, index: int) -> Case:
        """NoCaseError if there is none."""
        if index not in self._at_hand:
            if index < self.swept:
                return self.traced(index)[0]
            first, count = self._burst_of(index)
            self._at_hand = dict(enumerate(self._burst(first, count, None), first))
        return self._at_hand[index]

    def traced(self, index: int) -> tuple[Case, list[Choice]]:
        """The case, and the choices from which the generator makes it; none for an example."""
        generator = self.generator
        if index < self._examples:
            return example_case(generator.spec, index, generator.oracle, generator.limits), []
        if recipe := self.recipe(index):
            if recipe.scenario == "race" and not generator.limits.threads:
                raise NoCaseError
            case, recorder = recipe.cook(generator, index if index < self.core else index - self.core + self._examples)
            return case, recorder.choices
        first, _ = self._burst_of(index)
        traces: list[list[Choice]] = []
        return self._burst(first, index - first + 1, traces)[-1], traces[-1]

    def _burst_of(self, index: int) -> tuple[int, int]:
        """The first index and the length of the burst that a random case is in."""
        past = index - self.swept - SOLITARY
        return (index - past % BURST, BURST) if past >= 0 and self.generator.refiller.dtypes else (index, 1)

    @np.errstate(all="ignore")
    def _burst(self, first: int, count: int, traces: list[list[Choice]] | None) -> list[Case]:
        """A case that allows no further refill is followed by a fresh one. Their choices are added to `traces`."""
        stream = RandomSource(self._seed + first - self.swept)
        cases: list[Case] = []
        while len(cases) < count:
            cases.append(self._fresh(stream, traces))
            if len(cases) < count:
                with contextlib.suppress(NoCaseError):
                    self._refill(cases, count, stream, traces)
        return cases

    def _fresh(self, stream: Source, traces: list[list[Choice]] | None) -> Case:
        for _ in range(_ATTEMPTS):
            with contextlib.suppress(NoCaseError):
                if traces is None:
                    return self.generator.case(stream, SMALL_ROOM)
                case = self.generator.case(recorder := Recorder(stream, {}), SMALL_ROOM)
                traces.append(recorder.choices)
                return case
        raise NoCaseError

    def _refill(self, cases: list[Case], count: int, stream: Source, traces: list[list[Choice]] | None) -> None:
        """Add refills of the last case until there are `count`."""
        refiller = self.generator.refiller
        pattern, turn = refiller.pattern(cases[-1]), stream.number(REFILL, len(refiller.dtypes))
        choices = traces[-1] if traces else []
        while len(cases) < count:
            turn = turn % len(refiller.dtypes) + 1
            if traces is None:
                cases.append(refiller.refill(pattern, turn, stream, SMALL_ROOM, self._lazy))
            else:
                recorder = Recorder(stream, {}, after=[*choices[:-1], replace(choices[-1], value=turn)])
                cases.append(refiller.refill(pattern, turn, recorder, SMALL_ROOM))
                traces.append(recorder.choices)
