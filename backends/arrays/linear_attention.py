"""Linear attention, a token at a time."""

import math

from ..rules import linear_attention as rules
from .base import ArrayBase, Tensor, widen


class LinearAttentionKernels(ArrayBase):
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
        xp, counts = self.xp, (q_num_heads, kv_num_heads, v_num_heads)
        old, gate, rate = (None if x is None else x.data.shape for x in (past_state, decay, beta))
        shapes = rules.recurrence(
            query.data.shape, key.data.shape, value.data.shape, old, gate, rate, update_rule, counts
        )
        keys, values = widen(key.data).reshape(shapes.key), widen(value.data).reshape(shapes.value)
        gates = None if decay is None else xp.exp(widen(decay.data)).reshape(shapes.decay)
        rates = None if beta is None else widen(beta.data).reshape(shapes.beta)
        batch, tokens = shapes.key[:2]
        state = xp.zeros(shapes.state, keys.dtype)
        if past_state is not None:
            state[...] = past_state.data.reshape(shapes.state).astype(keys.dtype)
        states, columns = xp.empty((batch, tokens, *shapes.state[1:]), keys.dtype), keys.swapaxes(-1, -2)
        for token in range(tokens):
            update = values[:, token]
            if gates is not None:
                state *= gates[:, token]
            if rates is not None:
                update = rates[:, token] * (update - keys[:, token] @ state)
            state += columns[:, token] * update
            states[:, token] = state
        output = (widen(query.data).reshape(shapes.query) @ states) * (scale or 1 / math.sqrt(shapes.key[-1]))
        kept = (query if past_state is None else past_state).data.dtype
        results = (
            self._tensor(output.reshape(shapes.output), query.data.dtype),
            self._tensor(state.reshape(shapes.present_state), kept),
        )
        if self._before(29, 29):
            return results
        return *results, self._tensor(states.reshape(batch, tokens, *shapes.present_state[1:]), kept)
