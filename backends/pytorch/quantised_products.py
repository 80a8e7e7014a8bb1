"""Products and convolutions of quantised operands.

torch's quantised tensors are deprecated, and its one integer kernel takes plain int8 matrices. All else is summed in
float64, where integers stay exact.
"""

from typing import Any

import torch
from torch import Tensor

from ..rules import quantised_products as rules
from ..rules.products import check_mat_mul
from ..rules.quantised_products import Layout
from .convolution import ConvolutionKernels
from .quantisation import QuantisationKernels


class QuantisedProductKernels(ConvolutionKernels, QuantisationKernels):
    """The convolutions take the attributes of `conv`, as `window`."""

    def mat_mul_integer(
        self, a: Tensor, b: Tensor, a_zero_point: Tensor | None = None, b_zero_point: Tensor | None = None
    ) -> Tensor:
        check_mat_mul(a.shape, b.shape)
        plain = a_zero_point is None and b_zero_point is None and a.dtype == b.dtype == torch.int8
        if plain and a.ndim == b.ndim == 2 and self._on_host:
            return torch._int_mm(a, b)
        return _int32(_steps(a, a_zero_point, rules.per_row) @ _steps(b, b_zero_point, rules.per_column))

    def conv_integer(
        self,
        x: Tensor,
        w: Tensor,
        x_zero_point: Tensor | None = None,
        w_zero_point: Tensor | None = None,
        **window: Any,
    ) -> Tensor:
        image, weights = _steps(x, x_zero_point, rules.per_tensor), _steps(w, w_zero_point, rules.per_map)
        return _int32(self.conv(image, weights, **window))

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
        check_mat_mul(a.shape, b.shape)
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
        rules.check_pair(x_scale.shape, x_zero_point.shape)
        rules.check_pair(w_scale.shape, w_zero_point.shape)
        image, weights = _steps(x, x_zero_point, rules.per_tensor), _steps(w, w_zero_point, rules.per_map)
        sums = self.conv(image, weights, None if bias is None else bias.double(), **window)
        unit = _spread(x_scale, x, rules.per_tensor) * _spread(w_scale, w, rules.per_map)
        return self._requantise(sums * unit.reshape(unit.shape[:-1]), y_scale, y_zero_point)

    def _requantise(self, real: Tensor, scale: Tensor, zero_point: Tensor) -> Tensor:
        rules.check_pair(scale.shape, zero_point.shape)
        return self.quantize_linear(real, _spread(scale, real, rules.per_tensor), zero_point.reshape(()))


def _int32(sums: Tensor) -> Tensor:
    """A sum that does not fit wraps around. The rounding undoes the error of a convolution by transforms."""
    return sums.round_().long().int()


def _spread(parameter: Tensor, operand: Tensor, layout: Layout) -> Tensor:
    return parameter.double().reshape(layout(parameter.shape, operand.shape))


def _steps(operand: Tensor, zero_point: Tensor | None, layout: Layout) -> Tensor:
    """How far each element is from its zero point."""
    return operand.double() if zero_point is None else operand.double() - _spread(zero_point, operand, layout)


def _real(operand: Tensor, scale: Tensor, zero_point: Tensor, layout: Layout) -> Tensor:
    rules.check_pair(scale.shape, zero_point.shape)
    return _steps(operand, zero_point, layout) * _spread(scale, operand, layout)
