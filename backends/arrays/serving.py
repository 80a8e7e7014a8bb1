"""The operators that serve language models: paged caches, fused steps, routing and scaled products."""

from collections.abc import Sequence

import numpy as np

from ..rules import serving as rules
from .base import Array, ArrayBase, Tensor, widen


class ServingKernels(ArrayBase):
    def paged_cache_write(
        self, key: Tensor, value: Tensor, key_cache: Tensor, value_cache: Tensor, slot_mapping: Tensor
    ) -> None:
        rules.check_cache_write(*(x.data.shape for x in (key, value, key_cache, value_cache, slot_mapping)))
        (tokens,) = self.xp.nonzero(slot_mapping.data >= 0)
        slots, page = slot_mapping.data[tokens], key_cache.data.shape[1]
        for cache, new in ((key_cache, key), (value_cache, value)):
            cache.data[slots // page, slots % page] = new.data[tokens]

    def paged_attention(
        self,
        query: Tensor,
        key_cache: Tensor,
        value_cache: Tensor,
        block_tables: Tensor,
        seq_lens: Tensor,
        *,
        scale: float,
    ) -> Tensor:
        grouped = rules.grouped_queries(
            *(x.data.shape for x in (query, key_cache, value_cache, block_tables, seq_lens))
        )
        xp, page = self.xp, key_cache.data.shape[1]
        longest = int(seq_lens.data.max()) if seq_lens.data.size else 0
        if not longest:
            return Tensor(xp.zeros(query.data.shape, query.data.dtype))
        tokens = xp.arange(longest)
        rows = block_tables.data[:, tokens // page], tokens % page
        seen = tokens < seq_lens.data[:, None]
        keys = widen(key_cache.data[rows]).transpose(0, 2, 3, 1)
        values = xp.where(seen[:, :, None, None], widen(value_cache.data[rows]), 0).swapaxes(1, 2)
        scores = (widen(query.data).reshape(grouped) * scale) @ keys
        weights = self._row_softmax(xp.where(seen[:, None, None], scores, -np.inf))
        return self._tensor((weights @ values).reshape(query.data.shape), query.data.dtype)

    def rotary_embedding_in_place(
        self, positions: Tensor, query: Tensor, key: Tensor, cos_sin_cache: Tensor, *, head_size: int, is_neox: int = 1
    ) -> None:
        first, second = rules.rotary_pairs(cos_sin_cache.data.shape, head_size, is_neox)
        # Splitting one axis never copies.
        views = [x.data.reshape(rules.by_head(x.data.shape, positions.data.shape, head_size)) for x in (query, key)]
        cos, sin = self.xp.split(widen(cos_sin_cache.data[positions.data])[..., None, :], 2, -1)
        for heads in views:
            x, y = widen(heads[..., first]), widen(heads[..., second])
            turned = cos * x - sin * y, sin * x + cos * y
            heads[..., first], heads[..., second] = (part.astype(heads.dtype, copy=False) for part in turned)

    def fused_add_rms_norm(self, x: Tensor, residual: Tensor, weight: Tensor, *, epsilon: float = 1e-6) -> None:
        rules.check_add_norm(x.data.shape, residual.data.shape, weight.data.shape)
        total = widen(x.data) + widen(residual.data)
        mean_square = (total * total).sum(-1, keepdims=True) / max(weight.data.size, 1)
        normalised = total / self.xp.sqrt(mean_square + epsilon) * widen(weight.data)
        residual.data[...] = total.astype(x.data.dtype, copy=False)
        x.data[...] = normalised.astype(x.data.dtype, copy=False)

    def top_k_softmax(self, gating_output: Tensor, *, topk: int, renormalize: int = 0) -> tuple[Tensor, Tensor]:
        rules.check_routing(gating_output.data.shape, topk)
        xp, logits = self.xp, widen(gating_output.data)
        if not logits.size:
            return Tensor(logits[:, :topk].copy()), Tensor(xp.zeros((len(logits), topk), np.int32))
        experts = xp.argsort(-logits, 1, kind="stable")[:, :topk]
        weights = xp.take_along_axis(self._row_softmax(logits), experts, 1)
        if renormalize:
            weights = weights / weights.sum(1, keepdims=True)
        return Tensor(weights), Tensor(experts.astype(np.int32))

    def block_scaled_mat_mul(
        self,
        a: Tensor,
        b: Tensor,
        a_scales: Tensor,
        b_scales: Tensor,
        *,
        block_size: Sequence[int],
        output_dtype: int = 10,
    ) -> Tensor:
        rules.check_block_scales(a.data.shape, b.data.shape, a_scales.data.shape, b_scales.data.shape, block_size)
        dtype = np.dtype(rules.product_type(output_dtype))
        rows, columns = (self.xp.arange(extent) // size for extent, size in zip(b.data.shape, block_size, strict=True))
        left = a.data.astype(np.float32) * a_scales.data.take(columns, -1)
        right = b.data.astype(np.float32) * b_scales.data.take(rows, 0).take(columns, 1)
        return self._tensor(left @ right.T, dtype)

    def _row_softmax(self, scores: Array) -> Array:
        powers = self.xp.exp(scores - scores.max(-1, keepdims=True))
        return powers / powers.sum(-1, keepdims=True)
