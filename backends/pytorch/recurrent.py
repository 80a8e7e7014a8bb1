"""RNN, GRU and LSTM: torch's own layers where they can express the call, and otherwise a loop in float32."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias, Unpack

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils import rnn as packing

from ..rules import Host
from ..rules import recurrent as rules
from .base import TorchBase

_FORMULAS: dict[str, Callable[[Tensor, float, float], Tensor]] = {
    "Relu": lambda x, alpha, beta: x.relu(),
    "Tanh": lambda x, alpha, beta: x.tanh(),
    "Sigmoid": lambda x, alpha, beta: x.sigmoid(),
    "Affine": lambda x, alpha, beta: alpha * x + beta,
    "LeakyRelu": lambda x, alpha, beta: functional.leaky_relu(x, alpha),
    "ThresholdedRelu": lambda x, alpha, beta: x.masked_fill(x < alpha, 0),
    "ScaledTanh": lambda x, alpha, beta: alpha * (beta * x).tanh(),
    "HardSigmoid": lambda x, alpha, beta: (alpha * x + beta).clamp(0, 1),
    "Elu": lambda x, alpha, beta: functional.elu(x, alpha),
    "Softsign": lambda x, alpha, beta: functional.softsign(x),
    "Softplus": lambda x, alpha, beta: functional.softplus(x, threshold=40),
}


class _Native(NamedTuple):
    function: Callable[..., Any]
    gates: list[int]
    """ONNX's gates, in torch's order."""


_NATIVE = {
    ("Tanh",): _Native(torch.rnn_tanh, [0]),
    ("Relu",): _Native(torch.rnn_relu, [0]),
    rules.GRU.activations: _Native(torch.gru, [1, 0, 2]),
    rules.LSTM.activations: _Native(torch.lstm, [0, 2, 3, 1]),
}


class _Call(NamedTuple):
    """A valid call, with the batch along the second axis of `x` and of each state."""

    layer: rules.Layer
    x: Tensor
    w: Tensor
    r: Tensor
    b: Tensor | None
    states: list[Tensor]


class _Weights(NamedTuple):
    """What a step in one direction needs."""

    recurrence: Tensor
    bias: Tensor
    peepholes: Tensor | None
    activations: list[Callable[[Tensor], Tensor]]


_Step: TypeAlias = Callable[..., list[Tensor]]
"""From the weights, the input's share of the gates and the states to the next states."""


class RecurrentKernels(TorchBase):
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
        call = _checked(rules.RNN, x, w, r, b, sequence_lens, [initial_h], attributes)
        return _run(call, _native(call.layer), _rnn_step)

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
        call = _checked(rules.GRU, x, w, r, b, sequence_lens, [initial_h], attributes)
        native = _native(call.layer) if linear_before_reset else None
        return _run(call, native, partial(_gru_step, bool(linear_before_reset)))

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
        call = _checked(rules.LSTM, x, w, r, b, sequence_lens, [initial_h, initial_c], attributes)
        rules.check_peepholes(None if p is None else p.shape, call.layer)
        native = _native(call.layer) if p is None and not input_forget else None
        return _run(call, native, partial(_lstm_step, bool(input_forget)), p)


def _checked(
    cell: rules.Cell,
    x: Tensor,
    w: Tensor,
    r: Tensor,
    b: Tensor | None,
    lengths: Host | None,
    initial: Sequence[Tensor | None],
    attributes: rules.Attributes,
) -> _Call:
    bias, *shapes = (None if each is None else each.shape for each in (b, *initial))
    layer = rules.layer(cell, x.shape, w.shape, r.shape, bias, lengths, shapes, attributes)
    axis, shape = int(layer.batch_first), (len(layer.directions), layer.batch, layer.hidden)
    states = [x.new_zeros(shape) if each is None else each.transpose(0, axis) for each in initial]
    return _Call(layer, x.transpose(0, axis), w, r, b, states)


def _native(layer: rules.Layer) -> _Native | None:
    """torch's layers have fixed activations, do not clip, and need a step in every sequence."""
    first, last = layer.directions[0].activations, layer.directions[-1].activations
    stepless = not layer.steps or (layer.lengths is not None and not layer.lengths.all())
    if stepless or first != last or first[0].clip is not None:
        return None
    return _NATIVE.get(tuple(each.name for each in first))


def _run(call: _Call, native: _Native | None, step: _Step, p: Tensor | None = None) -> tuple[Tensor, ...]:
    y, *last = _run_native(call, native) if native else _run_steps(call, step, p)
    if call.layer.batch_first:
        return (y.permute(2, 0, 1, 3), *(state.transpose(0, 1) for state in last))
    return (y, *last)


def _run_native(call: _Call, native: _Native) -> list[Tensor]:
    layer, x, count = call.layer, call.x, len(call.layer.directions)
    parts = [call.w, call.r, *(() if call.b is None else call.b.chunk(2, 1))]
    weights = [_reordered(part[n], native.gates) for n in range(count) for part in parts]
    settings = (weights, call.b is not None, 1, 0.0, False, count == 2)
    reverse = layer.directions[0].backward
    x = _reversed(x, layer) if reverse else x
    if layer.lengths is None:
        y, *last = native.function(x, _one_or_all(call.states), *settings, False)
    else:
        packed = packing.pack_padded_sequence(x, torch.tensor(layer.lengths.tolist()), enforce_sorted=False)
        states = [state[:, packed.sorted_indices] for state in call.states]
        y, *last = native.function(packed.data, packed.batch_sizes, _one_or_all(states), *settings)
        y, _ = packing.pad_packed_sequence(packing.PackedSequence(y, *packed[1:]), total_length=layer.steps)
        last = [state[:, packed.unsorted_indices] for state in last]
    y = _reversed(y, layer) if reverse else y
    return [y.unflatten(2, (count, layer.hidden)).transpose(1, 2), *last]


def _one_or_all(states: list[Tensor]) -> Tensor | list[Tensor]:
    return states if len(states) > 1 else states[0]


def _reordered(weights: Tensor, gates: list[int]) -> Tensor:
    blocks = weights.chunk(len(gates))
    return torch.cat([blocks[gate] for gate in gates])


def _reversed(x: Tensor, layer: rules.Layer) -> Tensor:
    """Each sequence from its end to its start, with the padding left behind it."""
    if layer.lengths is None:
        return x.flip(0)
    lengths = torch.tensor(layer.lengths.tolist(), device=x.device)
    times = torch.arange(layer.steps, device=x.device)[:, None]
    return x[torch.where(times < lengths, lengths - 1 - times, times), torch.arange(layer.batch, device=x.device)]


def _run_steps(call: _Call, step: _Step, p: Tensor | None) -> list[Tensor]:
    layer, wide = call.layer, torch.promote_types(call.x.dtype, torch.float32)
    x, w, r = call.x.to(wide), call.w.to(wide), call.r.to(wide)
    biases = r.new_zeros(len(r), 2 * r.shape[1]) if call.b is None else call.b.to(wide)
    lengths = None if layer.lengths is None else torch.tensor(layer.lengths.tolist(), device=x.device)[:, None]
    y = call.x.new_empty(layer.steps, len(r), layer.batch, layer.hidden)
    last = []
    for n, direction in enumerate(layer.directions):
        input_bias, bias = biases[n].chunk(2)
        shares, states = x @ w[n].T + input_bias, [state[n].to(wide) for state in call.states]
        activations: list[Callable[[Tensor], Tensor]] = [partial(_activate, each) for each in direction.activations]
        weights = _Weights(r[n], bias, None if p is None else torch.unflatten(p[n].to(wide), 0, (3, -1)), activations)
        for time in layer.times(direction):
            after = step(weights, shares[time], *states)
            if lengths is None:
                y[time, n], states = after[0], after
            else:
                running = time < lengths
                y[time, n] = after[0].where(running, 0)
                states = [new.where(running, old) for new, old in zip(after, states, strict=True)]
        last.append(states)
    return [y, *(torch.stack(state).to(y.dtype) for state in zip(*last, strict=True))]


def _activate(activation: rules.Activation, x: Tensor) -> Tensor:
    if activation.clip is not None:
        x = x.clamp(-activation.clip, activation.clip)
    return _FORMULAS[activation.name](x, activation.alpha, activation.beta)


def _rnn_step(weights: _Weights, share: Tensor, h: Tensor) -> list[Tensor]:
    return [weights.activations[0](share + functional.linear(h, weights.recurrence, weights.bias))]


def _gru_step(linear_before_reset: bool, weights: _Weights, share: Tensor, h: Tensor) -> list[Tensor]:
    (gate, squash), split = weights.activations, 2 * h.shape[1]
    recalled = functional.linear(h, weights.recurrence, weights.bias)
    update, reset = gate(share[:, :split] + recalled[:, :split]).chunk(2, 1)
    if linear_before_reset:
        recalled = reset * recalled[:, split:]
    else:
        recalled = functional.linear(reset * h, weights.recurrence[split:], weights.bias[split:])
    return [torch.lerp(squash(share[:, split:] + recalled), h, update)]


def _lstm_step(coupled: bool, weights: _Weights, share: Tensor, h: Tensor, c: Tensor) -> list[Tensor]:
    (gate, squash, emit), peepholes = weights.activations, weights.peepholes
    i, o, f, candidate = (share + functional.linear(h, weights.recurrence, weights.bias)).chunk(4, 1)
    if peepholes is not None:
        i, f = i.addcmul(peepholes[0], c), f.addcmul(peepholes[2], c)
    i = gate(i)
    c = (1 - i if coupled else gate(f)) * c + i * squash(candidate)
    return [gate(o if peepholes is None else o.addcmul(peepholes[1], c)) * emit(c), c]
