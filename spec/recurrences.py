"""How rounding errors grow along a recurrent layer. docs/accuracy.md gives the reasoning."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from .budget import MAX_ARRAY_ELEMENTS, TooCostlyError, check_elements
from .dtypes import DTYPES, Array

_MAX_STEPS = 4096
_MAX_PRODUCTS = 1 << 36
_LEAST_COHERENCE = 2.0
"""That of a matrix of independent weights."""
_POWER_ITERATIONS = 3
_EXPONENT = 0x7FF << 52
"""The bits of a float64 that hold it."""


class _Formula(NamedTuple):
    function: Callable[[Array, float, float], Array]
    floor: Callable[[float, float], float] | None = None
    """The size of the terms that may cancel as it is evaluated, from alpha and beta. None if it rounds nothing."""
    alpha: float | None = None
    """The default, if it takes one."""
    beta: float | None = None


_FORMULAS = {
    "Relu": _Formula(lambda x, a, b: np.maximum(x, 0)),
    "Tanh": _Formula(lambda x, a, b: np.tanh(x), lambda a, b: 1),
    "Sigmoid": _Formula(lambda x, a, b: 1 / (1 + np.exp(-x)), lambda a, b: 1),
    "Affine": _Formula(lambda x, a, b: a * x + b, lambda a, b: b, 1.0, 0.0),
    "LeakyRelu": _Formula(lambda x, a, b: np.where(x < 0, a * x, x), lambda a, b: 0, 0.01),
    "ThresholdedRelu": _Formula(lambda x, a, b: np.where(x < a, 0, x), None, 1.0),
    "ScaledTanh": _Formula(lambda x, a, b: a * np.tanh(b * x), lambda a, b: a, 1.0, 1.0),
    "HardSigmoid": _Formula(lambda x, a, b: np.clip(a * x + b, 0, 1), lambda a, b: b, 0.2, 0.5),
    "Elu": _Formula(lambda x, a, b: np.where(x < 0, a * np.expm1(x), x), lambda a, b: a, 1.0),
    "Softsign": _Formula(lambda x, a, b: x / (1 + np.abs(x)), lambda a, b: 0),
    "Softplus": _Formula(lambda x, a, b: np.logaddexp(x, 0), lambda a, b: 1),
}


class _Inexact(NamedTuple):
    value: Array
    error: Array
    """How far from `value` a correct kernel may be. Not finite where it may overflow."""

    def at(self, gates: int | slice) -> "_Inexact":
        return _Inexact(self.value[gates], self.error[gates])


class _Activation(NamedTuple):
    function: Callable[[Array], Array]
    floor: float | None
    composed: bool
    """Whether it may be built from steps that each round."""


class _Arithmetic:
    """Sums of products are made in float32 or better. Every other step may round to the dtype."""

    def __init__(self, dtype: str, clip: float | None) -> None:
        kind, self._clip = DTYPES[dtype], clip
        self.half, self.fine = kind.eps / 2, min(kind.eps, DTYPES["float32"].eps)
        self.tiny, self._highest = kind.tiny, kind.high / 2

    def unless_overflow(self, error: Array, size: Array) -> Array:
        return np.where(size < self._highest, error, np.nan)

    def rounding(self, size: Array) -> Array:
        """Half a unit in the last place."""
        power: Array = (size.view(np.int64) & _EXPONENT).view(np.float64)
        return self.half * power

    def rounded(self, value: Array, error: Array) -> _Inexact:
        size = np.abs(value) + error
        return _Inexact(value, self.unless_overflow(error + self.rounding(size) + self.tiny, size))

    def add(self, a: _Inexact, b: _Inexact) -> _Inexact:
        return self.rounded(a.value + b.value, a.error + b.error)

    def multiply(self, a: _Inexact, b: _Inexact) -> _Inexact:
        return self.rounded(a.value * b.value, a.error * (np.abs(b.value) + b.error) + b.error * np.abs(a.value))

    def mix(self, share: _Inexact, old: _Inexact, new: _Inexact) -> _Inexact:
        """`share * old + (1 - share) * new`, or `new + share * (old - new)`."""
        gap, kept, rest = old.value - new.value, np.abs(share.value), np.abs(1 - share.value)
        reach = np.abs(gap) + old.error + new.error
        on_the_way = np.maximum(kept * np.abs(old.value) + 2 * rest * np.abs(new.value), 2 * kept * reach)
        error = share.error * reach + kept * old.error + rest * new.error + self.half * on_the_way
        return self.rounded(new.value + share.value * gap, self.unless_overflow(error, reach + on_the_way))

    def activate(self, activation: _Activation, x: _Inexact) -> _Inexact:
        points = np.array([x.value, x.value - x.error, x.value + x.error])
        value, low, high = activation.function(points if self._clip is None else points.clip(-self._clip, self._clip))
        error = np.maximum(np.abs(low - value), np.abs(high - value))
        if activation.floor is not None:
            size = np.abs(value)
            error += 4 * self.fine * np.maximum(size, activation.floor) + activation.composed * self.half * size
        return self.rounded(value, error)


class _Matrix:
    """The weights of some gates, as `[gate, input, unit]`."""

    def __init__(self, weights: Array, arithmetic: _Arithmetic, noise: float) -> None:
        self._weights, self._sizes = weights, np.abs(weights)
        self._noise = noise
        self._arithmetic = arithmetic
        self._squares: Array | None = None

    def times(self, x: Array) -> _Inexact:
        """No partial sum passes half of `magnitudes + abs(value)`, whatever the order."""
        value, magnitudes = x @ self._weights, np.abs(x) @ self._sizes
        error = self._noise * (magnitudes + np.abs(value)) + self._arithmetic.tiny
        return _Inexact(value, self._arithmetic.unless_overflow(error, magnitudes))

    def times_inexact(self, x: _Inexact) -> _Inexact:
        """Errors add as independent ones do, times the most by which the matrix can align them."""
        if self._squares is None:
            self._squares = np.square(self._weights * _coherence(self._weights))
        value, error = self.times(x.value)
        scale = x.error.max(-1, keepdims=True) + self._arithmetic.tiny
        likely = np.sqrt(np.square(x.error / scale) @ self._squares) * scale
        return _Inexact(value, error + np.fmin(likely, x.error @ self._sizes))


def _coherence(weights: Array) -> float:
    """The spectral norm of one gate's matrix with rows of unit length: 2 for independent weights."""
    hidden = weights.shape[1]
    if hidden <= _LEAST_COHERENCE**2:
        return _LEAST_COHERENCE
    lengths = np.sqrt(np.square(weights).sum(1, keepdims=True))
    unit = np.nan_to_num(weights / lengths, posinf=0, neginf=0)
    probe = unit[..., :1] + np.linspace(0, 1 / hidden, hidden)[:, None]
    for _ in range(_POWER_ITERATIONS):
        probe = unit @ (unit.swapaxes(1, 2) @ probe)
    gains = np.square(unit.swapaxes(1, 2) @ probe).sum((1, 2)) / np.square(probe).sum((1, 2))
    return float(np.fmax.reduce(np.sqrt(gains), initial=_LEAST_COHERENCE))


class _Cell:
    """One direction of a layer."""

    def __init__(
        self, arithmetic: _Arithmetic, activations: list[_Activation], w: Array, r: Array, b: Array | None
    ) -> None:
        hidden = r.shape[1]
        gates, terms = len(r) // hidden, w.shape[1] + hidden
        noise = (min(terms / 4, max(terms**0.5, terms / 12)) + 2) * arithmetic.fine
        self._do, self._activations = arithmetic, activations
        self.inputs = _Matrix(w.reshape(gates, hidden, w.shape[1]).swapaxes(1, 2), arithmetic, noise)
        weights = r.reshape(gates, hidden, hidden).swapaxes(1, 2)
        self._state, self._gating, self._candidate = (
            _Matrix(part, arithmetic, noise) for part in (weights, weights[:2], weights[2:])
        )
        self._biases = np.zeros((2, gates, 1, hidden)) if b is None else b.reshape(2, gates, 1, hidden)
        self._additions, self._noise = 1 if b is None else 2, noise

    def _total(self, share: _Inexact, recalled: _Inexact, biases: Array) -> _Inexact:
        """The input of some gates. Each product may be rounded, and so may each sum of them and the biases."""
        value, bias_size = share.value + biases[0] + recalled.value + biases[1:].sum(0), np.abs(biases).sum(0)
        size = np.abs(share.value) + np.abs(recalled.value) + bias_size
        error = share.error + recalled.error + 2 * self._noise * bias_size
        error += self._do.half * size + self._additions * self._do.rounding((size + np.abs(value)) / 2 + error)
        return _Inexact(value, self._do.unless_overflow(error, size + error))

    def rnn(self, share: _Inexact, h: _Inexact) -> list[_Inexact]:
        total = self._total(share, self._state.times_inexact(h), self._biases)
        return [self._do.activate(self._activations[0], total.at(0))]

    def gru(self, linear_before_reset: bool, share: _Inexact, h: _Inexact) -> list[_Inexact]:
        do, (gate, squash), biases = self._do, self._activations, self._biases[:, 2:]
        gates = do.activate(gate, self._total(share.at(slice(2)), self._gating.times_inexact(h), self._biases[:, :2]))
        if linear_before_reset:
            value, error = self._candidate.times_inexact(h)
            error = error + do.half * np.abs(value) + 2 * self._noise * np.abs(biases[1])
            recalled, biases = do.multiply(gates.at(1), do.rounded(value + biases[1], error)), biases[:1]
        else:
            recalled = self._candidate.times_inexact(do.multiply(gates.at(1), h))
        return [do.mix(gates.at(0), h, do.activate(squash, self._total(share.at(2), recalled, biases).at(0)))]

    def lstm(self, coupled: bool, p: Array | None, share: _Inexact, h: _Inexact, c: _Inexact) -> list[_Inexact]:
        do, (gate, squash, emit) = self._do, self._activations
        total = self._total(share, self._state.times_inexact(h), self._biases)
        gates = do.activate(gate, self._peeped(total.at(slice(3)), p, c))
        candidate = do.activate(squash, total.at(3))
        if coupled:
            c = do.mix(gates.at(0), candidate, c)
        else:
            c = do.add(do.multiply(gates.at(2), c), do.multiply(gates.at(0), candidate))
        output = gates.at(1) if p is None else do.activate(gate, self._peeped(total.at(1), p[1], c))
        return [do.multiply(output, do.activate(emit, c)), c]

    def _peeped(self, total: _Inexact, p: Array | None, c: _Inexact) -> _Inexact:
        if p is None:
            return total
        value, error = self._do.multiply(_Inexact(p, np.zeros(())), c)
        return self._do.add(total, _Inexact(value, error + self._additions * self._do.half * np.abs(value)))


def _activations(names: Sequence[str], alphas: Sequence[float], betas: Sequence[float]) -> Iterator[_Activation]:
    given_alphas, given_betas = iter(alphas), iter(betas)
    for name in names:
        formula = _FORMULAS[name]
        alpha = 0.0 if formula.alpha is None else next(given_alphas, formula.alpha)
        beta = 0.0 if formula.beta is None else next(given_betas, formula.beta)
        floor = abs(formula.floor(alpha, beta)) if formula.floor else None
        yield _Activation(partial(_apply, formula, alpha, beta), floor, name != "Tanh")


def _apply(formula: _Formula, alpha: float, beta: float, x: Array) -> Array:
    return formula.function(x, alpha, beta)


_Step: TypeAlias = Callable[..., list[_Inexact]]


def _follow(step: _Step, shares: _Inexact, states: list[_Inexact], running: Array, backward: bool) -> list[Array]:
    """The error of the first state after each step, then the last error of each."""
    errors, ragged = np.empty((len(running), *states[0].error.shape)), not running.all()
    for time in range(len(running))[:: -1 if backward else 1]:
        after = step(_Inexact(shares.value[:, time], shares.error[:, time]), *states)
        if ragged:
            after = [_Inexact(*np.where(running[time], new, old)) for new, old in zip(after, states, strict=True)]
        states, errors[time] = after, after[0].error
    return [errors, *(state.error for state in states)]


def recurrence_errors(
    dtype: str,
    x: Array,
    w: Array,
    r: Array,
    b: Array | None,
    lengths: Array | None,
    initial: Sequence[Array | None],
    p: Array | None = None,
    *,
    activations: Sequence[str],
    alphas: Sequence[float] | None = None,
    betas: Sequence[float] | None = None,
    clip: float | None = None,
    reverse: bool = False,
    layout: int = 0,
    variant: int = 0,
) -> list[Array]:
    """The bound of each output of RNN, GRU or LSTM; not finite where overflow or a number that is not finite reaches.

    The number of gates tells the operator, and `variant` is its `linear_before_reset` or `input_forget`.
    """
    x, arithmetic = x.swapaxes(0, layout), _Arithmetic(dtype, clip)
    (steps, batch, _), (count, rows, hidden) = x.shape, r.shape
    if steps > _MAX_STEPS or steps * batch * (w.size + r.size) > _MAX_PRODUCTS:
        raise TooCostlyError("the recurrence is too long or too wide")
    check_elements((steps, batch, count, rows), 4 * MAX_ARRAY_ELEMENTS)
    running = np.arange(steps)[:, None, None] < (steps if lengths is None else lengths[:, None])
    functions, each = list(_activations(activations, alphas or (), betas or ())), {1: 1, 3: 2, 4: 3}[rows // hidden]
    zeros, found = np.zeros((batch, hidden)), []
    for n in range(count):
        cell = _Cell(arithmetic, functions[n * each : (n + 1) * each], w[n], r[n], None if b is None else b[n])
        peepholes = None if p is None else p[n].reshape(3, 1, hidden)
        cells: list[_Step] = [cell.rnn, partial(cell.gru, bool(variant)), partial(cell.lstm, bool(variant), peepholes)]
        states = [_Inexact(zeros if state is None else state.swapaxes(0, layout)[n], zeros) for state in initial]
        shares = cell.inputs.times(x.reshape(steps * batch, x.shape[2]))
        shares = _Inexact(*(part.reshape(rows // hidden, steps, batch, hidden) for part in shares))
        found.append(_follow(cells[each - 1], shares, states, running, reverse or n == 1))
    every, *last = (np.array(errors) for errors in zip(*found, strict=True))
    return [every.transpose((2, 1, 0, 3) if layout else (1, 0, 2, 3)), *(state.swapaxes(0, layout) for state in last)]
