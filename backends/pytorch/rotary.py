"""Rotary position embeddings, for which torch has no kernel."""

import torch
from torch import Tensor

from ..rules import rotary as rules
from .base import TorchBase


class RotaryKernels(TorchBase):
    def rotary_embedding(
        self,
        x: Tensor,
        cos_cache: Tensor,
        sin_cache: Tensor,
        position_ids: Tensor | None = None,
        *,
        interleaved: int = 0,
        num_heads: int | None = None,
        rotary_embedding_dim: int = 0,
    ) -> Tensor:
        cos, sin = cos_cache, sin_cache
        positions = None if position_ids is None else position_ids.shape
        plan = rules.rotation(x.shape, cos.shape, sin.shape, positions, interleaved, num_heads, rotary_embedding_dim)
        if position_ids is not None:
            cos, sin = cos[position_ids], sin[position_ids]
        cos, sin = cos.unsqueeze(plan.head_axis), sin.unsqueeze(plan.head_axis)
        y = x.clone(memory_format=torch.contiguous_format).view(plan.heads)
        first, second = y[..., plan.first], y[..., plan.second]
        y[..., plan.first], y[..., plan.second] = cos * first - sin * second, sin * first + cos * second
        return y.view(x.shape)
