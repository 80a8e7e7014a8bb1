"""The deterministic sweep: recipes that pin the generator's choices to every boundary, then to pairs of them."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from ...spec.dtypes import DTYPE, FLOATS
from ...spec.expressions import NoCaseError
from .case import MAX_ELEMENTS, Case
from .choices import EMPTY, BoundedSource, Key, Recorder
from .data import LONE_SPECIALS, PROFILES
from .drafts import DTYPE_OF, FORM, GIVEN, LAYOUT, MUTATION, TWICE
from .draws import COUNT, PROFILE
from .generator import (
    DIRTY,
    INCREMENT,
    INCREMENTS,
    LAWS,
    MIXED,
    SCENARIO,
    STEPS,
    THREADS,
    VARIATION,
    VARIATIONS,
    Generator,
)
from .layouts import LAYOUTS, OVERLAPPING
from .survey import Survey

SMALL_ROOM = 1 << 15
THRESHOLDS = (8, 16, 32, 64, 256, 1024)
LARGE = 65536
MILLION = (1 << 20) + 66
HUGE = 2**31 + 7
HUGE_ROOM = 2 * HUGE + LARGE
COUNTS = (9, 33, 129)

_PRIME = 13
"""At least the number of dtypes: the rows of an orthogonal array over it hold every pair of values."""
_ATTEMPTS = 24
_TOO_SMALL = 4
"""After so many cases that came out too small, the spec is taken to cap that extent."""
_STRUCTURAL = re.compile(r"\.(one_of|flag|maybe|integer|axis|axes|permutation|broadcastable|regrouped)\d|rank$")
_PLAIN = {(label, 0): 0 for label in (SCENARIO, MUTATION, TWICE)}
_CONTIGUOUS = {(LAYOUT, index): 0 for index in range(8)}

Pins = dict[Key, int]


@dataclass(frozen=True, slots=True)
class Recipe:
    """Pinned choices. The others are random, and are drawn again until the case is what was asked for."""

    pins: Pins
    """Choices that the case must make."""
    hints: Pins = field(default_factory=dict)
    """Choices that it makes if it can."""
    room: int = SMALL_ROOM
    scenario: str | None = None
    clause: str | None = None
    """The clause that the case must break."""
    attempts: int = _ATTEMPTS
    least: int = 0
    """The elements that its largest tensor should have."""

    def cook(self, generator: Generator, seed: int) -> tuple[Case, Recorder]:
        small: list[tuple[Case, Recorder]] = []
        hints = self.hints
        for attempt in range(self.attempts):
            lateness = 3 * attempt // self.attempts
            low, high = (
                ((2, 5), (1, 3), (1, 2))[lateness] if self.room <= SMALL_ROOM else ((2, 3), (1, 2), (1, 1))[lateness]
            )
            if attempt == 1:  # The spec's own choices, such as a rank, may be what stands in the way.
                hints = {key: value for key, value in hints.items() if not _STRUCTURAL.search(key[0])}
            source = Recorder(BoundedSource(seed * _ATTEMPTS + attempt, low, high), _PLAIN | hints | self.pins)
            try:
                case = generator.case(source, self.room, self.scenario)
            except NoCaseError:
                continue
            made = {choice.key for choice in source.choices}
            broken = [step.clause.slug for step in case.steps if step.clause]
            if made >= self.pins.keys() and (self.clause is None or self.clause in broken):
                if case.elements >= self.least or len(small) == _TOO_SMALL:
                    return case, source
                small.append((case, source))
        if not small:
            raise NoCaseError
        return small[0]


class Sweep:
    def __init__(self, generator: Generator) -> None:
        self._generator, self._spec = generator, generator.spec
        with np.errstate(all="ignore"):
            self._survey = survey = Survey(generator.drafter, generator.oracle, SMALL_ROOM)
        self._picks = survey.picks | {(DIRTY, 0): 2} | ({(LAWS, 0): 2} if self._spec.laws else {})
        self._counts = [key for key in survey.sizes if COUNT in key[0] and key[1] == 0]
        self._extents = [key for key in survey.sizes if COUNT not in key[0]]
        self._roles = [key for key in self._extents if key[1] == 0 or (key[1] == 1 and "middle" not in key[0])]
        self._dtypes = self._picks.get((DTYPE_OF, 0), 1)
        self._turn = itertools.count()

    def recipes(self, huge: bool = False) -> list[Recipe]:
        """The most telling first: a run that is short of time takes them from the front."""
        parts = [
            self._singles(),
            self._clauses(),
            self._empties(),
            self._mutations(),
            self._sequences(),
            self._specials(),
            self._thresholds(),
            self._pairs(),
            self._sums(),
            self._growth(),
            self._races(),
            self._large(),
        ]
        ranked = [(index / len(part), recipe) for part in map(list, parts[:-1]) for index, recipe in enumerate(part)]
        ranked += [(0.5 + index / 100, recipe) for index, recipe in enumerate(parts[-1])]
        return [recipe for _, recipe in sorted(ranked, key=lambda pair: pair[0])] + list(self._huge() if huge else ())

    def _row(self, row: int | None = None, keys: Iterable[Key] | None = None) -> Pins:
        """A row of the orthogonal array; by default, the next one along a diagonal of it."""
        if row is None:
            turn = next(self._turn)
            row = (turn + turn // _PRIME**2) % _PRIME + _PRIME * ((turn + turn // _PRIME) % _PRIME)
        first, second = row % _PRIME, row // _PRIME
        pins = {}
        for column, key in enumerate(self._picks if keys is None else keys):
            level = (first + column * second + column // _PRIME * second * second) % _PRIME
            options = self._picks[key]
            rare = key[0] == TWICE or "high-rank" in key[0] or (key[0] == FORM and options == 3)
            pins[key] = 0 if rare and level >= options else level
        return pins

    def _mild(self) -> Pins:
        """The next row, kept to data that tells positions apart and to a valid call."""
        row = self._row()
        row[PROFILE, 0] = row[PROFILE, 0] % 2 + (row[PROFILE, 0] % 5 == 4)
        return {
            key: value for key, value in row.items() if key[0] != TWICE and "high-rank" not in key[0]
        } | self._in_form()

    def _in_form(self) -> Pins:
        return {(FORM, 0): 0} if self._picks.get((FORM, 0)) == 3 else {}

    def _singles(self) -> Iterator[Recipe]:
        """Every value of every choice, alone; for layouts, with every other operand contiguous."""
        for key, options in self._picks.items():
            for value in range(options):
                for profile in (0, 1):
                    yield Recipe(
                        {key: value},
                        _CONTIGUOUS | {(PROFILE, 0): profile, (DTYPE_OF, 0): 0} | self._in_form(),
                    )

    def _pairs(self) -> Iterator[Recipe]:
        for row in range(_PRIME**2):
            yield Recipe({}, self._row(row), attempts=3)
        for key in self._picks:
            if key[0] == LAYOUT or key[0] == TWICE:
                for value, _ in itertools.product(range(1, self._picks[key]), range(10)):
                    yield Recipe({key: value}, self._mild() | (_CONTIGUOUS if key[0] == LAYOUT else {}), attempts=6)

        for key in (key for key in self._picks if key[0] == LAYOUT):
            for value, rank in itertools.product(range(1, len(LAYOUTS) - len(OVERLAPPING)), (0, 1)):
                ranks = {other: rank for other in self._picks if other[0].endswith(".rank")}
                yield Recipe({key: value}, self._late(True) | ranks, attempts=3)

    def _empties(self) -> Iterator[Recipe]:
        for key in self._extents:
            for _ in range(_PRIME if key in self._roles else 3):
                yield Recipe({key: EMPTY}, self._row(), attempts=6)
            yield from (Recipe({key: 0}, self._mild()) for _ in range(2))
        for size, _ in itertools.product((EMPTY, 0), range(4)):
            yield Recipe({}, self._row() | dict.fromkeys(self._survey.sizes, size), attempts=3)

    def _mutations(self) -> Iterator[Recipe]:
        """Every way of changing one thing; those that broke a clause in the survey, more often."""
        for index, breaks in self._survey.mutations.items():
            for _ in range(4 if breaks else 1):
                yield Recipe({(MUTATION, 0): index}, self._mild() | self._position(), attempts=3)

    def _position(self) -> Pins:
        return {("mutation.position", 0): next(self._turn) % 3}

    def _clauses(self) -> Iterator[Recipe]:
        """Each clause broken with every dtype and layout, with empty operands, and at the end of long ones."""
        for slug, witnesses in self._survey.witnesses.items():
            turns = itertools.cycle(witnesses)
            sizes: list[Pins] = [{} for _ in range(_PRIME)]
            sizes += [{key: EMPTY} for key in self._extents[:8] for _ in range(2)]
            sizes += [{key: count - 1, ("mutation.position", 0): 0} for key in self._counts for count in COUNTS]
            sizes += [{key: 1024 if index % 2 else 32} for index, key in enumerate(self._roles[:6])]
            for size in sizes:
                pins = {key: value for key, value in size.items() if key in self._survey.sizes}
                yield Recipe(pins | {(MUTATION, 0): next(turns)}, self._mild() | size, clause=slug, attempts=9)

    def _sequences(self) -> Iterator[Recipe]:
        stateful = self._spec.subject or not self._spec.inputs or any(o.handle for o in self._spec.outputs)
        for turn in range(160 if stateful else 72):
            hints = self._mild() | {(VARIATION, 0): turn, (STEPS, 0): turn // len(VARIATIONS) % (8 if stateful else 3)}
            hints |= {("change", 0): turn // len(VARIATIONS)} | (
                {(DTYPE_OF, 0): 0} if turn % 5 < 2 and not stateful else {}
            )
            yield Recipe({(SCENARIO, 0): 1}, hints, attempts=6)
        for variation, steps in ((0, 34), (3, 17), (5, 17)):
            yield Recipe({(SCENARIO, 0): 1, (STEPS, 0): steps}, self._mild() | {(VARIATION, 0): variation})
        for key in self._roles[:4]:
            yield Recipe({(SCENARIO, 0): 1, key: 1024}, self._mild() | {(VARIATION, 0): 3, (STEPS, 0): 1})

    def _specials(self) -> Iterator[Recipe]:
        """Special values in every dtype: densely, alone at each position, and as a whole tensor."""
        dense, lone, constant = (PROFILES.index(name) for name in ("special", "lone-special", "constant"))
        roles = itertools.cycle(self._roles)

        def recipe(size: int, hints: Pins) -> Recipe:
            pins = {next(roles): size - 1} if self._roles else {}
            return Recipe(
                pins,
                self._mild() | hints | (self._unbroadcast() if size > 1024 else {}),
                attempts=9,
                least=size * bool(pins),
            )

        for dtype in range(self._dtypes):
            for profile, size in ((dense, 3), (dense, 33), (dense, 257), (dense, 1025), (2, 257), (5, 65)):
                yield recipe(size, {(DTYPE_OF, 0): dtype, (PROFILE, 0): profile} | _CONTIGUOUS)
            floating = not self._spec.dtypes or self._spec.dtypes[dtype] in FLOATS
            for special in range(LONE_SPECIALS if floating else 3):
                chosen = {(DTYPE_OF, 0): dtype, ("special", 0): special}
                yield recipe(3, chosen | {(PROFILE, 0): constant})
                for position in range(3) if dtype == 0 else [(dtype + special) % 3]:
                    yield recipe(
                        (3, 17, 67)[(position + special) % 3],
                        chosen | {(PROFILE, 0): lone, ("special.position", 0): position},
                    )

    def _thresholds(self) -> Iterator[Recipe]:
        """Both sides of each size in each role, and as the product of two roles."""
        for key in self._roles:
            for size in (threshold + step for threshold in THRESHOLDS for step in (-1, 0, 1, 1)):
                yield Recipe({key: size - 1}, self._mild(), least=size)
            for size in (17, 257, 1025):
                yield Recipe({key: size - 1}, self._mild() | _CONTIGUOUS | {(DTYPE_OF, 0): 0}, least=size)
            for size in (9, 67, 1091):
                yield Recipe({key: size - 1}, self._late(size == 1091), least=size)
        for pair in self._role_pairs():
            for sizes in ((8, 8), (17, 9), (32, 32), (33, 65)):
                yield Recipe({key: size - 1 for key, size in zip(pair, sizes, strict=True)}, self._mild())
        for key, count in itertools.product(self._counts, (*COUNTS, *COUNTS, 8, 17, 32, 65, 128)):
            yield Recipe({key: count - 1}, self._mild())
        for key, count in itertools.product(self._counts, COUNTS):
            yield Recipe({key: count - 1}, self._late(True) | self._unbroadcast(count))

    def _late(self, plain: bool) -> Pins:
        """The least and greatest elements come last."""
        hints = self._mild() | {(PROFILE, 0): PROFILES.index("late")}
        return hints | {
            key: 0 for key in hints if plain and (key[0] in (DTYPE_OF, LAYOUT) or _STRUCTURAL.search(key[0]))
        }

    def _unbroadcast(self, operands: int = 1) -> Pins:
        return {(label, index): 0 for label, _ in self._picks if ".broadcastable" in label for index in range(operands)}

    def _role_pairs(self) -> list[tuple[Key, Key]]:
        return [pair for pair in itertools.combinations(self._roles, 2) if self._survey.together(*pair)][:8]

    def _sums(self) -> Iterator[Recipe]:
        """The spec's own profiles on long axes: inputs whose sum is exact, and large means."""
        floats = [index for index, name in enumerate(self._spec.dtypes) if name in FLOATS]
        for (offset, name), key in itertools.product(enumerate(self._spec.fields.data), self._roles):
            for dtype in floats[:1] if name.startswith("odd") else floats:
                hints = self._mild() | _CONTIGUOUS | {(DTYPE_OF, 0): dtype, (PROFILE, 0): len(PROFILES) + offset}
                yield Recipe({key: 1024}, hints, least=1025)
                if name == "sparse" and dtype == 0:
                    yield Recipe({key: 70_000}, hints, room=8 * LARGE, least=LARGE)

    def _growth(self) -> Iterator[Recipe]:
        if "growth" in self._generator.scenarios:
            attrs = [key for key in self._picks if key[0].partition(".")[0] in self._spec.fields.attrs]
            values = max((self._picks[key] for key in attrs), default=1)
            for value, increment in itertools.product(range(values), range(len(INCREMENTS))):
                pins = {key: value + increment if key[0].endswith(GIVEN) else value for key in attrs}
                pins |= {(STEPS, 0): 127, (INCREMENT, 0): increment}
                yield Recipe(pins, self._mild() | {(DIRTY, 0): 1}, room=2 * LARGE, scenario="growth")

    def _races(self) -> Iterator[Recipe]:
        if "race" in self._generator.scenarios:
            for turn in range(26):
                pins = {
                    (MIXED, 0): turn % 2,
                    (THREADS, 0): turn // 2,
                    (STEPS, 0): 24 if turn in (12, 22) else turn % 3 + 1,
                }
                yield Recipe(pins, self._mild(), room=256, scenario="race")

    def _large(self) -> Iterator[Recipe]:
        """Each role around 65,536; every dtype, layout, rank and attribute with one such; then a million."""
        if not self._roles:
            return
        roles, room = itertools.cycle(self._roles), 5 * LARGE
        plain = _CONTIGUOUS | {(DTYPE_OF, 0): 0, (FORM, 0): 0}
        for key in self._roles:
            yield Recipe({key: LARGE + 66}, self._late(False) | plain, room, least=LARGE)
        for row in range(_PRIME):
            hints = self._row(row + _PRIME) | {(PROFILE, 0): row % 3, (TWICE, 0): 0} | self._in_form()
            yield Recipe({next(roles): LARGE}, hints, room, least=LARGE)
        for size in (LARGE - 1, LARGE):
            for key in self._roles[:3]:
                yield Recipe({key: size - 1}, self._mild(), room, least=size)
        for key in self._picks:
            if key[0].endswith("rank"):
                for value in range(1, self._picks[key] if "high" in key[0] else min(self._picks[key], 4)):
                    yield Recipe({next(roles): LARGE, key: value}, self._mild(), room, least=LARGE)
        for index, pair in enumerate(self._role_pairs()[:4]):
            yield Recipe(dict.fromkeys(pair, 255 if index == 1 else 256), self._mild(), room, least=LARGE)
        for key in dict.fromkeys((self._roles[0], self._roles[-1])):
            yield Recipe({key: MILLION}, self._mild() | plain | self._ones(key), MAX_ELEMENTS, least=MILLION)

    def _ones(self, key: Key) -> Pins:
        return {other: 0 for other in self._survey.sizes if other != key}

    def _huge(self) -> Iterator[Recipe]:
        sizes = [DTYPE[name].itemsize for name in self._spec.dtypes] or [1]
        narrowest = {(DTYPE_OF, 0): sizes.index(min(sizes)), (PROFILE, 0): 1, (LAWS, 0): 0, (DIRTY, 0): 0}
        for key in self._roles[:1]:
            yield Recipe({key: HUGE - 1}, _CONTIGUOUS | narrowest | self._ones(key), HUGE_ROOM, attempts=6)
