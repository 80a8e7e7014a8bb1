"""Bounds that nobody writes: how far the reference's own results move when its inputs are rounded another way.

docs/accuracy.md gives the recipe.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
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

    A reference may have four members: `as_written`, for inputs in their own dtypes; `with_noise(error, turn)`,
    which gives a reference that also moves its intermediate results; `scales`; and `narrows`.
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

    def accurate_to(self, dtype: DType) -> DType:
        """float32 for float64, if the reference rounds to that on the way."""
        narrows = dtype.name == "float64" and getattr(self._spec.reference, "narrows", False)
        return DTYPES["float32"] if narrows else dtype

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


class Stage(IntEnum):
    """What a bound allows for. Each stage takes more runs of the reference, and its bound holds those before it."""

    LAST_ROUNDINGS = 0
    ONE_MOVE = 1
    ALL_MOVES = 2
    OWN_ERROR = 3


class Derivation:
    """What is demanded of the outputs of one call. Each run of the reference is made when a bound first needs it."""

    def __init__(self, runs: Runs, dtypes: list[DType]) -> None:
        """`dtypes` are those of the outputs."""
        self._runs, self._dtypes, self._kinds = runs, dtypes, list(map(dtype_of, runs.inputs))
        self._elements = sum(array.size for array in runs.inputs)
        is_narrow = self._elements > _MEDIUM and all(kind.bits <= 16 for kind in self._kinds)
        self._precision = precision = np.float32 if is_narrow else np.float64
        self._inputs = given = [array.astype(precision) for array in runs.inputs]
        self._poisoned: list[tuple[Array, Array]] = []
        """For each output, if an input is not finite: the result with another number in its place, and the real one."""
        if not all(np.isfinite(array).all() for array in given):
            self._inputs, other = ([np.where(np.isfinite(a), a, precision(fill)) for a in given] for fill in (1, -2))
            self._poisoned = list(zip(runs.wide(other), runs.wide(given), strict=True))
        self._only_nan = not (self._poisoned and any(np.isinf(array).any() for array in given))
        self._results = results = runs.wide(self._inputs)
        self._moves, self._turns_made = list(map(_Moves, results)), 0
        largest = max((array.size for array in given), default=1)
        fewest = min((array.size for array in results if array.size), default=1)
        self._terms = max([16, largest // fewest, *(extent for array in given for extent in array.shape)])
        self._step = max(
            (
                _error(DTYPES["float32"] if kind.bits < 32 else runs.accurate_to(kind), 16)
                * np.abs(array).max(initial=0)
                for array, kind in zip(self._inputs, self._kinds, strict=True)
            ),
            default=0.0,
        )
        """What a difference of two numbers of the inputs' size loses, however small it is itself."""

    def expected(self, place: int, stage: Stage = Stage.OWN_ERROR) -> Expected:
        plain = self._on_finite_data(place, stage)
        if not self._poisoned:
            return plain
        return _poisoned(plain, *self._poisoned[place], self._only_nan, 1e3 * float(np.finfo(self._precision).eps))

    def _on_finite_data(self, place: int, stage: Stage) -> Expected:
        dtype, result = self._dtypes[place], self._results[place]
        moves = self._moves_at(stage)[place]
        oracle = moves.oracle
        own = moves.distance(self._as_written[place]) if stage >= Stage.OWN_ERROR and self._inputs else np.zeros(())
        if not dtype.is_float:  # A rounding may go either way; a choice that may differ is not judged.
            bound: Any = np.maximum(moves.most, own)
            bound = np.where(bound <= 1, bound, np.inf)
        elif oracle.size:
            bound = self._last_roundings(place, oracle)
            if stage >= Stage.ONE_MOVE:
                as_good = 2 * own + 3 * _of_rows(_finite(own) ** 2)
                bound = bound + np.maximum(moves.bound(dtype, self._pairs, len(self._turns)), as_good)
        else:
            bound = own
        rounded = result.astype(dtype.numpy)
        if not np.any(bound):
            return Expected(rounded, signed_zero=not dtype.is_float)
        if not np.isfinite(oracle.sum() + bound.sum()):
            is_infinite = np.isinf(oracle) & (moves.most + own == 0)
            bound = np.where(np.isfinite(oracle), np.fmin(bound, np.inf), np.where(is_infinite, 0.0, np.inf))
        bound = np.broadcast_to(bound, oracle.shape).astype(np.float64)
        return Expected(rounded, oracle.astype(np.float64), bound, signed_zero=False)

    def _last_roundings(self, place: int, oracle: Array) -> Array:
        dtype = self._runs.accurate_to(self._dtypes[place])
        relative = (2 if dtype.bits >= 16 else 1) * dtype.eps + _error(DTYPES["float32"], self._terms) * (
            dtype.bits < 64
        )
        absolute = self._step * self._runs.scale(place) + (dtype.tiny if dtype.tiny < 1e-30 else 2 * dtype.least)
        return np.asarray(relative * np.abs(oracle) + absolute)

    @cached_property
    def _pairs(self) -> int:
        """Of runs in which the inputs are moved one way and the other."""
        if self._elements > _SMALL:
            return 2 if self._elements <= _MEDIUM else 1
        shortest = min((max(array.shape[-1:], default=1) for array in self._results), default=1)
        return min(max(_SAMPLES // max(shortest, 1), 4), 12)

    @cached_property
    def _turns(self) -> list[tuple[int, int]]:
        """The pair and the direction of each of those runs."""
        return list(itertools.product(range(self._pairs), (1, -1) if self._elements <= _LARGE else (1,)))

    def _moves_at(self, stage: Stage) -> list["_Moves"]:
        runs, wanted = self._runs, {Stage.LAST_ROUNDINGS: 0, Stage.ONE_MOVE: 1}.get(stage)
        errors = [_error(runs.accurate_to(kind), self._terms) for kind in self._kinds]
        for pair, sign in self._turns[self._turns_made : wanted]:
            moved = list(_moved(self._inputs, [sign * _MARGIN * error for error in errors], pair))
            found = runs.noisy(moved, _INNER_MARGIN * max(errors, default=0.0), pair) if sign > 0 else runs.wide(moved)
            for move, result in zip(self._moves, found, strict=True):
                move.add(result)
            self._turns_made += 1
        return self._moves

    @cached_property
    def _as_written(self) -> list[Array]:
        """What the reference gives in the call's own dtypes. A kernel that is as good passes."""
        pairs = zip(self._inputs, self._kinds, strict=True)
        return self._runs.as_written([array.astype(kind.numpy) for array, kind in pairs])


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

    def __init__(self, result: Array) -> None:
        self.oracle = result if result.dtype == np.float32 else result.astype(np.float64)
        self.most = self._squares = np.zeros((), self.oracle.dtype)

    def add(self, result: Array) -> None:
        move = self.distance(result)
        self.most, self._squares = np.maximum(self.most, move), self._squares + _finite(move) ** 2

    def bound(self, dtype: DType, pairs: int, runs: int) -> Array:
        """For a float result that is not empty. Those of the `runs` that are still to come can only widen it."""
        squares, samples = self._squares / runs, pairs * max(self.oracle.shape[-1:], default=1)
        rows = _of_rows(squares)
        bound = self.most + rows + max(0.2, 4 / samples) * np.sqrt(squares.mean())
        if (cancelled := _of_rows(_finite(self.oracle) ** 2) < rows).any():
            bound = bound + cancelled * rows[cancelled].max() * _CANCELLED[dtype.bits > 16]
        return np.asarray(bound)

    def distance(self, result: Array) -> Array:
        """Infinite where only one of the two is finite."""
        if result.shape != self.oracle.shape:
            return np.full(self.oracle.shape, np.inf, self.oracle.dtype)
        other = result.astype(self.oracle.dtype, copy=False)
        distance = np.asarray(np.abs(other - self.oracle))
        if not np.isfinite(distance.sum()):
            same = (other == self.oracle) | (np.isnan(other) & np.isnan(self.oracle))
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
