"""Linear quantisation."""

import numpy as np

from ..rules import quantisation as rules
from ..rules.dtypes import E8M0, NAMES, RANGES
from ..rules.movement import cast_type
from .base import FLOATS, Array, ArrayBase, Tensor, widen
from .casting import computable, converted


class QuantisationKernels(ArrayBase):
    def quantize_linear(
        self,
        x: Tensor,
        y_scale: Tensor,
        y_zero_point: Tensor | None = None,
        *,
        axis: int = 1,
        block_size: int = 0,
        output_dtype: int = 0,
        precision: int = 0,
        saturate: int = 1,
    ) -> Tensor:
        scale, zero = self._parameters(x.data, y_scale, y_zero_point, axis, block_size)
        name = rules.quantised_dtype(output_dtype, None if zero is None else NAMES[zero.dtype])
        if NAMES[scale.dtype] == E8M0:
            scale = computable(scale)
        working = np.dtype(cast_type(precision)) if precision else scale.dtype
        if working not in FLOATS or np.float64 in (x.data.dtype, scale.dtype):
            working = np.dtype(np.float64)
        quotient = widen(x.data.astype(working, copy=False)) / widen(scale.astype(working, copy=False))
        steps, is_float = widen(quotient.astype(working, copy=False)), "float" in name
        if not is_float:
            steps = self.xp.rint(steps)
        if zero is not None:
            steps = steps + computable(zero)
        if not is_float:
            low, high = RANGES[name]
            steps = self.xp.minimum(self.xp.maximum(steps, low), high)
        return self._tensor(converted(self.xp, steps, name, saturate, fnuz_keeps_infinity=self._before(24)))

    def dequantize_linear(
        self,
        x: Tensor,
        x_scale: Tensor,
        x_zero_point: Tensor | None = None,
        *,
        axis: int = 1,
        block_size: int = 0,
        output_dtype: int = 0,
    ) -> Tensor:
        scale, zero = self._parameters(x.data, x_scale, x_zero_point, axis, block_size)
        dtype = np.dtype(cast_type(output_dtype)) if output_dtype else scale.dtype
        scale, steps = computable(scale), computable(x.data)
        if zero is not None:
            steps = (steps if steps.dtype in FLOATS else steps.astype(np.int64)) - computable(zero)
        return self._tensor(steps.astype(scale.dtype) * scale, dtype)

    def _parameters(
        self, x: Array, scale: Tensor, zero_point: Tensor | None, axis: int, block_size: int
    ) -> tuple[Array, Array | None]:
        """The scale and the zero point, ready to broadcast against `x`."""
        zero_shape = None if zero_point is None else zero_point.data.shape
        layout = rules.granularity(x.shape, scale.data.shape, zero_shape, axis, block_size)

        def spread(parameter: Tensor) -> Array:
            if layout.block_size:
                blocks = self.xp.arange(x.shape[layout.axis]) // layout.block_size
                return parameter.data.take(blocks, layout.axis)
            return parameter.data.reshape(layout.shape)

        return spread(scale), None if zero_point is None else spread(zero_point)
