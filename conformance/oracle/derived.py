"""Bounds that nobody writes: how far the reference's own results move when its inputs are rounded another way.

docs/accuracy.md gives the recipe.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ...spec.dtypes import DTYPES, Array, DType, dtype_of
from ...spec.expressions import Env
from ...spec.model import Spec
from ..case.case import Expected, each

_MARGIN = 3
"""Inputs are moved by so many times the error that a kernel may commit on them."""
_INNER_MARGIN = 2
"""The same for intermediate results."""
_CANCELLED = (2, 32)
"""For 16 bits and for more. A row that cancels to less than its moves shows the size of its terms only by chance."""
_SMALL, _MEDIUM, _LARGE = 1 << 12, 1 << 16, 1 << 21
"""Numbers of input elements. A larger call gets fewer runs, as its rows hold more samples."""
_SAMPLES = 24
_ZERO = 1e-3
"""A zero is moved as a number of this size is, so that ties and kinks at zero may go either way."""
_NOISE_PERIOD = 65521
_NOISE = np.random.default_rng(0).standard_normal(2 * _NOISE_PERIOD).astype(np.float32)
_NOISE = np.copysign(0.5 + np.minimum(np.abs(_NOISE), 2) * 0.6, _NOISE)
"""About 1 in size, and never near 0."""
_NOT_FINITE = np.array([np.nan, np.inf, -np.inf])


class Runs:
    """Runs of the reference on one call, with other values in its float tensors.

    A reference may have three members: `as_written`, for inputs in their own dtypes; `with_noise(error, turn)`,
    which gives a reference that also moves its intermediate results; and `scales`.
    """

    def __init__(self, spec: Spec, env: Env, outputs: list[str], call: Callable[[Spec, Env, Any], list[Any]]) -> None:
        self._spec, self._env, self._outputs, self._call = spec, env, outputs, call
        tensors = (item for item in spec.inputs if not item.host)
        self._items = [item for item in tensors if any(dtype_of(array).is_float for array in each(env[item.name]))]
        self.inputs: list[Array] = [array for item in self._items for array in each(env[item.name])]

    def scale(self, place: int) -> float:
        """The size of an output on normal data, up to 1; zero if the reference does not say."""
        scales = getattr(self._spec.reference, "scales", ())
        return min(scales[place], 1.0) if scales else 0.0

    def wide(self, arrays: Sequence[Array], function: Any = None) -> list[Array]:
        """In the precision of the arrays."""
        given, env = iter(arrays), dict(self._env)
        for item in self._items:
            env[item.name] = [next(given) for _ in env[item.name]] if item.variadic else next(given)
        results = dict(zip(self._spec.fields.outputs, self._call(self._spec, env, function), strict=False))
        return [np.asarray(results[name]) for name in self._outputs]

    def noisy(self, arrays: Sequence[Array], error: float, turn: int) -> list[Array]:
        with_noise = getattr(self._spec.reference, "with_noise", None)
        return self.wide(arrays, with_noise and with_noise(error, turn))

    def as_written(self, arrays: Sequence[Array]) -> list[Array]:
        """A plain NumPy function gets float32 for 16 bits."""
        if function := getattr(self._spec.reference, "as_written", None):
            return self.wide(arrays, function)
        return self.wide([array.astype(np.float32) if array.itemsize < 4 else array for array in arrays])


def derived(runs: Runs, dtypes: list[DType]) -> list[Expected]:
    """What is demanded of each output, given its dtype."""
    inputs = runs.inputs
    kinds, elements = list(map(dtype_of, inputs)), sum(array.size for array in inputs)
    precision = np.float32 if elements > _MEDIUM and all(kind.bits <= 16 for kind in kinds) else np.float64
    wide = [array.astype(precision) for array in inputs]
    if all(np.isfinite(array).all() for array in wide):
        return _on_finite_data(runs, wide, kinds, dtypes)
    plain, other = ([np.where(np.isfinite(array), array, precision(fill)) for array in wide] for fill in (1, -2))
    only_nan = not any(np.isinf(array).any() for array in wide)
    results = zip(_on_finite_data(runs, plain, kinds, dtypes), runs.wide(other), runs.wide(wide), strict=True)
    return [_poisoned(*parts, only_nan, 1e3 * float(np.finfo(precision).eps)) for parts in results]


def _on_finite_data(runs: Runs, inputs: list[Array], kinds: list[DType], dtypes: list[DType]) -> list[Expected]:
    results, elements = runs.wide(inputs), sum(array.size for array in inputs)
    largest = max((array.size for array in inputs), default=1)
    fewest = min((array.size for array in results if array.size), default=1)
    terms = max([16, largest // fewest, *(extent for array in inputs for extent in array.shape)])
    shortest = min((max(array.shape[-1:], default=1) for array in results), default=1)
    pairs = min(max(_SAMPLES // max(shortest, 1), 4), 12) if elements <= _SMALL else 2 if elements <= _MEDIUM else 1
    step = max(
        (
            _error(DTYPES["float32"] if kind.bits < 32 else kind, 16) * np.abs(array).max(initial=0)
            for array, kind in zip(inputs, kinds, strict=True)
        ),
        default=0.0,
    )
    moves = [_Moves(result, step * runs.scale(place)) for place, result in enumerate(results)]
    error = max((_error(kind, terms) for kind in kinds), default=0.0)
    for pair in range(pairs):
        for sign in (1, -1) if elements <= _LARGE else (1,):
            moved = list(_moved(inputs, [sign * _MARGIN * _error(kind, terms) for kind in kinds], pair))
            found = runs.noisy(moved, _INNER_MARGIN * error, pair) if sign > 0 else runs.wide(moved)
            for move, result in zip(moves, found, strict=True):
                move.add(result)
    natives: Sequence[Array | None] = [None] * len(results)
    if inputs:
        natives = runs.as_written([array.astype(kind.numpy) for array, kind in zip(inputs, kinds, strict=True)])
    return [
        move.expected(dtype, native, terms, pairs) for move, dtype, native in zip(moves, dtypes, natives, strict=True)
    ]


def _error(dtype: DType, terms: int) -> float:
    """Relative: one rounding to a 16-bit type, or what a sum of so many terms loses in a wider one."""
    return dtype.eps / 2 if dtype.bits == 16 else min(dtype.eps, DTYPES["float32"].eps) * math.sqrt(terms)


def _moved(inputs: Sequence[Array], errors: Sequence[float], turn: int) -> Iterator[Array]:
    for place, (array, error) in enumerate(zip(inputs, errors, strict=True)):
        start = (turn * 16 + place) * 4999 % _NOISE_PERIOD
        noise = _NOISE[start : start + min(array.size, _NOISE_PERIOD)]
        sizes = array if array.all() else np.where(array == 0, array.dtype.type(_ZERO), array)
        yield np.asarray(array + sizes * (error * np.resize(noise, array.shape)))


def _of_rows(squares: Array) -> Array:
    """The root of the mean along the last axis."""
    return np.asarray(np.sqrt(squares.mean(-1, keepdims=True) if squares.ndim and squares.size else squares))


class _Moves:
    """How far each element of one result has moved."""

    def __init__(self, result: Array, floor: float) -> None:
        """`floor` is what a difference of two numbers of the inputs' size loses, however small it is itself."""
        self._result, self._floor = result, floor
        self._oracle = result if result.dtype == np.float32 else result.astype(np.float64)
        self._most = self._squares = np.zeros((), self._oracle.dtype)
        self._runs = 0

    def add(self, result: Array) -> None:
        move = self._distance(result)
        self._most, self._squares = np.maximum(self._most, move), self._squares + _finite(move) ** 2
        self._runs += 1

    def expected(self, dtype: DType, native: Array | None, terms: int, pairs: int) -> Expected:
        """`native` is what the reference gives in the call's own dtypes. A kernel that is as good passes."""
        oracle, own = self._oracle, np.zeros(()) if native is None else self._distance(native)
        if not dtype.is_float:  # A rounding may go either way; a choice that may differ is not judged.
            bound: Any = np.maximum(self._most, own)
            bound = np.where(bound <= 1, bound, np.inf)
        elif oracle.size:
            squares, samples = self._squares / self._runs, pairs * max(oracle.shape[-1:], default=1)
            rows = _of_rows(squares)
            bound = self._most + rows + max(0.2, 4 / samples) * np.sqrt(squares.mean())
            if (cancelled := _of_rows(_finite(oracle) ** 2) < rows).any():
                bound = bound + cancelled * rows[cancelled].max() * _CANCELLED[dtype.bits > 16]
            if native is not None:
                bound = np.maximum(bound, 2 * own + 3 * _of_rows(_finite(own) ** 2))
            rounding = (2 if dtype.bits >= 16 else 1) * dtype.eps + _error(DTYPES["float32"], terms) * (dtype.bits < 64)
            bound = (
                bound
                + rounding * np.abs(oracle)
                + self._floor
                + (dtype.tiny if dtype.tiny < 1e-30 else 2 * dtype.least)
            )
        else:
            bound = own
        rounded = self._result.astype(dtype.numpy)
        if not np.any(bound):
            return Expected(rounded, signed_zero=not dtype.is_float)
        is_infinite = np.isinf(oracle) & (self._most + own == 0)
        bound = np.where(np.isfinite(oracle), np.fmin(bound, np.inf), np.where(is_infinite, 0.0, np.inf))
        return Expected(rounded, oracle.astype(np.float64), bound.astype(np.float64), signed_zero=False)

    def _distance(self, result: Array) -> Array:
        """Infinite where only one of the two is finite."""
        if result.shape != self._oracle.shape:
            return np.full(self._oracle.shape, np.inf, self._oracle.dtype)
        other = result.astype(self._oracle.dtype, copy=False)
        distance = np.asarray(np.abs(other - self._oracle))
        if not np.isfinite(distance.sum()):
            same = (other == self._oracle) | (np.isnan(other) & np.isnan(self._oracle))
            distance = np.where(same, 0, np.fmin(distance, np.inf))
        return distance


def _finite(array: Array) -> Array:
    return array if np.isfinite(array.sum()) else np.where(np.isfinite(array), array, 0)


def _poisoned(plain: Expected, other: Array, real: Array, only_nan: bool, noise: float) -> Expected:
    """For inputs with NaN or infinities, from the results with two different numbers in their place.

    An element that depends on a NaN must be NaN if the reference's is. One that does not depend on it may be
    spoilt all the same, as by a mask that is added or multiplied.
    """
    dtype = dtype_of(plain.array)
    oracle = plain.array.astype(np.float64) if plain.oracle is None else plain.oracle
    if not dtype.is_float or not oracle.shape == other.shape == real.shape:
        return Expected(plain.array, oracle, np.full(oracle.shape, np.inf))
    scale = noise * (np.abs(oracle) + np.abs(_finite(oracle)).max(initial=0) + 1)
    depends = ~(np.abs(other - oracle) <= scale)
    must_be_nan = depends & np.isnan(real) & only_nan
    is_open = ~must_be_nan & (depends | (np.abs(real - oracle) > scale))
    bound = np.where(is_open, np.inf, np.where(must_be_nan, 0.0, 0.0 if plain.bound is None else plain.bound))
    oracle = np.where(must_be_nan, np.nan, np.where(np.isfinite(real), real, oracle))
    also = np.where(must_be_nan, np.nan, _NOT_FINITE.reshape(3, *[1] * oracle.ndim))
    return Expected(oracle.astype(dtype.numpy), oracle, bound, False, also=also, also_bound=np.zeros(oracle.shape))
