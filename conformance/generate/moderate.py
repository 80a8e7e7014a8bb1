"""Test data for a spec whose bounds are derived. Those hold near normal data, and say nothing of overflow or ties."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...spec.dtypes import DTYPES, Array
from ...spec.expressions import Site
from ..case.case import Limits
from . import data
from .choices import Label, Role, Source
from .draws import Draws

_KINDS = {"ramp": "quarter", "wide": "sixfold", "special": "faint", "ties": "outliers", "constant": "offset"}
_KINDS["negative"] = "zero-row"
_KINDS["whole"] = "positive"  # Long sums get it, since a narrow accumulator then drifts.
"""What stands in for each of the usual profiles."""
_OF_ONE_INPUT = ("offset", "late", "lone-special", "outliers", "zero-row")
"""The other inputs get normal data."""
_SPECIALS = (0.0, np.nan, np.inf, -np.inf, np.nan)
_PERIOD = 65521


class ModerateDraws(Draws):
    def __init__(self, source: Source, limits: Limits, room: int, profiles: Sequence[str], tensors: int) -> None:
        """`tensors` is how many float inputs a call has."""
        super().__init__(source, limits, room, profiles)
        self._kind = _KINDS.get(self._profile, self._profile)
        self._profile = "ties" if self._kind in ("outliers", "sixfold") else "random"  # Indices then repeat.
        self._odd_one = max(source.number(Label(Role.DATA), tensors + 1) - 1, 0)
        self._floats = 0
        self._is_below: int | None = None
        if self._kind == "offset" and (named := source.pick(Label(Role.SPECIAL), 2 * tensors + 1)):
            self._odd_one, self._is_below = divmod(named - 1, 2)

    def data(self, site: Site, shape: Sequence[int], dtype: str | None = None) -> Array:
        if (dtype := dtype or self.dtype) == "bool" and shape and self._kind not in ("random", "quarter"):
            return self._padding_mask(shape)
        if not DTYPES[dtype].is_float:
            return super().data(site, shape, dtype)
        count, offset = self._claim(shape), self.source.number(Label(Role.DATA), _PERIOD)
        kind = self._kind if self._kind not in _OF_ONE_INPUT or self._floats == self._odd_one else "random"
        self._floats += 1
        is_below = offset % 2 if self._is_below is None else self._is_below
        kind = "far-below" if kind == "offset" and is_below else kind
        values = np.resize(_pool(kind, dtype, self._limits.data_seed)[offset : offset + min(count, _PERIOD)], shape)
        if count and kind == "late":
            np.moveaxis(np.atleast_1d(values), int(np.argmax(shape or [0])), 0)[-1] = min(12, DTYPES[dtype].high)
        elif count and kind == "zero-row":
            values[(-1,) * (len(shape) - 1)] = 0
        elif count and kind == "lone-special" and not self._limits.only.finite:
            special = _SPECIALS[self.source.pick(Label(Role.SPECIAL), data.LONE_SPECIALS) % len(_SPECIALS)]
            values.flat[(count - 1, 0, count // 2)[self.source.pick(Label(Role.SPECIAL_PLACE), 3)]] = special
        return values

    def _padding_mask(self, shape: Sequence[int]) -> Array:
        """Each row is one run of False and one of True, in either order."""
        edges = np.resize(self._shares(self._claim(shape) // max(shape[-1], 1)), shape[:-1]) * shape[-1]
        mask = np.arange(shape[-1]) >= np.floor(edges)[..., None]
        return np.asarray(mask if self.source.number(Label(Role.DATA), 2) else ~mask)


@lru_cache(64)
def _pool(kind: str, dtype: str, seed: int) -> Array:
    normal, own = np.random.default_rng(abs(seed) + 1).standard_normal(_PERIOD), DTYPES[dtype]
    values = {
        "quarter": normal / 4,
        "sixfold": normal * 6,  # Scores of attention then pass 88, where exp overflows.
        "faint": normal * max(1e-3, own.tiny**0.5),
        "outliers": normal * np.where(np.arange(_PERIOD) % 61 == 0, 16, 1),
        "offset": normal + 100,
        "positive": np.abs(normal) + 0.25,
        "far-below": normal - 120,
    }.get(kind, normal)
    values = np.where(np.abs(values) < own.tiny, own.tiny, values)
    return np.tile(np.clip(values, own.low, own.high).astype(own.numpy), 2)
