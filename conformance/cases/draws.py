"""The functions with which a spec draws valid calls. Each takes the label of its place in the spec first."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ...spec.dtypes import DTYPE, LIMITS, Array
from ...spec.expressions import NoCaseError
from . import data
from .case import Limits
from .choices import EMPTY, NARROW, WIDE, Source

MAX_RANK = 8
MAX_COUNT = 257
PROFILE = "data"
COUNT = ".count"
"""In the label of every choice of how many items there are."""

_FEW = 13
_LANDMARKS = [0, 1, 2, 3, -1, -2, 2**24 + 1, 2**31 - 1, 2**31, -(2**31) - 1, 2**32, 2**53 + 1]


@lru_cache(maxsize=1024)
def _notable(low: int, high: int) -> tuple[int, ...]:
    """All of a short range, or the ends and landmarks of a long one; nearest to zero first."""
    if high - low < _FEW:
        values = set(range(low, high + 1))
    else:
        values = {low, low + 1, high - 1, high, *(mark for mark in _LANDMARKS if low <= mark <= high)}
    return tuple(sorted(values, key=lambda value: (abs(value), value < 0)))


@lru_cache(maxsize=1024)
def _ranks(low: int, high: int) -> tuple[Sequence[int], Sequence[int]]:
    """The common ranks, each as often as it is to be drawn, and the rare ones."""
    ranks = range(low, high + 1)
    return (*ranks[:4], *ranks[1:4]), ranks[4:]


@lru_cache(maxsize=1024)
def _roles(label: str, rank: int) -> tuple[str, ...]:
    """The label of each extent of a shape."""
    roles = ["last"] if rank == 1 else ["first", *["middle"] * (rank - 2), "last"][:rank]
    return tuple(f"{label}.{role}" for role in roles)


class Draws:
    __slots__ = ("_filled", "_limits", "_profile", "_ramp", "_room", "dtype", "source")

    def __init__(self, source: Source, limits: Limits, room: int, profiles: Sequence[str]) -> None:
        self.source, self._limits, self._room = source, limits, room
        self._profile = profiles[source.pick(PROFILE, len(profiles))]
        self._filled = self._ramp = 0
        self.dtype = "float32"
        """Of the input that is being drawn."""

    def own_dtype(self, label: str) -> str:
        return self.dtype

    def one_of(self, label: str, *options: Any) -> Any:
        if not options:
            raise NoCaseError
        return options[self.source.pick(label, len(options))]

    def flag(self, label: str) -> bool:
        return self.source.pick(label, 2) == 1

    def maybe(self, label: str, value: Any) -> Any:
        return value if self.source.pick(label, 3) else None

    def integer(self, label: str, low: int, high: int) -> int:
        if low > high:
            raise NoCaseError
        notable = _notable(low, high)
        index = self.source.pick(label, len(notable) + (high - low >= _FEW))
        if index < len(notable):
            return notable[index]
        return low + (high - low) * self.source.number(f"{label}.inside", 1 << 30) // (1 << 30)

    def extent(self, label: str, min: int = 0, max: int = EMPTY, narrow: bool = False) -> int:
        size = self.source.size(label, NARROW if narrow else WIDE)
        if size == EMPTY:
            return min
        size += min if min > 1 else 1
        return size if size < max else max

    def count(self, label: str, min: int = 1, max: int = MAX_COUNT) -> int:
        return self.extent(label, min, max, narrow=True)

    def extents(
        self, label: str, rank: int | None = None, *, min: int = 0, max: int = MAX_RANK, empty: bool = True
    ) -> list[int]:
        if rank is None:
            common, rare = _ranks(min, max)
            rank = common[self.source.pick(f"{label}.rank", len(common))]
            if rare and (high := self.source.pick(f"{label}.high-rank", len(rare) + 1, 0.88)):
                rank = rare[high - 1]
        least, narrow = 0 if empty else 1, rank > 3
        return [self.extent(role, least, EMPTY, narrow) for role in _roles(label, rank)]

    def axis(self, label: str, rank: int) -> int:
        return self.integer(label, -rank, rank - 1) if rank < 7 else self.one_of(label, *range(-rank, rank))

    def axes(self, label: str, rank: int, min: int = 0, max: int | None = None) -> list[int]:
        chosen = self.permutation(label, rank)[: self.integer(f"{label}.length", min, rank if max is None else max)]
        return [axis - rank * self.source.pick(f"{label}.negative", 2) for axis in chosen]

    def permutation(self, label: str, rank: int) -> list[int]:
        left = list(range(rank))
        return [left.pop(self.source.pick(label, len(left))) for _ in range(rank)]

    def broadcastable(self, label: str, shape: Sequence[int]) -> list[int]:
        """`shape` itself, a scalar, or `shape` with leading axes dropped and others set to one."""
        form = self.source.pick(label, 8)
        if form in (0, 1) or form > 4:
            return [] if form == 1 else list(shape)
        if form != 2:
            shape = shape[self.source.number(f"{label}.dropped", len(shape) + 1) :]
        return [1 if form != 3 and self.source.number(f"{label}.one", 2) else extent for extent in shape]

    def regrouped(self, label: str, factors: Sequence[int]) -> list[int]:
        """A shape with the same product: neighbouring factors merged, and ones put in."""
        shape: list[int] = []
        for factor in factors:
            action = self.source.pick(label, 4)
            if action % 2 and shape:
                shape[-1] *= factor
            else:
                shape += [1, factor] if action == 2 and len(shape) < 3 else [factor]
        return shape

    def data(self, label: str, shape: Sequence[int], dtype: str | None = None) -> Array:
        count, profile, dtype = self._claim(shape), self._profile, dtype or self.dtype
        self._filled += 1
        offset = self.source.number(label, data.PERIOD)
        if profile == "ramp":
            offset = (offset + self._ramp) % data.PERIOD
            self._ramp += count
        elif profile not in data.POOLED:
            if count and (profile == "late" or (profile in ("sparse", "cancelling") and self._filled == 1)):
                return self._lanes(dtype, shape, offset)
            return self._composed(dtype, count, offset).reshape(shape)
        return data.take(profile, dtype, count, offset, dtype in self._limits.flushed).reshape(shape)

    def integers(self, label: str, shape: Sequence[int], low: Any, high: Any) -> Array:
        """Whole numbers from `low` to `high`, which may be arrays. The ends are always among them."""
        count = self._claim(shape)
        if count == 0:
            return np.zeros(shape, np.int64)
        if type(low) is int is type(high):
            empty, span = np.int64(low) > np.int64(high), high - float(low) + 1
        else:
            low, high = np.asarray(low, np.int64), np.asarray(high, np.int64)
            empty, span = (low > high).any(), high - low.astype(np.float64) + 1
        if empty:
            raise NoCaseError
        share = self._shares(label, count).copy()
        if self._profile in ("ties", "constant"):
            share = np.floor(share * 2) if self._profile == "ties" else share[:1].repeat(count)
        else:
            share[self.source.number(f"{label}.low", count)] = 0
        position = (0, -1, count // 2)[self.source.pick(f"{label}.high", 3)]
        if self._profile == "late":
            share, position = share / 2, -1
        share[position] = 1
        share = share.reshape(shape)
        top = share == 1
        share[top] = 0
        values: Array = np.where(top, high, np.minimum(low + (share * span).astype(np.int64), high))
        return values

    def unique_integers(self, label: str, shape: Sequence[int], size: int, axis: int | None = None) -> Array:
        """Whole numbers below `size` that differ along `axis`, or all over."""
        count = self._claim(shape)
        length = count if axis is None else shape[axis]
        if count == 0:
            return np.zeros(shape, np.int64)
        if length > size:
            raise NoCaseError
        step = 1 + self.source.number(f"{label}.step", size)
        while math.gcd(step, size) != 1:
            step += 1
        lanes = (self._shares(label, count // length) * size).astype(np.int64)
        values: Array = (lanes[:, None] + np.arange(length) * step) % size
        if axis is None:
            return values.reshape(shape)
        others = [extent for index, extent in enumerate(shape) if index != axis % len(shape)]
        return np.moveaxis(values.reshape(*others, length), -1, axis)

    def _claim(self, shape: Sequence[int]) -> int:
        count = math.prod(shape)
        self._room -= count
        if self._room < 0 or (count == 0 and math.prod(extent or 1 for extent in shape) > self._room):
            raise NoCaseError
        return count

    def _shares(self, label: str, count: int) -> Array:
        offset = self.source.number(label, data.PERIOD)
        pool = data.uniform()
        if count <= data.PERIOD:
            return pool[offset : offset + count]
        return np.random.default_rng(offset).random(count)

    def _lanes(self, dtype: str, shape: Sequence[int], offset: int) -> Array:
        """Data whose point lies along the longest axis, which is the one that the sweep made long."""
        length, count = max(shape, default=1), math.prod(shape)
        if self._profile == "late":
            lanes = data.take("positive", dtype, count, offset, False).reshape(-1, length).copy()
            peak = 40 + self._filled % 80
            lanes[:, -2:] = (max(-peak, LIMITS[dtype][0]), min(peak, LIMITS[dtype][1]))[-length:]
        elif self._profile == "sparse":
            lanes = data.take("sparse", dtype, count, offset, False).reshape(-1, length).copy()
            lanes[:, -1] = 1
        else:
            lanes = data.cancelling(dtype, length, offset)[None].repeat(count // length, 0)
        if not shape:
            return lanes.reshape(())
        axis = list(shape).index(length)
        return lanes.reshape(math.prod(shape[:axis]), -1, length).swapaxes(1, 2).copy().reshape(shape)

    def _composed(self, dtype: str, count: int, offset: int) -> Array:
        """The elements of a profile that has no pool of its own."""
        profile, flushed = self._profile, dtype in self._limits.flushed
        match profile:
            case "constant" | "lone-special":
                specials = data.specials(dtype, flushed)
                special = self.source.pick("special", data.LONE_SPECIALS) % len(specials)
                if profile == "constant":
                    return specials[special : special + 1].repeat(count)
                values = data.take("random", dtype, count, offset, flushed).copy()
                position = (count - 1, 0, count // 2)[self.source.pick("special.position", 3)]
                values[position : position + 1] = specials[special]
                return values
            case "cancelling" | "late":
                return np.ones(count, DTYPE[dtype])
            case "sparse" | "odd" | "odd-second":
                profile = "odd" if self._filled == {"odd": 1, "odd-second": 2}.get(profile) else "signs"
            case "offset":
                profile = ("above", "below")[offset % 2] if self._filled == 1 else "random"
        return data.take(profile, dtype, count, offset, flushed)
