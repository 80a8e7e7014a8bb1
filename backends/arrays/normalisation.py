"""Softmax and the normalisations.

`stash_type` never lowers the precision: statistics are computed in float32, or in float64 for float64 data.
"""

import math

import numpy as np

from ..rules import normalisation as rules
from ..rules import normalise_axis
from ..rules.movement import cast_type
from ..rules.normalisation import EPSILON, MOMENTUM
from .base import Array, ArrayBase, Tensor, widen


class NormalisationKernels(ArrayBase):
    def softmax(self, x: Tensor, *, axis: int = -1) -> Tensor:
        powers = self.xp.exp(_below_peak(x.data, axis))
        return self._tensor(powers / powers.sum(axis, keepdims=True), x.data.dtype)

    def log_softmax(self, x: Tensor, *, axis: int = -1) -> Tensor:
        shifted = _below_peak(x.data, axis)
        # The peak's own 1 stays out of the sum, or it would swallow a rest that is smaller than an epsilon.
        peaks = (shifted == 0).astype(shifted.dtype)
        rest = (self.xp.exp(shifted) - peaks).sum(axis, keepdims=True) + (peaks.sum(axis, keepdims=True) - 1)
        return self._tensor(shifted - self.xp.log1p(rest), x.data.dtype)

    def layer_normalization(
        self,
        x: Tensor,
        scale: Tensor,
        bias: Tensor | None = None,
        *,
        axis: int = -1,
        epsilon: float = EPSILON,
        stash_type: int = 1,
    ) -> tuple[Tensor, Tensor, Tensor]:
        shape = x.data.shape
        axis = rules.first_normalised_axis(shape, axis, scale.data.shape, () if bias is None else bias.data.shape)
        stash = np.dtype(cast_type(stash_type))
        y, mean, deviation = self._standardise(x.data, axis, epsilon)
        y = y * widen(scale.data)
        if bias is not None:
            y += widen(bias.data)
        kept = rules.statistics_shape(shape, axis)
        return (
            self._tensor(y, x.data.dtype),
            self._tensor(mean.reshape(kept), stash),
            self._tensor((1 / deviation).reshape(kept), stash),
        )

    def rms_normalization(
        self, x: Tensor, scale: Tensor, *, axis: int = -1, epsilon: float = EPSILON, stash_type: int = 1
    ) -> Tensor:
        rows = self._slices_as_rows(x.data, rules.first_normalised_axis(x.data.shape, axis, scale.data.shape))
        y = (rows / self._root_mean_square(rows, epsilon)).reshape(x.data.shape)
        return self._tensor(y * widen(scale.data), scale.data.dtype)

    def instance_normalization(self, x: Tensor, scale: Tensor, bias: Tensor, *, epsilon: float = EPSILON) -> Tensor:
        rules.check_channels(x.data.shape, scale.data.shape, bias.data.shape)
        y, _, _ = self._standardise(x.data, 2, epsilon)
        return self._tensor(y * _by_channel(scale.data, y) + _by_channel(bias.data, y), x.data.dtype)

    def batch_normalization(
        self,
        x: Tensor,
        scale: Tensor,
        bias: Tensor,
        input_mean: Tensor,
        input_var: Tensor,
        *,
        epsilon: float = EPSILON,
        momentum: float = MOMENTUM,
        training_mode: int = 0,
    ) -> Tensor | tuple[Tensor, Tensor, Tensor]:
        parameters = (scale.data, bias.data, input_mean.data, input_var.data)
        rules.batch_shape(x.data.shape, *[parameter.shape for parameter in parameters])
        y = widen(x.data)
        gain, shift, mean, variance = [_by_channel(parameter, y) for parameter in parameters]
        running = []
        if training_mode:
            channels = self._slices_as_rows(y.swapaxes(0, 1) if y.ndim > 1 else y[None], 1)
            own_mean = _row_means(channels)
            own = [each.reshape(mean.shape) for each in (own_mean, _row_means((channels - own_mean) ** 2))]
            running = [old * momentum + new * (1 - momentum) for old, new in zip((mean, variance), own, strict=True)]
            mean, variance = own
        result = self._tensor((y - mean) / self.xp.sqrt(variance + epsilon) * gain + shift, x.data.dtype)
        if not running:
            return result
        running_mean, running_var = (self._tensor(each.reshape(-1), input_mean.data.dtype) for each in running)
        return result, running_mean, running_var

    def _slices_as_rows(self, x: Array, axis: int) -> Array:
        """One row for each slice from `axis` on; contiguous, because only then does NumPy sum pairwise."""
        rows = self.xp.ascontiguousarray(widen(x))
        return rows.reshape(math.prod(x.shape[:axis]), math.prod(x.shape[axis:]))

    def _root_mean_square(self, rows: Array, epsilon: float) -> Array:
        return self.xp.sqrt(_row_means(rows * rows) + epsilon)

    def _standardise(self, x: Array, axis: int, epsilon: float) -> tuple[Array, Array, Array]:
        """The standardised `x`, and each slice's mean and deviation. Two passes survive a large mean."""
        rows = self._slices_as_rows(x, axis)
        mean = _row_means(rows)
        centred = rows - mean
        deviation = self._root_mean_square(centred, epsilon)
        return (centred / deviation).reshape(x.shape), mean, deviation


def _below_peak(x: Array, axis: int) -> Array:
    """`x` less its maximum along `axis`, so that no exponential overflows."""
    axis = normalise_axis(axis, x.ndim)
    x = widen(x)
    return x - x.max(axis, keepdims=True) if x.size else x


def _row_means(rows: Array) -> Array:
    return rows.sum(1, keepdims=True) / rows.shape[1]


def _by_channel(parameter: Array, x: Array) -> Array:
    """A value for each channel, shaped to broadcast against `x` and at least as precise."""
    parameter = widen(parameter)
    parameter = parameter.astype(np.promote_types(parameter.dtype, x.dtype), copy=False)
    return parameter.reshape(parameter.shape + (1,) * (x.ndim - 2))
