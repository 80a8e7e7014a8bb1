"""The deterministic sweep: recipes that pin the generator's choices to every boundary, then to pairs of them."""

import itertools
from collections.abc import Iterator

from ...spec.dtypes import FLOATS
from . import generator as labels
from . import sweep_sizes
from .choices import EMPTY
from .data import LONE_SPECIALS
from .drafts import DTYPE_OF, GIVEN, LAYOUT, MUTATION, TWICE
from .generator import INCREMENTS, VARIATIONS, Generator
from .layouts import LAYOUTS, OVERLAPPING
from .recipes import Pins, Recipe, is_structural
from .rows import CONTIGUOUS, DTYPE, POSITION, PRIME, Rows, data, sized

_SEQUENCE, _STEPS, _VARIATION = {(labels.SCENARIO, 0): 1}, (labels.STEPS, 0), (labels.VARIATION, 0)


def core(rows: Rows) -> list[Recipe]:
    """The least that a pass needs: one case for each dtype, each of the spec's own choices, and each clause."""
    plain = CONTIGUOUS | data("random") | {DTYPE: 0} | rows.valid_form
    chosen = {key: options for key, options in rows.picks.items() if is_structural(key) or key[0].startswith(DTYPE_OF)}
    recipes = [Recipe({key: value}, plain) for key, options in chosen.items() for value in range(options)]
    for slug, witnesses in rows.survey.witnesses.items():
        recipes.append(Recipe({(MUTATION, 0): witnesses[0]}, plain, clause=slug))
    return recipes


def sweep(rows: Rows, generator: Generator, huge: bool = False) -> list[Recipe]:
    """The parts are interleaved, and the large cases start half-way: a run that is short of time takes the front."""
    parts = [
        _singles(rows),
        _clauses(rows),
        _empties(rows),
        _mutations(rows),
        _sequences(rows, generator.spec.stateful),
        _specials(rows),
        sweep_sizes.thresholds(rows),
        _pairs(rows),
        sweep_sizes.sums(rows),
        _growth(rows) if "growth" in generator.scenarios else iter(()),
        _races(rows) if "race" in generator.scenarios else iter(()),
    ]
    ranked = [(index / len(part), recipe) for part in map(list, parts) for index, recipe in enumerate(part)]
    ranked += [(0.5 + index / 100, recipe) for index, recipe in enumerate(sweep_sizes.large(rows))]
    ranked.sort(key=lambda pair: pair[0])
    return [recipe for _, recipe in ranked] + list(sweep_sizes.huge(rows) if huge else ())


def _singles(rows: Rows) -> Iterator[Recipe]:
    """Every value of every choice, alone; for layouts, with every other operand contiguous."""
    for key, options in rows.picks.items():
        for value, profile in itertools.product(range(options), ("ramp", "random")):
            yield Recipe({key: value}, CONTIGUOUS | data(profile) | {DTYPE: 0} | rows.valid_form)


def _pairs(rows: Rows) -> Iterator[Recipe]:
    """The whole array; then more of each layout alone, and of one handle passed twice."""
    for row in range(PRIME**2):
        yield Recipe({}, rows.row(row), attempts=3)
    for key, options in rows.picks.items():
        if key[0] in (LAYOUT, TWICE):
            for value, _ in itertools.product(range(1, options), range(10)):
                yield Recipe({key: value}, rows.mild() | (CONTIGUOUS if key[0] == LAYOUT else {}), attempts=6)
    for key in (key for key in rows.picks if key[0] == LAYOUT):
        for value, rank in itertools.product(range(1, len(LAYOUTS) - len(OVERLAPPING)), (0, 1)):
            ranks = {other: rank for other in rows.picks if other[0].endswith(".rank")}
            yield Recipe({key: value}, rows.late(True) | ranks, attempts=3)


def _empties(rows: Rows) -> Iterator[Recipe]:
    """Zero and one in each extent, and in all of them at once."""
    for key in rows.extents:
        for _ in range(PRIME if key in rows.roles else 3):
            yield Recipe({key: EMPTY}, rows.row(), attempts=6)
        yield from (Recipe(sized(key, 1), rows.mild()) for _ in range(2))
    for size, _ in itertools.product((EMPTY, 0), range(4)):
        yield Recipe({}, rows.row() | dict.fromkeys(rows.survey.sizes, size), attempts=3)


def _mutations(rows: Rows) -> Iterator[Recipe]:
    """Every way of changing one thing; those that broke a clause in the survey, more often."""
    for index, breaks in rows.survey.mutations.items():
        for _ in range(4 if breaks else 1):
            yield Recipe({(MUTATION, 0): index}, rows.mild() | rows.position(), attempts=3)


def _clauses(rows: Rows) -> Iterator[Recipe]:
    """Each clause broken with every dtype and layout, with empty operands, and at the end of long ones."""
    sizes: list[Pins] = [{} for _ in range(PRIME)]
    sizes += [{key: EMPTY} for key in rows.extents[:8] for _ in range(2)]
    sizes += [sized(key, count) | {POSITION: 0} for key in rows.counts for count in sweep_sizes.COUNTS]
    sizes += [sized(key, size) for key, size in zip(rows.roles, (33, 1025) * 3, strict=False)]
    for slug, witnesses in rows.survey.witnesses.items():
        for size, witness in zip(sizes, itertools.cycle(witnesses)):
            pins = {key: value for key, value in size.items() if key != POSITION}
            yield Recipe(pins | {(MUTATION, 0): witness}, rows.mild() | size, clause=slug, attempts=9)


def _sequences(rows: Rows, stateful: bool) -> Iterator[Recipe]:
    """Many short ones, a few long ones, and small calls after a large one."""
    for turn in range(160 if stateful else 72):
        lap = turn // len(VARIATIONS)
        hints = rows.mild() | {_VARIATION: turn, _STEPS: lap % (8 if stateful else 3), (labels.CHANGE, 0): lap}
        yield Recipe(_SEQUENCE, hints | ({DTYPE: 0} if turn % 5 < 2 and not stateful else {}), attempts=6)
    for variation, steps in (("other data", 35), ("a new call", 18), ("any", 18)):
        yield Recipe(_SEQUENCE | sized(_STEPS, steps), rows.mild() | {_VARIATION: VARIATIONS.index(variation)})
    for key in rows.roles[:4]:
        hints = rows.mild() | {_VARIATION: VARIATIONS.index("a new call")} | sized(_STEPS, 2)
        yield Recipe(_SEQUENCE | sized(key, 1025), hints)


def _specials(rows: Rows) -> Iterator[Recipe]:
    """Special values in every dtype: densely, alone at each position, and as a whole tensor."""
    roles = itertools.cycle(rows.roles)

    def recipe(size: int, hints: Pins) -> Recipe:
        pins = sized(next(roles), size) if rows.roles else {}
        hints = rows.mild() | hints | (rows.unbroadcast() if size > 1024 else {})
        return Recipe(pins, hints, attempts=9, least=size if pins else 0)

    dense = [*(("special", size) for size in (3, 33, 257, 1025)), ("wide", 257), ("ties", 65)]
    for dtype, name in enumerate(rows.spec.dtypes or FLOATS[:1]):
        for profile, size in dense:
            yield recipe(size, {DTYPE: dtype} | data(profile) | CONTIGUOUS)
        for special in range(LONE_SPECIALS if name in FLOATS else 3):
            chosen = {DTYPE: dtype, ("special", 0): special}
            yield recipe(3, chosen | data("constant"))
            for position in range(3) if dtype == 0 else [(dtype + special) % 3]:
                size = (3, 17, 67)[(position + special) % 3]
                yield recipe(size, chosen | data("lone-special") | {("special.position", 0): position})


def _growth(rows: Rows) -> Iterator[Recipe]:
    """Each increment with each value of the attributes, defaults both given and left out."""
    attrs = [key for key in rows.picks if key[0].partition(".")[0] in rows.spec.fields.attrs]
    values = max((rows.picks[key] for key in attrs), default=1)
    for value, increment in itertools.product(range(values), range(len(INCREMENTS))):
        pins = {key: value + increment if key[0].endswith(GIVEN) else value for key in attrs}
        pins |= sized(_STEPS, 128) | {(labels.INCREMENT, 0): increment}
        yield Recipe(pins, rows.mild() | {(labels.DIRTY, 0): 1}, room=2 * sweep_sizes.LARGE, scenario="growth")


def _races(rows: Rows) -> Iterator[Recipe]:
    """Two to four threads of a few calls each, and twice of many."""
    for turn in range(26):
        calls = 25 if turn in (12, 22) else 2 + turn % 3
        pins = {(labels.MIXED, 0): turn % 2, (labels.THREADS, 0): turn // 2} | sized(_STEPS, calls)
        yield Recipe(pins, rows.mild(), room=256, scenario="race")
