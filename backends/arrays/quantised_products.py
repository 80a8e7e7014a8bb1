"""Products and convolutions of quantised operands. They are summed in float64, where integers stay exact."""

from typing import Any

import numpy as np

from ..rules import quantised_products as rules
from ..rules.products import check_mat_mul
from ..rules.quantised_products import Layout
from .base import Array, Tensor
from .convolution import ConvolutionKernels
from .quantisation import QuantisationKernels


class QuantisedProductKernels(ConvolutionKernels, QuantisationKernels):
    """The convolutions take the attributes of `conv`, as `window`."""

    def mat_mul_integer(
        self, a: Tensor, b: Tensor, a_zero_point: Tensor | None = None, b_zero_point: Tensor | None = None
    ) -> Tensor:
        check_mat_mul(a.data.shape, b.data.shape)
        return self._int32(_steps(a, a_zero_point, rules.per_row) @ _steps(b, b_zero_point, rules.per_column))

    def conv_integer(
        self,
        x: Tensor,
        w: Tensor,
        x_zero_point: Tensor | None = None,
        w_zero_point: Tensor | None = None,
        **window: Any,
    ) -> Tensor:
        image, weights = _steps(x, x_zero_point, rules.per_tensor), _steps(w, w_zero_point, rules.per_map)
        return self._int32(self.conv(Tensor(image), Tensor(weights), **window).data)

    def q_linear_mat_mul(
        self,
        a: Tensor,
        a_scale: Tensor,
        a_zero_point: Tensor,
        b: Tensor,
        b_scale: Tensor,
        b_zero_point: Tensor,
        y_scale: Tensor,
        y_zero_point: Tensor,
    ) -> Tensor:
        check_mat_mul(a.data.shape, b.data.shape)
        left, right = _real(a, a_scale, a_zero_point, rules.per_row), _real(b, b_scale, b_zero_point, rules.per_column)
        return self._requantise(left @ right, y_scale, y_zero_point)

    def q_linear_conv(
        self,
        x: Tensor,
        x_scale: Tensor,
        x_zero_point: Tensor,
        w: Tensor,
        w_scale: Tensor,
        w_zero_point: Tensor,
        y_scale: Tensor,
        y_zero_point: Tensor,
        bias: Tensor | None = None,
        **window: Any,
    ) -> Tensor:
        rules.check_pair(x_scale.data.shape, x_zero_point.data.shape)
        rules.check_pair(w_scale.data.shape, w_zero_point.data.shape)
        image, weights = _steps(x, x_zero_point, rules.per_tensor), _steps(w, w_zero_point, rules.per_map)
        sums = self.conv(Tensor(image), Tensor(weights), bias, **window).data
        unit = _spread(x_scale, x, rules.per_tensor) * _spread(w_scale, w, rules.per_map)
        return self._requantise(sums * unit.reshape(unit.shape[:-1]), y_scale, y_zero_point)

    def _int32(self, sums: Array) -> Tensor:
        """A sum that does not fit wraps around."""
        return Tensor(self.xp.asarray(sums).astype(np.int64).astype(np.int32))

    def _requantise(self, real: Array, scale: Tensor, zero_point: Tensor) -> Tensor:
        rules.check_pair(scale.data.shape, zero_point.data.shape)
        y = self._tensor(real)
        return self.quantize_linear(y, Tensor(_spread(scale, y, rules.per_tensor)), Tensor(zero_point.data.reshape(())))


def _spread(parameter: Tensor, operand: Tensor, layout: Layout) -> Array:
    return parameter.data.astype(np.float64).reshape(layout(parameter.data.shape, operand.data.shape))


def _steps(operand: Tensor, zero_point: Tensor | None, layout: Layout) -> Array:
    """How far each element is from its zero point."""
    steps = operand.data.astype(np.float64)
    if zero_point is not None:
        steps -= _spread(zero_point, operand, layout)
    return steps


def _real(operand: Tensor, scale: Tensor, zero_point: Tensor, layout: Layout) -> Array:
    rules.check_pair(scale.data.shape, zero_point.data.shape)
    return _steps(operand, zero_point, layout) * _spread(scale, operand, layout)
