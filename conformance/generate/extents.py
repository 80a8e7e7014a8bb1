"""Chooses the extents of one signature, and lowers them until its tensors fit."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from .choices import Key, Role

TILE = 32
"""Each extent gets every remainder modulo this, past one whole tile."""

_SMALL = (1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 12, 15, 16, 17, 33)
_NARROW = (1, 1, 2, 2, 2, 3)
_COUNTS = (1, 2, 2, 2, 3, 3, 4, 5)
_FORMS = ("listed", "listed", "aligned", "aligned", "even", "ragged", "ragged", "odd")
_MIXED = ("listed", "listed", "listed", "odd", "odd", "ragged", "even")
_SHARED_FORMS = (None, None, None, None, "listed", "aligned", "odd")
"""Kernels have a path for calls in which every extent is aligned, and a total is odd only if every extent is."""

_COUNT = Role.COUNT

Draw = Callable[[Key, bool], int]
"""From a choice, and whether the spec wants it narrow, to an extent."""


class Extents:
    def __init__(self, random: Random, draw: Draw) -> None:
        self._random, self._draw = random, draw
        self._chosen: dict[Key, int] = {}

    def of(self, key: Key, narrow: bool) -> int:
        if key not in self._chosen:
            self._chosen[key] = self._draw(key, narrow)
        return self._chosen[key]

    def lower(self, excess: float) -> bool:
        """Divide their product by `excess` or more: all of them evenly, or one after another. False if all are one."""
        chosen, evenly, key = self._chosen, self._random.random() < 0.6, None
        if max(chosen.values(), default=1) <= 1:
            return False
        while excess > 1 and (greatest := max(chosen.values())) > 1:
            if key is None or evenly or chosen[key] < 8:
                least = greatest // 4 if evenly else 7 if greatest > 7 else 1
                key = self._random.choice([each for each, extent in chosen.items() if extent > max(least, 1)])
            extent, chosen[key] = chosen[key], _halved(chosen[key])
            excess *= chosen[key] / extent
        return True


def _halved(extent: int) -> int:
    """About half, with the same remainder for as long as a tile is left."""
    return extent // (2 * TILE) * TILE + extent % TILE if extent >= 2 * TILE else extent // 2


def small(random: Random) -> Draw:
    return lambda key, narrow: random.choice(_COUNTS if key.label.role is _COUNT else _NARROW if narrow else _SMALL)


def plain(random: Random) -> Draw:
    """Neither one nor zero, and often equal, so that most changes to the call are possible and tell."""
    return lambda key, narrow: random.choice((2, 2, 3) if narrow else (2, 2, 3, 3, 4, 6))


def with_an_empty_one(random: Random, place: int) -> Draw:
    """Small, but for the one that is drawn in that place."""
    others, drawn = small(random), list[Key]()

    def draw(key: Key, narrow: bool) -> int:
        drawn.append(key)
        return 0 if len(drawn) == place + 1 else others(key, narrow)

    return draw


class Remainders:
    """Those modulo TILE that each extent has yet to have."""

    def __init__(self, random: Random) -> None:
        self._random, self._left = random, dict[Key, list[int]]()

    def left(self, key: Key) -> list[int]:
        if key not in self._left:
            self._left[key] = self._random.sample(range(TILE), TILE)
        return self._left[key]

    def next(self, key: Key) -> int:
        return next(filter(None, self.left(key)), 0) or self._random.randrange(1, TILE)

    def note(self, key: Key, extent: int) -> None:
        if extent >= TILE and extent % TILE in self.left(key):
            self.left(key).remove(extent % TILE)


def ragged(random: Random, remainders: Remainders) -> Draw:
    """A tile and a remainder that it has not had."""
    others = small(random)

    def draw(key: Key, narrow: bool) -> int:
        if narrow or not remainders.left(key):
            return others(key, narrow)
        return TILE + remainders.left(key)[0]

    return draw


def tiled(random: Random, remainders: Remainders, listed: Mapping[str, Sequence[int]] | None = None) -> Draw:
    """Of the sizes at which kernels work in tiles. Given a typical call's, most are near those, and others small."""
    shared, others, drawn = random.choice(_SHARED_FORMS), small(random), list[int]()

    def draw(key: Key, narrow: bool) -> int:
        values = listed.get(key.label.owner) if listed and key.label.site == 0 else None
        share = random.random()
        if values is None and (narrow or listed is not None):
            return others(key, narrow)
        if values and max(values) < 8:
            return random.choice(values) if share < 0.7 else random.randint(1, max(values) + 2)
        if share < 0.16:
            return 1 if share < 0.08 else random.randint(2, 7)
        if share < 0.22 and drawn:
            return random.choice(drawn)
        most = 4 * max(values) if values else 1024
        base = random.choice(values) if values and share > 0.4 else int(8 * (most / 8) ** random.random())
        drawn.append(_nudged(base, shared or random.choice(_FORMS), remainders.next(key), random))
        return drawn[-1]

    return draw


def near(random: Random, remainders: Remainders, shape: Mapping[str, int], form: str) -> Draw:
    """A typical call's sizes: all as `listed`, all a little more and `odd`, or `mixed`.

    A third of the mixed ones also move a factor of four from one size to another.
    """
    others, large = small(random), [name for name, size in shape.items() if size >= 8]
    if form == "mixed" and len(large) > 1 and random.random() < 1 / 3:
        more, less = random.sample(large, 2)
        shape = {**shape, more: shape[more] * 4, less: shape[less] // 4}

    def draw(key: Key, narrow: bool) -> int:
        if key.label.site or (size := shape.get(key.label.owner)) is None:
            return others(key, narrow)
        own = random.choice(_MIXED) if form == "mixed" else form
        if own == "listed" or (size < 8 and (own != "even" or size == 1)):
            return size
        tile = min(TILE, 1 << size.bit_length() - 2)
        if own == "even":
            return size + min(random.choice((2, 4, 8, 8, 16, 32)), tile)
        return (
            size + (remainders.next(key) % tile | 1) - size % 2 if own == "odd" else size + remainders.next(key) % tile
        )

    return draw


def _nudged(base: int, form: str, remainder: int, random: Random) -> int:
    if base < 8 or form == "listed":
        return base
    tile = min(2 * TILE, 1 << base.bit_length() - 1)
    aligned = base // tile * tile
    if form == "aligned":
        return aligned
    if form == "even":
        return aligned + random.choice((2, 4, 4, 8, 8, 16, 24, 32, 48)) % tile
    if form == "odd":
        return aligned + random.choice((-1, 1, (remainder | 1) % tile, random.randrange(1, tile, 2)))
    return aligned + (remainder + random.choice((0, TILE))) % tile
