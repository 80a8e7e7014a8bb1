"""Scaled dot-product attention."""

import math

import numpy as np

from ..rules import Host
from ..rules import attention as rules
from .base import Array, ArrayBase, Tensor, widen

_DOUBLE = 11


class AttentionKernels(ArrayBase):
    def attention(
        self,
        q: Tensor,
        k: Tensor,
        v: Tensor,
        attn_mask: Tensor | None = None,
        past_key: Tensor | None = None,
        past_value: Tensor | None = None,
        nonpad_kv_seqlen: Host | None = None,
        *,
        is_causal: int = 0,
        kv_num_heads: int | None = None,
        left_window_size: int = -1,
        q_num_heads: int | None = None,
        qk_matmul_output_mode: int = 0,
        right_window_size: int = -1,
        scale: float | None = None,
        softcap: float = 0.0,
        softmax_precision: int | None = None,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """A hidden key has no effect, whatever it holds. The softmax is never less precise than the scores."""
        xp, dtype = self.xp, q.data.dtype
        old_k, old_v = (None if x is None else x.data.shape for x in (past_key, past_value))
        sizes = rules.heads(q.data.shape, k.data.shape, v.data.shape, old_k, old_v, q_num_heads, kv_num_heads)
        keys = self._appended(past_key, _by_head(k.data, sizes.key_heads))
        values = self._appended(past_value, _by_head(v.data, sizes.key_heads))
        queries = widen(_by_head(q.data, sizes.query_heads)).reshape(sizes.grouped(sizes.depth))

        root = math.sqrt(1 / math.sqrt(sizes.depth) if scale is None else scale)
        raw = ((queries * root) @ (widen(keys) * root).swapaxes(2, 3)).reshape(sizes.scores)
        capped = softcap * xp.tanh(raw / softcap) if softcap else raw
        limits = rules.visible_keys(sizes, nonpad_kv_seqlen, is_causal, left_window_size, right_window_size)
        bias = self._attention_bias(attn_mask, limits, sizes, raw.dtype)
        visible = bias != -np.inf
        scores = xp.where(visible, capped + bias, bias)
        weights = self._attention_weights(scores.astype(np.float64) if softmax_precision == _DOUBLE else scores)

        y = self._weighted_values(weights, visible, widen(values), sizes).reshape(*sizes.scores[:3], sizes.value_depth)
        if q.data.ndim == 3:
            y = y.swapaxes(1, 2).reshape(sizes.batch, sizes.queries, sizes.query_heads * sizes.value_depth)
        shown = (raw, capped, scores, weights)[qk_matmul_output_mode]
        return self._tensor(y, dtype), Tensor(keys), Tensor(values), self._tensor(shown, dtype)

    def _appended(self, past: Tensor | None, new: Array) -> Array:
        return new.copy() if past is None else self.xp.concatenate([past.data, new], axis=2)

    def _attention_bias(
        self, mask: Tensor | None, limits: tuple[Host, Host] | None, sizes: rules.Heads, dtype: np.dtype[np.generic]
    ) -> Array:
        xp = self.xp
        bias = xp.zeros((), dtype)
        if mask is not None:
            missing = rules.mask_shortfall(mask.data.shape, sizes, may_be_short=not self._before(24))
            bias = (xp.where(mask.data, 0.0, -np.inf) if mask.data.dtype == bool else mask.data).astype(dtype)
            if missing:
                bias = xp.concatenate([bias, xp.full((*bias.shape[:-1], missing), -np.inf, dtype)], axis=-1)
        if limits is not None:
            first, stop = map(xp.asarray, limits)
            key = xp.arange(sizes.keys)
            bias = xp.where((first <= key) & (key < stop), bias, xp.full((), -np.inf, dtype))
        return bias

    def _attention_weights(self, scores: Array) -> Array:
        """The softmax of each row, or zeros if all of it is hidden."""
        xp = self.xp
        if not scores.size:
            return scores
        peak = scores.max(axis=-1, keepdims=True)
        hidden = peak == -np.inf
        powers = xp.exp(scores - xp.where(hidden, xp.zeros_like(peak), peak))
        return powers / (powers.sum(axis=-1, keepdims=True) + hidden)

    def _weighted_values(self, weights: Array, visible: Array, values: Array, sizes: rules.Heads) -> Array:
        """A value that is not finite reaches only the queries that see it."""
        xp, rows = self.xp, sizes.grouped(sizes.keys)
        finite = xp.isfinite(values)
        if finite.all():
            return weights.reshape(rows) @ values
        result = weights.reshape(rows) @ xp.where(finite, values, xp.zeros_like(values))
        seen = xp.broadcast_to(visible, sizes.scores).astype(np.float32).reshape(rows)
        for special, places in ((np.inf, values == np.inf), (-np.inf, values == -np.inf), (np.nan, xp.isnan(values))):
            result = xp.where(seen @ places.astype(np.float32) > 0, result + special, result)
        return result


def _by_head(x: Array, heads: int) -> Array:
    return x if x.ndim == 4 else x.reshape(*x.shape[:2], heads, x.shape[2] // heads).swapaxes(1, 2)
