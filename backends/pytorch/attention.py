"""Scaled dot-product attention. torch's fused kernel has no soft cap, and does not give the scores."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from ..rules import Host
from ..rules import attention as rules
from .base import TorchBase

_DOUBLE = 11


class AttentionKernels(TorchBase):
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
        old_k, old_v = (None if x is None else x.shape for x in (past_key, past_value))
        sizes = rules.heads(q.shape, k.shape, v.shape, old_k, old_v, q_num_heads, kv_num_heads)
        queries = _by_head(q, sizes.query_heads)
        keys = _appended(past_key, _by_head(k, sizes.key_heads))
        values = _appended(past_value, _by_head(v, sizes.key_heads))
        limits = rules.visible_keys(sizes, nonpad_kv_seqlen, is_causal, left_window_size, right_window_size)
        mask = self._attention_mask(attn_mask, limits, sizes)

        common = torch.float64 if softmax_precision == _DOUBLE else torch.promote_types(q.dtype, v.dtype)
        wide = torch.promote_types(common, torch.float32)
        last_stage = 3 if softcap else qk_matmul_output_mode
        stages = _stages(queries.to(wide), keys.to(wide), mask, sizes, scale, softcap, last_stage)
        if softcap:
            y = stages[3].reshape(sizes.grouped(sizes.keys)) @ values.to(wide)
            y = y.reshape(*sizes.scores[:3], sizes.value_depth)
        else:
            triangle = bool(is_causal) and left_window_size < 0 and not sizes.past
            triangle = triangle and attn_mask is None and nonpad_kv_seqlen is None
            if mask is not None and mask.is_floating_point():
                mask = mask.to(common)
            y = functional.scaled_dot_product_attention(
                queries.to(common),
                keys.to(common),
                values.to(common),
                None if triangle else mask,
                is_causal=triangle,
                scale=scale,
                enable_gqa=sizes.query_heads != sizes.key_heads,
            )
        if q.ndim == 3:
            y = y.transpose(1, 2).flatten(2)
        return y.to(q.dtype), keys, values, stages[qk_matmul_output_mode].to(q.dtype)

    def _attention_mask(
        self, mask: Tensor | None, limits: tuple[Host, Host] | None, sizes: rules.Heads
    ) -> Tensor | None:
        """One mask of rank 4, boolean or additive."""
        hidden = -math.inf if mask is not None and mask.is_floating_point() else False
        if mask is not None:
            if missing := rules.mask_shortfall(mask.shape, sizes, may_be_short=not self._before(24)):
                mask = torch.cat([mask, mask.new_full((*mask.shape[:-1], missing), hidden)], -1)
            mask = mask[(None,) * (4 - mask.ndim)]
        if limits is None:
            return mask
        first, stop = (torch.tensor(limit, device=self.device) for limit in limits)
        key = torch.arange(sizes.keys, device=self.device)
        inside = (first <= key) & (key < stop)
        return inside if mask is None else torch.where(inside, mask, hidden)


def _by_head(x: Tensor, heads: int) -> Tensor:
    return x if x.ndim == 4 else torch.unflatten(x, 2, (heads, x.shape[2] // heads)).transpose(1, 2)


def _appended(past: Tensor | None, new: Tensor) -> Tensor:
    return torch.cat([new] if past is None else [past, new], 2)


def _stages(
    queries: Tensor,
    keys: Tensor,
    mask: Tensor | None,
    sizes: rules.Heads,
    scale: float | None,
    softcap: float,
    last: int,
) -> list[Tensor]:
    """What each qk_matmul_output_mode shows, as far as `last`."""
    root = math.sqrt(1 / math.sqrt(sizes.depth) if scale is None else scale)
    raw = ((queries * root).reshape(sizes.grouped(sizes.depth)) @ (keys * root).mT).reshape(sizes.scores)
    scores = capped = softcap * torch.tanh(raw / softcap) if softcap else raw
    if last < 2:
        return [raw, capped]
    if mask is not None:
        visible = mask != -math.inf if mask.is_floating_point() else mask
        scores = torch.where(visible, capped + mask if mask.is_floating_point() else capped, -math.inf)
    if last < 3:
        return [raw, capped, scores]
    weights = torch.softmax(scores, -1).masked_fill(scores.isneginf().all(-1, keepdim=True), 0)
    return [raw, capped, scores, weights]
