"""The numbered cases of one operator: its core, the rest of its sweep, then the random ones."""

import contextlib
import zlib
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from ...spec.expressions import NoCaseError
from ..case.case import SMALL_ROOM, Case
from ..case.signature import signatures
from ..oracle.conditions import ExcludedError
from ..oracle.examples import example_case
from .choices import Choice, RandomSource, Recorder, Source
from .generator import Generator, Sketch
from .graphs import GraphGenerator, GraphSweep
from .model_sweep import ModelSweep
from .recipes import Recipe, Replay
from .streams import Context, Planned
from .sweep import Sweep

_ATTEMPTS = 32


class PlanSize(NamedTuple):
    """Where the parts of a plan end, as far as it has been made."""

    core: int
    swept: int
    whole: int
    """More than any number that is known to have a case, until it is `settled`."""
    settled: bool = False
    cut: bool = False
    """Whether the budget of signatures ends it."""


class Plan:
    """A case depends only on its number, the spec, the backend's limits and, past the sweep, the seed.

    Each signature is chosen for what it adds to those before it, so the plan is made as far as it is asked for.
    A budget of signatures only ends it early.
    """

    def __init__(
        self,
        generator: Generator,
        seed: int,
        random_cases: int,
        *,
        core: bool = True,
        swept: bool = True,
        huge: bool = False,
        budget: int | None = None,
    ) -> None:
        self.generator, self._random_cases, self._budget = generator, random_cases, budget
        self._seed = zlib.crc32(f"{seed} {generator.spec.op}".encode()) << 40
        self._context = Context(generator)
        self._inside = self._context.inside
        self._recipes: list[Recipe | int | Callable[[], Sketch]] = []
        self.named: dict[str, int | None] = {}
        """The shapes that the user has named, each with its case once that is planned."""
        self._core: int | None = None
        self._pending: Iterator[Planned] | None = self._planned(swept, huge) if core else None
        self._latest: tuple[int, Sketch | None] = -1, None
        """So that the case that was planned last is not drawn twice."""
        self._signatures, self._counted, self._cut = set[bytes](), 0, False

    @property
    def size(self) -> PlanSize:
        swept, settled = len(self._recipes), self._pending is None
        core = (swept + (not settled)) if self._core is None else self._core
        if self._cut:
            return PlanSize(min(core, self._counted), min(swept, self._counted), self._counted, True, True)
        return PlanSize(core, swept, swept + self._random_cases + (not settled), settled)

    @property
    def left_out(self) -> dict[str, str]:
        """What the spec or the user names and the plan does not have, with the cause."""
        late = [
            name for name, number in self.named.items() if self._cut and (number is None or number >= self._counted)
        ]
        return dict.fromkeys(late, "it is past the budget of signatures") | self._context.left_out

    @property
    def signatures(self) -> int:
        """Those that have been counted against the budget."""
        return len(self._signatures)

    def possible_pairs(self) -> tuple[int, ...]:
        return self._context.pairs.possible()

    def has(self, number: int) -> bool:
        while self._budget and not self._cut and self._counted <= number and self._reaches(self._counted):
            self._count()
        return number < self._counted if self._budget else self._reaches(number)

    def numbers(self) -> Iterator[int]:
        number = 0
        while self.has(number):
            yield number
            number += 1

    def recipe(self, number: int) -> Recipe | None:
        """None for an example, a model's call or a random case."""
        self._reaches(number)
        recipe = self._recipes[number] if number < len(self._recipes) else None
        return recipe if isinstance(recipe, Recipe) else None

    def case(self, number: int) -> Case:
        """NoCaseError if there is none."""
        return self.sketch(number).finish()

    def sketch(self, number: int) -> Sketch:
        self._reaches(number)
        (latest, sketch), self._latest = self._latest, (-1, None)
        return sketch if sketch and latest == number else self._made(number, traced=False)[0]

    def traced(self, number: int) -> tuple[Case, list[Choice]]:
        """The case, and the choices from which the generator makes it; none for an example."""
        self._reaches(number)
        sketch, source = self._made(number, traced=True)
        return sketch.finish(), source.choices if isinstance(source, Recorder) else []

    def _made(self, number: int, traced: bool) -> tuple[Sketch, Source | None]:
        generator = self.generator
        if number >= len(self._recipes):
            return self._random(number - len(self._recipes), traced)
        if isinstance(recipe := self._recipes[number], int):
            return Sketch.of(example_case(generator.spec, recipe, generator.oracle, generator.limits)), None
        if not isinstance(recipe, Recipe):
            return recipe(), None
        source: Source = Recorder(Replay(recipe), {}) if traced else Replay(recipe)
        return generator.sketch(source, recipe.room, recipe.scenario), source

    def _random(self, index: int, traced: bool) -> tuple[Sketch, Source]:
        stream, misses = RandomSource(self._seed + index), 0
        for _ in range(_ATTEMPTS):
            pins, room = self._inside.inherited(Random(self._seed + index + misses), misses) if misses else ({}, 0)
            source: Source = Recorder(stream, pins) if traced or pins else stream
            try:
                return self.generator.sketch(source, max(room, SMALL_ROOM)), source
            except NoCaseError as error:
                misses += isinstance(error, ExcludedError)
        raise NoCaseError

    def _planned(self, swept: bool, huge: bool) -> Iterator[Planned]:
        sweep = self._sweep()
        self.named = dict.fromkeys(sweep.named())
        for cases in sweep.core():
            yield from cases
        self._core, self._inside = len(self._recipes), self._inside.copy()
        for cases in sweep.rest(huge) if swept else ():
            yield from cases

    def _sweep(self) -> Sweep | ModelSweep | GraphSweep:
        if isinstance(self.generator, GraphGenerator):
            return GraphSweep(self.generator)
        model = self.generator.oracle.catalogue.model
        return ModelSweep(self._context, model.calls[self.generator.spec.op]) if model else Sweep(self._context)

    def _reaches(self, number: int) -> bool:
        while self._pending and len(self._recipes) <= number:
            with np.errstate(all="ignore"):
                planned = next(self._pending, None)
            if planned is None:
                self._pending = None
            else:
                self._latest = len(self._recipes), planned.sketch
                if planned.name in self.named:
                    self.named[planned.name] = len(self._recipes)
                self._recipes.append(planned.recipe)
        return number < len(self._recipes) + self._random_cases

    def _count(self) -> None:
        """Let the next case in, if the budget has room for all its signatures. A graph is one, made or not."""
        if self.generator.spec.is_graph:
            self._cut = self._counted >= (self._budget or 0)
            self._counted += not self._cut
            return
        with contextlib.suppress(NoCaseError):
            case = self.case(self._counted)
            self._latest = self._counted, Sketch.of(case)
            more = signatures(case) - self._signatures
            self._cut = len(self._signatures) + len(more) > (self._budget or 0)
            self._signatures |= more
        self._counted += not self._cut
