"""The part of the sweep that takes each extent and count past the sizes at which kernels change course."""

import itertools
from collections.abc import Iterator

from ...spec import dtypes
from .case import HUGE, HUGE_ROOM, MAX_ELEMENTS
from .choices import Key
from .data import PROFILES
from .drafts import FORM, TWICE
from .generator import DIRTY, LAWS
from .recipes import Pins, Recipe
from .rows import CONTIGUOUS, DATA, DTYPE, PRIME, Rows, data, sized

THRESHOLDS = (8, 16, 32, 64, 256, 1024)
LARGE = 65536
MILLION = 1 << 20
COUNTS = (9, 33, 129)
_TAIL = 67
"""Elements past a threshold: enough that a fault there cannot go right by chance."""


def thresholds(rows: Rows) -> Iterator[Recipe]:
    """Both sides of each size in each role, and as the product of two roles; then long lists of operands."""
    for key in rows.roles:
        for size in (threshold + step for threshold in THRESHOLDS for step in (-1, 0, 1, 1)):
            yield Recipe(sized(key, size), rows.mild(), least=size)
        for size in (17, 257, 1025):
            yield Recipe(sized(key, size), rows.mild() | CONTIGUOUS | {DTYPE: 0}, least=size)
        for size in (33, 257, 1025, 4099):
            yield Recipe(sized(key, size), rows.mild() | _ones_but(rows, key), least=size)
        for size in (9, _TAIL, 1024 + _TAIL):
            yield Recipe(sized(key, size), rows.late(size > 1024), least=size)
    for first, second in _role_pairs(rows):
        for one, other in ((8, 8), (17, 9), (32, 32), (33, 65)):
            yield Recipe(sized(first, one) | sized(second, other), rows.mild())
    for key, count in itertools.product(rows.counts, (*COUNTS, *COUNTS, 8, 17, 32, 65, 128)):
        yield Recipe(sized(key, count), rows.mild())
    for key, count in itertools.product(rows.counts, COUNTS):
        yield Recipe(sized(key, count), rows.late(True) | rows.unbroadcast(count))


def sums(rows: Rows) -> Iterator[Recipe]:
    """The spec's own profiles on long axes: inputs whose sum is exact, and large means."""
    floats = [index for index, name in enumerate(rows.spec.dtypes) if name in dtypes.FLOATS]
    for (profile, name), key in itertools.product(enumerate(rows.spec.fields.data, len(PROFILES)), rows.roles):
        for dtype in floats[:1] if name.startswith("odd") else floats:
            hints = rows.mild() | CONTIGUOUS | {DTYPE: dtype, DATA: profile}
            yield Recipe(sized(key, 1025), hints, least=1025)
            yield Recipe(sized(key, 1025), hints | _ones_but(rows, key), least=1025)
            if name == "sparse" and dtype == 0:
                yield Recipe(sized(key, 70_001), hints, room=8 * LARGE, least=LARGE)


def large(rows: Rows) -> Iterator[Recipe]:
    """Each role around 65,536; every dtype, layout, rank and attribute with one such; then a million."""
    if not rows.roles:
        return
    roles, room = itertools.cycle(rows.roles), 5 * LARGE
    plain = CONTIGUOUS | {DTYPE: 0, (FORM, 0): 0}
    for key in rows.roles:
        yield Recipe(sized(key, LARGE + _TAIL), rows.late(False) | plain, room, least=LARGE)
    for row in range(PRIME):
        hints = rows.row(PRIME + row) | {DATA: row % 3, (TWICE, 0): 0} | rows.valid_form
        yield Recipe(sized(next(roles), LARGE + 1), hints, room, least=LARGE)
    for size, key in itertools.product((LARGE - 1, LARGE), rows.roles[:3]):
        yield Recipe(sized(key, size), rows.mild(), room, least=size)
    for key, options in rows.picks.items():
        if key[0].endswith("rank"):
            for rank in range(1, options if "high" in key[0] else min(options, 4)):
                yield Recipe(sized(next(roles), LARGE + 1) | {key: rank}, rows.mild(), room, least=LARGE)
    for (first, second), size in zip(_role_pairs(rows), (257, 256, 257, 257), strict=False):
        yield Recipe(sized(first, size) | sized(second, size), rows.mild(), room, least=LARGE)
    for key in dict.fromkeys((rows.roles[0], rows.roles[-1])):
        hints = rows.mild() | plain | _ones_but(rows, key)
        yield Recipe(sized(key, MILLION + _TAIL), hints, MAX_ELEMENTS, least=MILLION + _TAIL - 1)


def huge(rows: Rows) -> Iterator[Recipe]:
    sizes = [dtypes.DTYPE[name].itemsize for name in rows.spec.dtypes] or [1]
    hints = CONTIGUOUS | data("random") | {DTYPE: sizes.index(min(sizes)), (LAWS, 0): 0, (DIRTY, 0): 0}
    for key in rows.roles[:1]:
        yield Recipe(sized(key, HUGE), hints | _ones_but(rows, key), HUGE_ROOM, attempts=6)


def _role_pairs(rows: Rows) -> list[tuple[Key, Key]]:
    return [pair for pair in itertools.combinations(rows.roles, 2) if rows.survey.together(*pair)][:8]


def _ones_but(rows: Rows, key: Key) -> Pins:
    """Every other extent is one, which kernels often treat as a vector, on a path of its own."""
    return {other: 0 for other in rows.survey.sizes if other != key}
