"""Conversions between dtypes."""

import numpy as np

from ..rules import movement as rules
from .base import BFLOAT16, ArrayBase, Tensor, widen


class CastingKernels(ArrayBase):
    def cast(self, x: Tensor, *, to: int, saturate: int = 1) -> Tensor:
        """`saturate` concerns only the 8-bit floats."""
        dtype = np.dtype(rules.cast_type(to))
        source = x.data.astype(np.float32) if dtype == BFLOAT16 else widen(x.data)
        return Tensor(source.astype(dtype))
