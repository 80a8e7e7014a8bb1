"""The functions with which a spec draws valid calls. Each takes its site in the spec first."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ...spec.dtypes import DTYPES, Array, dtype_of
from ...spec.expressions import NoCaseError, Site, TooLargeError
from ..case.case import Limits
from . import boundaries, data
from .choices import EMPTY, NARROW, WIDE, Label, Role, Source

MAX_RANK = 8
MAX_COUNT = 257

_DATA, _PROFILE = Label(Role.DATA), Label(Role.PROFILE)
_OPTION, _DETAIL, _EXTENT = Role.OPTION, Role.DETAIL, Role.EXTENT
"""Reading a member of an enum costs as much as making a label."""
_FEW = 13
_LANDMARKS = [0, 1, 2, 3, -1, -2, 2**24 + 1, 2**31 - 1, 2**31, -(2**31) - 1, 2**32, 2**53 + 1]


@lru_cache(1024)
def _notable(low: int, high: int) -> tuple[int, ...]:
    """All of a short range, or the ends and landmarks of a long one; nearest to zero first."""
    if high - low < _FEW:
        values = set(range(low, high + 1))
    else:
        values = {low, low + 1, high - 1, high, *(mark for mark in _LANDMARKS if low <= mark <= high)}
    return tuple(sorted(values, key=lambda value: (abs(value), value < 0)))


class Draws:
    def __init__(self, source: Source, limits: Limits, room: int, profiles: Sequence[str]) -> None:
        self.source, self._limits, self._room, self._claimed = source, limits, room, 0
        self._profile = profiles[source.pick(_PROFILE, len(profiles))]
        self._filled = self._ramp = 0
        self.dtype = "float32"
        """Of the input that is being drawn."""

    def own_dtype(self, site: Site) -> str:
        return self.dtype

    def pick_dtype(self, site: Site, names: Sequence[str]) -> str:
        """One that the backend has, if there is any."""
        name: str = self.one_of(site, *([name for name in names if name in self._limits.dtypes] or names))
        return name

    def spend(self, site: Site, elements: int) -> int:
        """Count work that the inputs' sizes do not show against the room of the case."""
        self._claim([elements])
        return 0

    def confined(self, array: Array, low: Any, high: Any, distinct: bool, skip: int | None) -> Array:
        """Test data in place of `array`, from `low` to `high`. With `skip`, some elements are that."""
        dtype, site = dtype_of(array), ("", 0)
        if dtype.is_float:
            values = np.nan_to_num(array.astype(np.float64), nan=0, posinf=dtype.high, neginf=dtype.low)
            inside = low + np.abs(values) % (high - low or 1) if low > -np.inf else high - np.abs(values)
            values = np.where((values >= low) & (values <= high), values, inside).astype(dtype.numpy)
            ends = np.array([max(low, dtype.low), min(high, dtype.high)], dtype.numpy)
            ends = np.where([float(ends[0]) < low, float(ends[1]) > high], np.nextafter(ends, ends[::-1]), ends)
            return np.asarray(np.minimum(np.maximum(values, ends[0]), ends[1]))
        low, high = int(max(low, dtype.low)), int(min(high, dtype.high, 2**62))
        self._claimed -= array.size
        if distinct:
            values = low + self.unique_integers(site, array.shape, high - low + 1)
        else:
            values = self.integers(site, array.shape, low, high)
        if skip is not None and (share := self.source.number(_DATA, 3) / 4):
            values = np.where(np.resize(self._shares(array.size), array.shape) < share, skip, values)
        return np.asarray(values).astype(dtype.numpy)

    def one_of(self, site: Site, *options: Any) -> Any:
        if not options:
            raise NoCaseError
        return options[self._option(site, len(options))]

    def flag(self, site: Site) -> bool:
        return self._option(site, 2) == 1

    def maybe(self, site: Site, value: Any) -> Any:
        return value if self._option(site, 3) else None

    def integer(self, site: Site, low: int, high: int, part: str = "") -> int:
        if low > high:
            raise NoCaseError
        notable = _notable(low, high)
        index = self._option(site, len(notable) + (high - low >= _FEW), part)
        if index < len(notable):
            return notable[index]
        return low + (high - low) * self._number(site, 1 << 30, "inside") // (1 << 30)

    def extent(self, site: Site, min: int = 0, max: int = EMPTY, narrow: bool = False) -> int:
        return self._size(Label(_EXTENT, *site), min, max, narrow)

    def count(self, site: Site, min: int = 1, max: int = MAX_COUNT) -> int:
        return self._size(Label(Role.COUNT, *site), min, max, narrow=True)

    def extents(
        self, site: Site, rank: int | None = None, *, min: int = 0, max: int = MAX_RANK, empty: bool = True
    ) -> list[int]:
        if rank is None:
            ranks = range(min, max + 1)
            if len(ranks) > 4 and self.source.pick(Label(Role.HIGH_RANK, *site), 2, 0.76):
                rank = ranks[4 + self.source.pick(Label(Role.RANK, *site, "high"), len(ranks) - 4)]
            else:
                rank = ranks[self.source.pick(Label(Role.RANK, *site), len(ranks[:4]))]
        first, last = Label(_EXTENT, *site, "first"), Label(_EXTENT, *site, "last")
        labels = [last] if rank == 1 else [first, *[Label(Role.MIDDLE_EXTENT, *site)] * (rank - 2), last][:rank]
        return [self._size(label, 0 if empty else 1, EMPTY, narrow=rank > 3) for label in labels]

    def axis(self, site: Site, rank: int) -> int:
        return self.integer(site, -rank, rank - 1) if rank < 7 else self.one_of(site, *range(-rank, rank))

    def axes(self, site: Site, rank: int, min: int = 0, max: int | None = None) -> list[int]:
        chosen = self.permutation(site, rank)[: self.integer(site, min, rank if max is None else max, "length")]
        return [axis - rank * self._option(site, 2, "negative") for axis in chosen]

    def permutation(self, site: Site, rank: int) -> list[int]:
        left = list(range(rank))
        return [left.pop(self._option(site, len(left))) for _ in range(rank)]

    def broadcastable(self, site: Site, shape: Sequence[int]) -> list[int]:
        """`shape` itself, a scalar, or `shape` with leading axes dropped and others set to one."""
        form = self.source.pick(Label(Role.BROADCAST, *site), 5, 0.4)
        if form in (0, 1):
            return [] if form == 1 else list(shape)
        if form != 2:
            shape = shape[self._number(site, len(shape) + 1, "dropped") :]
        return [1 if form != 3 and self._number(site, 2, "one") else extent for extent in shape]

    def regrouped(self, site: Site, factors: Sequence[int]) -> list[int]:
        """A shape with the same product: neighbouring factors merged, and ones put in."""
        shape: list[int] = []
        for factor in factors:
            action = self._option(site, 4)
            if action % 2 and shape:
                shape[-1] *= factor
            else:
                shape += [1, factor] if action == 2 and len(shape) < 3 else [factor]
        return shape

    def data(self, site: Site, shape: Sequence[int], dtype: str | None = None) -> Array:
        count, profile, dtype = self._claim(shape), self._profile, dtype or self.dtype
        self._filled += 1
        offset = self.source.number(_DATA, data.PERIOD)
        if profile == "special" and self._limits.only.finite:
            profile = "finite-special"
        elif profile == "ramp":
            offset = (offset + self._ramp) % data.PERIOD
            self._ramp += count
        elif profile not in data.POOLED:
            if count and (profile == "late" or (profile in ("sparse", "cancelling") and self._filled == 1)):
                return self._lanes(dtype, shape, offset)
            return self._composed(dtype, count, offset).reshape(shape)
        return data.take(profile, dtype, count, offset, dtype in self._limits.flushed).reshape(shape)

    def near_boundaries(self, site: Site, shape: Sequence[int], target: str, unit: float = 1) -> Array:
        """Test data, most of which lies at the ties and the ends of the dtype `target`, in multiples of `unit`."""
        plain, dtype = self.data(site, shape), DTYPES[self.dtype]
        if self._profile not in boundaries.PROFILES or not boundaries.can_be_near(dtype.name, target):
            return plain
        offset = self.source.number(_DATA, data.PERIOD)
        values = np.roll(boundaries.pool(dtype.name, target, self._limits.only.finite), offset)[: plain.size]
        if unit != 1 and math.isfinite(unit):
            values = np.where(np.isfinite(values), boundaries.held(values.astype(np.float64) * unit, dtype), values)
        values = np.resize(values, plain.size)
        values[3::4] = plain.ravel()[3::4]
        if dtype.name in self._limits.flushed:
            values[dtype.is_subnormal(values)] = 0
        return values.reshape(shape)

    def integers(self, site: Site, shape: Sequence[int], low: Any, high: Any) -> Array:
        """Whole numbers from `low` to `high`, which may be arrays. The ends are always among them."""
        count = self._claim(shape)
        if count == 0:
            return np.zeros(shape, np.int64)
        low, high = np.asarray(low, np.int64), np.asarray(high, np.int64)
        span = high - low.astype(np.float64) + 1
        if np.count_nonzero(low > high):
            raise NoCaseError
        share = self._shares(count).copy()
        if self._profile in ("ties", "constant"):
            share = np.floor(share * 2) if self._profile == "ties" else share[:1].repeat(count)
        else:
            share[self.source.number(_DATA, count)] = 0
        position = (0, -1, count // 2)[self.source.number(_DATA, 3)]
        if self._profile == "late":
            share, position = share / 2, -1
        share[position] = 1
        share = share.reshape(shape)
        top = share == 1
        share[top] = 0
        values: Array = np.asarray(low + (share * span).astype(np.int64))
        np.minimum(values, high, out=values)
        np.copyto(values, high, where=top)
        return values

    def unique_integers(self, site: Site, shape: Sequence[int], size: int, axis: int | None = None) -> Array:
        """Whole numbers below `size` that differ along `axis`, or all over."""
        count = self._claim(shape)
        length = count if axis is None else shape[axis]
        if count == 0:
            return np.zeros(shape, np.int64)
        if length > size:
            raise NoCaseError
        step = 1 + self.source.number(_DATA, size)
        while math.gcd(step, size) != 1:
            step += 1
        lanes = (self._shares(count // length) * size).astype(np.int64)
        values: Array = (lanes[:, None] + np.arange(length) * step) % size
        if axis is None:
            return values.reshape(shape)
        others = [extent for index, extent in enumerate(shape) if index != axis % len(shape)]
        return np.moveaxis(values.reshape(*others, length), -1, axis)

    def _option(self, site: Site, options: int, part: str = "") -> int:
        return self.source.pick(Label(_OPTION, site[0], site[1], part), options)

    def _number(self, site: Site, options: int, part: str = "") -> int:
        return self.source.number(Label(_DETAIL, site[0], site[1], part), options)

    def _size(self, label: Label, least: int, most: int, narrow: bool) -> int:
        size = self.source.size(label, NARROW if narrow else WIDE)
        if size == EMPTY:
            return max(least, int(self._limits.only.non_empty)) if most else 0
        return min(size + (1 if size + 1 >= least else least), most)

    def _claim(self, shape: Sequence[int]) -> int:
        count = math.prod(shape)
        self._claimed += count
        if (needed := self._claimed + (0 if count else math.prod(filter(None, shape)))) > self._room:
            raise TooLargeError(needed, self._room)
        return count

    def _shares(self, count: int) -> Array:
        offset = self.source.number(_DATA, data.PERIOD)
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
            lanes[:, -2:] = (max(-peak, DTYPES[dtype].low), min(peak, DTYPES[dtype].high))[-length:]
        elif self._profile == "sparse":
            lanes = data.take("sparse", dtype, count, offset, False).reshape(-1, length).copy()
            if length > data.PERIOD:  # Otherwise each period adds the same to a sum, which soon needs rounding.
                signs = data.take("signs", dtype, length // data.PERIOD + 1, offset, False)
                lanes *= signs.repeat(data.PERIOD)[:length]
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
                specials = data.specials(dtype, flushed, self._limits.only.finite)
                special = self.source.pick(Label(Role.SPECIAL), data.LONE_SPECIALS) % len(specials)
                if profile == "constant":
                    return specials[special : special + 1].repeat(count)
                values = data.take("random", dtype, count, offset, flushed).copy()
                position = (count - 1, 0, count // 2)[self.source.pick(Label(Role.SPECIAL_PLACE), 3)]
                values[position : position + 1] = specials[special]
                return values
            case "cancelling" | "late":
                return np.ones(count, DTYPES[dtype].numpy)
            case "sparse" | "odd" | "odd-second":
                profile = "odd" if self._filled == {"odd": 1, "odd-second": 2}.get(profile) else "signs"
            case "offset":
                profile = ("above", "below")[offset % 2] if self._filled == 1 else "random"
        return data.take(profile, dtype, count, offset, flushed)
