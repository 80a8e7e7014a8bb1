"""Linear attention, a token at a time. torch has no kernel for it."""

import math

import torch
from torch import Tensor

from ..rules import linear_attention as rules
from .base import TorchBase


class LinearAttentionKernels(TorchBase):
    def linear_attention(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        past_state: Tensor | None = None,
        decay: Tensor | None = None,
        beta: Tensor | None = None,
        *,
        kv_num_heads: int,
        q_num_heads: int,
        chunk_size: int = 64,
        scale: float = 0.0,
        update_rule: str = "gated_delta",
        v_num_heads: int = 0,
    ) -> tuple[Tensor, ...]:
        old, gate, rate = (None if x is None else x.shape for x in (past_state, decay, beta))
        counts = q_num_heads, kv_num_heads, v_num_heads
        shapes = rules.recurrence(query.shape, key.shape, value.shape, old, gate, rate, update_rule, counts)
        keys, values = key.float().reshape(shapes.key), value.float().reshape(shapes.value)
        gates = None if decay is None else decay.float().exp().reshape(shapes.decay).unbind(1)
        rates = None if beta is None else beta.float().reshape(shapes.beta).unbind(1)
        batch, tokens = shapes.key[:2]
        state = keys.new_zeros(shapes.state) if past_state is None else past_state.float().reshape(shapes.state)
        states = keys.new_empty((batch, tokens, *shapes.state[1:]))
        steps = zip(keys.mT.unbind(1), values.unbind(1), states.unbind(1), strict=True)
        for token, (column, update, snapshot) in enumerate(steps):
            if gates is not None:
                state = state * gates[token]
            if rates is not None:
                update = rates[token] * (update - (column * state).sum(-2, keepdim=True))
            state = torch.addcmul(state, column, update, out=snapshot)
        output = (query.float().reshape(shapes.query) @ states) * (scale or 1 / math.sqrt(shapes.key[-1]))
        kept = (query if past_state is None else past_state).dtype
        results = output.reshape(shapes.output).to(query.dtype), state.reshape(shapes.present_state).to(kept, copy=True)
        if self._before(29, 29):
            return results
        return *results, states.reshape(batch, tokens, *shapes.present_state[1:]).to(kept)
