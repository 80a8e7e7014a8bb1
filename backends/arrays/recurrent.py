"""RNN, GRU and LSTM. The state of a 16-bit layer stays in float32 from step to step."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias, Unpack

from ..rules import Host, Shape
from ..rules import recurrent as rules
from .base import Array, ArrayBase, Tensor, widen

_FORMULAS: dict[str, Callable[[Any, Array, float, float], Array]] = {
    "Relu": lambda xp, x, alpha, beta: xp.maximum(x, 0),
    "Tanh": lambda xp, x, alpha, beta: xp.tanh(x),
    "Sigmoid": lambda xp, x, alpha, beta: 1 / (1 + xp.exp(-x)),
    "Affine": lambda xp, x, alpha, beta: alpha * x + beta,
    "LeakyRelu": lambda xp, x, alpha, beta: xp.where(x < 0, alpha * x, x),
    "ThresholdedRelu": lambda xp, x, alpha, beta: xp.where(x < alpha, 0, x),
    "ScaledTanh": lambda xp, x, alpha, beta: alpha * xp.tanh(beta * x),
    "HardSigmoid": lambda xp, x, alpha, beta: xp.maximum(xp.minimum(alpha * x + beta, 1), 0),
    "Elu": lambda xp, x, alpha, beta: xp.where(x < 0, alpha * xp.expm1(x), x),
    "Softsign": lambda xp, x, alpha, beta: x / (1 + abs(x)),
    "Softplus": lambda xp, x, alpha, beta: xp.maximum(x, 0) + xp.log1p(xp.exp(-abs(x))),
}


class _Weights(NamedTuple):
    """What a step in one direction needs. Each array has the gates along its first axis."""

    recurrence: Array
    bias: Array
    peepholes: Array | None
    activations: list[Callable[[Array], Array]]


_Step: TypeAlias = Callable[..., tuple[Array, ...]]
"""From the weights, the input's share of each gate and the states to the next states."""


class RecurrentKernels(ArrayBase):
    def rnn(
        self,
        x: Tensor,
        w: Tensor,
        r: Tensor,
        b: Tensor | None = None,
        sequence_lens: Host | None = None,
        initial_h: Tensor | None = None,
        **attributes: Unpack[rules.Attributes],
    ) -> tuple[Tensor, ...]:
        layer = _layer(rules.RNN, x, w, r, b, sequence_lens, [initial_h], attributes)
        return self._recur(_rnn_step, layer, x, w, r, b, [initial_h])

    def gru(
        self,
        x: Tensor,
        w: Tensor,
        r: Tensor,
        b: Tensor | None = None,
        sequence_lens: Host | None = None,
        initial_h: Tensor | None = None,
        *,
        linear_before_reset: int = 0,
        **attributes: Unpack[rules.Attributes],
    ) -> tuple[Tensor, ...]:
        layer = _layer(rules.GRU, x, w, r, b, sequence_lens, [initial_h], attributes)
        return self._recur(partial(_gru_step, bool(linear_before_reset)), layer, x, w, r, b, [initial_h])

    def lstm(
        self,
        x: Tensor,
        w: Tensor,
        r: Tensor,
        b: Tensor | None = None,
        sequence_lens: Host | None = None,
        initial_h: Tensor | None = None,
        initial_c: Tensor | None = None,
        p: Tensor | None = None,
        *,
        input_forget: int = 0,
        **attributes: Unpack[rules.Attributes],
    ) -> tuple[Tensor, ...]:
        layer = _layer(rules.LSTM, x, w, r, b, sequence_lens, [initial_h, initial_c], attributes)
        rules.check_peepholes(_shape(p), layer)
        return self._recur(partial(_lstm_step, bool(input_forget)), layer, x, w, r, b, [initial_h, initial_c], p)

    def _recur(
        self,
        step: _Step,
        layer: rules.Layer,
        x: Tensor,
        w: Tensor,
        r: Tensor,
        b: Tensor | None,
        initial: Sequence[Tensor | None],
        p: Tensor | None = None,
    ) -> tuple[Tensor, ...]:
        """`Y`, then the last value of each state."""
        xp, steps, batch, hidden, count = self.xp, layer.steps, layer.batch, layer.hidden, len(layer.directions)

        def batch_second(array: Array) -> Array:
            return array.swapaxes(0, 1) if layer.batch_first else array

        rows = batch_second(widen(x.data)).reshape(steps * batch, x.data.shape[2])
        gates, dtype = r.data.shape[1] // max(hidden, 1), rows.dtype
        biases = xp.zeros((count, 2 * gates * hidden), dtype) if b is None else widen(b.data)
        lengths = None if layer.lengths is None else xp.asarray(layer.lengths)[:, None]
        y = xp.empty((steps, count, batch, hidden), dtype)
        last = [xp.empty((count, batch, hidden), dtype) for _ in initial]
        for n, direction in enumerate(layer.directions):
            input_bias, bias = biases[n].reshape(2, gates, 1, hidden)
            shares = (rows @ widen(w.data[n]).T).reshape(steps, batch, gates, hidden).swapaxes(1, 2) + input_bias
            weights = _Weights(
                xp.ascontiguousarray(widen(r.data[n])).reshape(gates, hidden, hidden).swapaxes(1, 2),
                bias,
                None if p is None else widen(p.data[n]).reshape(3, hidden),
                [partial(self._activate, each) for each in direction.activations],
            )
            states = tuple(
                xp.zeros((batch, hidden), dtype) if each is None else widen(batch_second(each.data)[n])
                for each in initial
            )
            for time in layer.times(direction):
                after = step(weights, shares[time], *states)
                if lengths is None:
                    y[time, n], states = after[0], after
                else:
                    y[time, n] = xp.where(time < lengths, after[0], 0)
                    states = tuple(xp.where(time < lengths, *pair) for pair in zip(after, states, strict=True))
            for result, state in zip(last, states, strict=True):
                result[n] = state
        results = (y.transpose(2, 0, 1, 3) if layer.batch_first else y, *map(batch_second, last))
        return tuple(self._tensor(result, x.data.dtype) for result in results)

    def _activate(self, activation: rules.Activation, x: Array) -> Array:
        if activation.clip is not None:
            x = self.xp.maximum(self.xp.minimum(x, activation.clip), -activation.clip)
        return _FORMULAS[activation.name](self.xp, x, activation.alpha, activation.beta)


def _shape(tensor: Tensor | None) -> Shape | None:
    return None if tensor is None else tensor.data.shape


def _layer(
    cell: rules.Cell,
    x: Tensor,
    w: Tensor,
    r: Tensor,
    b: Tensor | None,
    lengths: Host | None,
    initial: Sequence[Tensor | None],
    attributes: rules.Attributes,
) -> rules.Layer:
    states = [_shape(state) for state in initial]
    return rules.layer(cell, x.data.shape, w.data.shape, r.data.shape, _shape(b), lengths, states, attributes)


def _rnn_step(weights: _Weights, share: Array, h: Array) -> tuple[Array]:
    return (weights.activations[0](share + h @ weights.recurrence + weights.bias)[0],)


def _gru_step(linear_before_reset: bool, weights: _Weights, share: Array, h: Array) -> tuple[Array]:
    (gate, squash), recurrence, bias = weights.activations, weights.recurrence, weights.bias
    update, reset = gate(share[:2] + h @ recurrence[:2] + bias[:2])
    recalled = reset * (h @ recurrence[2] + bias[2]) if linear_before_reset else (reset * h) @ recurrence[2] + bias[2]
    return ((1 - update) * squash(share[2] + recalled) + update * h,)


def _lstm_step(coupled: bool, weights: _Weights, share: Array, h: Array, c: Array) -> tuple[Array, Array]:
    (gate, squash, emit), peepholes = weights.activations, weights.peepholes
    i, o, f, candidate = share + h @ weights.recurrence + weights.bias
    if peepholes is not None:
        i, f = i + peepholes[0] * c, f + peepholes[2] * c
    i = gate(i)
    c = (1 - i if coupled else gate(f)) * c + i * squash(candidate)
    return gate(o if peepholes is None else o + peepholes[1] * c) * emit(c), c
