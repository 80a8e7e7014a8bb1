"""The deterministic sweep: recipes that pin the generator's choices to every boundary, then to pairs of them."""

import itertools
from collections.abc import Iterator

from ...spec.dtypes import DTYPES
from ..case.layouts import LAYOUTS, OVERLAPPING
from . import sweep_sizes
from .choices import EMPTY, STRUCTURE, Pins, Role, key_for
from .data import LONE_SPECIALS
from .generator import INCREMENTS, VARIATIONS, Generator
from .recipes import Recipe
from .rows import CONTIGUOUS, PLACE_KEY, PRIME, T_KEY, Rows, sized, with_profile

_SEQUENCE, _STEPS, _VARIATION = {key_for(Role.SCENARIO): 1}, key_for(Role.STEPS), key_for(Role.VARIATION)


def core_recipes(rows: Rows) -> list[Recipe]:
    """The least that a pass needs: one case for each dtype, each of the spec's own choices, and each clause."""
    plain = CONTIGUOUS | with_profile("random") | {T_KEY: 0} | rows.valid_form
    chosen = {key: options for key, options in rows.picks.items() if key.role in {Role.DTYPE, *STRUCTURE}}
    recipes = [Recipe({key: value}, plain) for key, options in chosen.items() for value in range(options)]
    for slug, witnesses in rows.survey.witnesses.items():
        recipes.append(Recipe({key_for(Role.MUTATION): witnesses[0]}, plain, clause=slug))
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
            yield Recipe({key: value}, CONTIGUOUS | with_profile(profile) | {T_KEY: 0} | rows.valid_form)


def _pairs(rows: Rows) -> Iterator[Recipe]:
    """The whole array; then more of each layout alone, and of one handle passed twice."""
    for row in range(PRIME**2):
        yield Recipe({}, rows.row(row), attempts=3)
    for key, options in rows.picks.items():
        if key.role in (Role.LAYOUT, Role.TWICE):
            for value, _ in itertools.product(range(1, options), range(10)):
                yield Recipe(
                    {key: value}, rows.valid_row() | (CONTIGUOUS if key.role is Role.LAYOUT else {}), attempts=6
                )
    for key in (key for key in rows.picks if key.role is Role.LAYOUT):
        for value, rank in itertools.product(range(1, len(LAYOUTS) - len(OVERLAPPING)), (0, 1)):
            ranks = {other: rank for other in rows.picks if other.role is Role.RANK}
            yield Recipe({key: value}, rows.extremes_last(True) | ranks, attempts=3)


def _empties(rows: Rows) -> Iterator[Recipe]:
    """Zero and one in each extent, and in all of them at once."""
    for key in rows.extents:
        for _ in range(PRIME if key in rows.long_extents else 3):
            yield Recipe({key: EMPTY}, rows.row(), attempts=6)
        yield from (Recipe(sized(key, 1), rows.valid_row()) for _ in range(2))
    for size, _ in itertools.product((EMPTY, 0), range(4)):
        yield Recipe({}, rows.row() | dict.fromkeys(rows.survey.sizes, size), attempts=3)


def _mutations(rows: Rows) -> Iterator[Recipe]:
    """Every way of changing one thing; those that broke a clause in the survey, more often."""
    for index, breaks in rows.survey.mutations.items():
        for _ in range(4 if breaks else 1):
            yield Recipe({key_for(Role.MUTATION): index}, rows.valid_row() | rows.position(), attempts=3)


def _clauses(rows: Rows) -> Iterator[Recipe]:
    """Each clause broken with every dtype and layout, with empty operands, and at the end of long ones."""
    sizes: list[Pins] = [{} for _ in range(PRIME)]
    sizes += [{key: EMPTY} for key in rows.extents[:8] for _ in range(2)]
    sizes += [sized(key, count) | {PLACE_KEY: 0} for key in rows.counts for count in sweep_sizes.COUNTS]
    sizes += [sized(key, size) for key, size in zip(rows.long_extents, (33, 1025) * 3, strict=False)]
    for slug, witnesses in rows.survey.witnesses.items():
        for size, witness in zip(sizes, itertools.cycle(witnesses)):
            pins = {key: value for key, value in size.items() if key != PLACE_KEY}
            yield Recipe(pins | {key_for(Role.MUTATION): witness}, rows.valid_row() | size, clause=slug, attempts=9)


def _sequences(rows: Rows, stateful: bool) -> Iterator[Recipe]:
    """Many short ones, a few long ones, and small calls after a large one."""
    for turn in range(160 if stateful else 72):
        lap = turn // len(VARIATIONS)
        hints = rows.valid_row() | {_VARIATION: turn, _STEPS: lap % (8 if stateful else 3), key_for(Role.CHANGE): lap}
        yield Recipe(_SEQUENCE, hints | ({T_KEY: 0} if turn % 5 < 2 and not stateful else {}), attempts=6)
    for variation, steps in (("other data", 35), ("a new call", 18), ("any", 18)):
        yield Recipe(_SEQUENCE | sized(_STEPS, steps), rows.valid_row() | {_VARIATION: VARIATIONS.index(variation)})
    for key in rows.long_extents[:4]:
        hints = rows.valid_row() | {_VARIATION: VARIATIONS.index("a new call")} | sized(_STEPS, 2)
        yield Recipe(_SEQUENCE | sized(key, 1025), hints)


def _specials(rows: Rows) -> Iterator[Recipe]:
    """Special values in every dtype: densely, alone at each position, and as a whole tensor."""
    extents = itertools.cycle(rows.long_extents)

    def recipe(size: int, hints: Pins) -> Recipe:
        pins = sized(next(extents), size) if rows.long_extents else {}
        hints = rows.valid_row() | hints | (rows.unbroadcast() if size > 1024 else {})
        return Recipe(pins, hints, attempts=9, least=size if pins else 0)

    dense = [*(("special", size) for size in (3, 33, 257, 1025)), ("wide", 257), ("ties", 65)]
    for dtype, name in enumerate(rows.spec.dtypes or ["float32"]):
        for profile, size in dense:
            yield recipe(size, {T_KEY: dtype} | with_profile(profile) | CONTIGUOUS)
        for special in range(LONE_SPECIALS if DTYPES[name].is_float else 3):
            chosen = {T_KEY: dtype, key_for(Role.SPECIAL): special}
            yield recipe(3, chosen | with_profile("constant"))
            for position in range(3) if dtype == 0 else [(dtype + special) % 3]:
                size = (3, 17, 67)[(position + special) % 3]
                yield recipe(size, chosen | with_profile("lone-special") | {key_for(Role.SPECIAL_PLACE): position})


def _growth(rows: Rows) -> Iterator[Recipe]:
    """Each increment with each value of the attributes, defaults both given and left out."""
    attrs = [key for key in rows.picks if key.label.owner in rows.spec.fields.attrs]
    values = max((rows.picks[key] for key in attrs), default=1)
    for value, increment in itertools.product(range(values), range(len(INCREMENTS))):
        pins = {key: value + increment if key.role is Role.DEFAULT_GIVEN else value for key in attrs}
        pins |= sized(_STEPS, 128) | {key_for(Role.INCREMENT): increment}
        yield Recipe(pins, rows.valid_row() | {key_for(Role.DIRTY): 1}, room=2 * sweep_sizes.LARGE, scenario="growth")


def _races(rows: Rows) -> Iterator[Recipe]:
    """Two to four threads of a few calls each, and twice of many."""
    for turn in range(26):
        calls = 25 if turn in (12, 22) else 2 + turn % 3
        pins = {key_for(Role.MIXED): turn % 2, key_for(Role.THREADS): turn // 2} | sized(_STEPS, calls)
        yield Recipe(pins, rows.valid_row(), room=256, scenario="race")
