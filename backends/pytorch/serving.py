"""The operators that serve language models. torch has none of them whole."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from ..rules import serving as rules
from .base import TorchBase, torch_dtype


class ServingKernels(TorchBase):
    def paged_cache_write(
        self, key: Tensor, value: Tensor, key_cache: Tensor, value_cache: Tensor, slot_mapping: Tensor
    ) -> None:
        rules.check_cache_write(key.shape, value.shape, key_cache.shape, value_cache.shape, slot_mapping.shape)
        (tokens,) = torch.where(slot_mapping >= 0)
        slots, page = slot_mapping[tokens], key_cache.shape[1]
        for cache, new in ((key_cache, key), (value_cache, value)):
            cache.index_put_((slots // page, slots % page), new[tokens])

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
        """Rows past a sequence's length are zeroed as well as masked, since a mask lets NaN through."""
        grouped = rules.grouped_queries(*(x.shape for x in (query, key_cache, value_cache, block_tables, seq_lens)))
        page = key_cache.shape[1]
        tokens = torch.arange(int(seq_lens.max()) if seq_lens.numel() else 0, device=self.device)
        rows = block_tables[:, tokens // page], tokens % page
        seen = tokens < seq_lens[:, None]
        keys, values = (x[rows].where(seen[:, :, None, None], 0).transpose(1, 2) for x in (key_cache, value_cache))
        out = functional.scaled_dot_product_attention(
            query.reshape(grouped), keys, values, seen[:, None, None], scale=scale
        )
        return out.reshape(query.shape)

    def rotary_embedding_in_place(
        self, positions: Tensor, query: Tensor, key: Tensor, cos_sin_cache: Tensor, *, head_size: int, is_neox: int = 1
    ) -> None:
        first, second = rules.rotary_pairs(cos_sin_cache.shape, head_size, is_neox)
        views = [x.view(rules.by_head(x.shape, positions.shape, head_size)) for x in (query, key)]
        cos, sin = cos_sin_cache[positions].unsqueeze(-2).tensor_split(2, -1)
        for heads in views:
            x, y = heads[..., first], heads[..., second]
            heads[..., first], heads[..., second] = cos * x - sin * y, sin * x + cos * y

    def fused_add_rms_norm(self, x: Tensor, residual: Tensor, weight: Tensor, *, epsilon: float = 1e-6) -> None:
        rules.check_add_norm(x.shape, residual.shape, weight.shape)
        x.copy_(torch.rms_norm(residual.add_(x), weight.shape, weight, epsilon))

    def top_k_softmax(self, gating_output: Tensor, *, topk: int, renormalize: int = 0) -> tuple[Tensor, Tensor]:
        rules.check_routing(gating_output.shape, topk)
        weights, experts = gating_output.softmax(1, torch.float32).topk(topk)
        return weights / weights.sum(1, keepdim=True) if renormalize else weights, experts.int()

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
        rules.check_block_scales(a.shape, b.shape, a_scales.shape, b_scales.shape, block_size)
        dtype = torch_dtype(rules.product_type(output_dtype))
        rows, columns = (
            torch.arange(extent, device=self.device) // size for extent, size in zip(b.shape, block_size, strict=True)
        )
        left, right = a.float() * a_scales[..., columns], b.float() * b_scales[rows][:, columns]
        return functional.linear(left, right).to(dtype)
