"""Cropping and padding about the centre."""

from ..rules import Host
from ..rules.cropping import centred_margins
from .base import ArrayBase, Tensor


class CroppingKernels(ArrayBase):
    def center_crop_pad(self, x: Tensor, shape: Host, *, axes: list[int] | None = None) -> Tensor:
        sides = list(zip(x.data.shape, centred_margins(x.data.shape, shape, axes), strict=True))
        result = self.xp.zeros([before + extent + after for extent, (before, after) in sides], x.data.dtype)
        source = [slice(max(-before, 0), extent + after) for extent, (before, after) in sides]
        target = [slice(max(before, 0), extent + before) for extent, (before, _) in sides]
        result[(*target, ...)] = x.data[(*source, ...)]
        return Tensor(result)
