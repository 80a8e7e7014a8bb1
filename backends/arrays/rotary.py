"""Rotary position embeddings."""

from ..rules import rotary as rules
from .base import ArrayBase, Tensor, widen


class RotaryKernels(ArrayBase):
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
        cos, sin = cos_cache.data, sin_cache.data
        positions = None if position_ids is None else position_ids.data.shape
        plan = rules.rotation(
            x.data.shape, cos.shape, sin.shape, positions, interleaved, num_heads, rotary_embedding_dim
        )
        if position_ids is not None:
            cos, sin = cos[position_ids.data], sin[position_ids.data]
        cos, sin = (self.xp.expand_dims(widen(cache), plan.head_axis) for cache in (cos, sin))
        y = x.data.copy().reshape(plan.heads)
        first, second = widen(y[..., plan.first]), widen(y[..., plan.second])
        turned = cos * first - sin * second, sin * first + cos * second
        y[..., plan.first], y[..., plan.second] = (part.astype(y.dtype, copy=False) for part in turned)
        return Tensor(y.reshape(x.data.shape))
