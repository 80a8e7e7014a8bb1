"""The part of the sweep that takes each extent and count past the sizes at which kernels change course."""

import itertools
from collections.abc import Iterator

from ...spec.dtypes import DTYPES
from ..case.case import HUGE, HUGE_ROOM, MAX_ELEMENTS
from .choices import Key, Pins, Role, key_for
from .data import PROFILES
from .recipes import Recipe
from .rows import CONTIGUOUS, PRIME, PROFILE_KEY, T_KEY, Rows, sized, with_profile

THRESHOLDS = (8, 16, 32, 64, 256, 1024)
LARGE = 65536
MILLION = 1 << 20
COUNTS = (9, 33, 129)
_TAIL = 67
"""Elements past a threshold: enough that a fault there cannot go right by chance."""


def thresholds(rows: Rows) -> Iterator[Recipe]:
    """Both sides of each size in each extent, and as the product of two extents; then long lists of operands."""
    for key in rows.long_extents:
        for size in (threshold + step for threshold in THRESHOLDS for step in (-1, 0, 1, 1)):
            yield Recipe(sized(key, size), rows.valid_row(), least=size)
        for size in (17, 257, 1025):
            yield Recipe(sized(key, size), rows.valid_row() | CONTIGUOUS | {T_KEY: 0}, least=size)
        for size in (33, 257, 1025, 4099):
            yield Recipe(sized(key, size), rows.valid_row() | _ones_but(rows, key), least=size)
        for size in (9, _TAIL, 1024 + _TAIL):
            yield Recipe(sized(key, size), rows.extremes_last(size > 1024), least=size)
    for first, second in _extent_pairs(rows):
        for one, other in ((8, 8), (17, 9), (32, 32), (33, 65)):
            yield Recipe(sized(first, one) | sized(second, other), rows.valid_row())
    for key, count in itertools.product(rows.counts, (*COUNTS, *COUNTS, 8, 17, 32, 65, 128)):
        yield Recipe(sized(key, count), rows.valid_row())
    for key, count in itertools.product(rows.counts, COUNTS):
        yield Recipe(sized(key, count), rows.extremes_last(True) | rows.unbroadcast(count))


def sums(rows: Rows) -> Iterator[Recipe]:
    """The spec's own profiles on long axes: inputs whose sum is exact, and large means."""
    floats = [index for index, name in enumerate(rows.spec.dtypes) if DTYPES[name].is_float]
    for (profile, name), key in itertools.product(enumerate(rows.spec.fields.data, len(PROFILES)), rows.long_extents):
        for dtype in floats[:1] if name.startswith("odd") else floats:
            hints = rows.valid_row() | CONTIGUOUS | {T_KEY: dtype, PROFILE_KEY: profile}
            yield Recipe(sized(key, 1025), hints, least=1025)
            yield Recipe(sized(key, 1025), hints | _ones_but(rows, key), least=1025)
            if name == "sparse" and dtype == 0:
                yield Recipe(sized(key, 70_001), hints, room=8 * LARGE, least=LARGE)


def large(rows: Rows) -> Iterator[Recipe]:
    """Each extent around 65,536; every dtype, layout, rank and attribute with one such; then a million."""
    if not rows.long_extents:
        return
    extents, room = itertools.cycle(rows.long_extents), 5 * LARGE
    plain = CONTIGUOUS | {T_KEY: 0, key_for(Role.FORM): 0}
    for key in rows.long_extents:
        yield Recipe(sized(key, LARGE + _TAIL), rows.extremes_last(False) | plain, room, least=LARGE)
    for row in range(PRIME):
        hints = rows.row(PRIME + row) | {PROFILE_KEY: row % 3, key_for(Role.TWICE): 0} | rows.valid_form
        yield Recipe(sized(next(extents), LARGE + 1), hints, room, least=LARGE)
    for size, key in itertools.product((LARGE - 1, LARGE), rows.long_extents[:3]):
        yield Recipe(sized(key, size), rows.valid_row(), room, least=size)
    for key, options in rows.picks.items():
        if key.role in (Role.RANK, Role.HIGH_RANK):
            for rank in range(1, options if key.role is Role.HIGH_RANK else min(options, 4)):
                yield Recipe(sized(next(extents), LARGE + 1) | {key: rank}, rows.valid_row(), room, least=LARGE)
    for (first, second), size in zip(_extent_pairs(rows), (257, 256, 257, 257), strict=False):
        yield Recipe(sized(first, size) | sized(second, size), rows.valid_row(), room, least=LARGE)
    for key in dict.fromkeys((rows.long_extents[0], rows.long_extents[-1])):
        hints = rows.valid_row() | plain | _ones_but(rows, key)
        yield Recipe(sized(key, MILLION + _TAIL), hints, MAX_ELEMENTS, least=MILLION + _TAIL - 1)


def huge(rows: Rows) -> Iterator[Recipe]:
    sizes = [DTYPES[name].bits for name in rows.spec.dtypes] or [1]
    hints = (
        CONTIGUOUS
        | with_profile("random")
        | {T_KEY: sizes.index(min(sizes)), key_for(Role.LAWS): 0, key_for(Role.DIRTY): 0}
    )
    for key in rows.long_extents[:1]:
        yield Recipe(sized(key, HUGE), hints | _ones_but(rows, key), HUGE_ROOM, attempts=6)


def _extent_pairs(rows: Rows) -> list[tuple[Key, Key]]:
    return [pair for pair in itertools.combinations(rows.long_extents, 2) if rows.survey.together(*pair)][:8]


def _ones_but(rows: Rows, key: Key) -> Pins:
    """Every other extent is one, which kernels often treat as a vector, on a path of its own."""
    return {other: 0 for other in rows.survey.sizes if other != key}
