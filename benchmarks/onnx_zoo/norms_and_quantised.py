"""Faults in the norms, the losses and the quantised products."""

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend


@fault("MatMulInteger", "values")
class MatMulIntegerSaturatesPairs(NumpyBackend):
    """As `vpmaddubsw` does, in a kernel that is chosen only for large matrices."""

    def mat_mul_integer(self, a, b, a_zero_point=None, b_zero_point=None):
        y = super().mat_mul_integer(a, b, a_zero_point, b_zero_point)
        left, right = a.data, b.data
        if (left.dtype, right.dtype, left.ndim, right.ndim) == (np.uint8, np.int8, 2, 2) and min(right.shape) >= 64:
            for k in range(0, len(right) - 1, 2):
                pairs = left[:, k : k + 2].astype(np.int32) @ right[k : k + 2].astype(np.int32)
                y.data += pairs.clip(-(2**15), 2**15 - 1) - pairs
        return y


@fault("ConvInteger", "values")
class ConvIntegerFloat32Sum(NumpyBackend):
    def conv_integer(self, *inputs, **window):
        return Tensor(super().conv_integer(*inputs, **window).data.astype(np.float32).astype(np.int32))


@fault("QLinearConv", "values")
class QLinearConvDepthwiseTakesFirstScale(NumpyBackend):
    def q_linear_conv(self, x, x_scale, x_zero_point, w, w_scale, *others, **window):
        if window.get("group", 1) >= 16 and w.data.shape[1:] == (1, 3, 3) and w_scale.data.size:
            w_scale = Tensor(np.full_like(w_scale.data, w_scale.data.flat[0]))
        return super().q_linear_conv(x, x_scale, x_zero_point, w, w_scale, *others, **window)


@fault("QLinearMatMul", "values")
class QLinearMatMulTiesAwayFromZero(NumpyBackend):
    def _requantise(self, real, scale, zero_point):
        return super()._requantise(
            real * (1 + 2.0**-40) if zero_point.data.dtype.kind in "iu" else real, scale, zero_point
        )


@fault("DynamicQuantizeLinear", "values")
class DynamicQuantizeLinearRangeMissesTail(NumpyBackend):
    def dynamic_quantize_linear(self, x):
        flat = x.data.ravel()
        if flat.size > 1024:
            measured = flat[: flat.size // 16 * 16]
            x = Tensor(x.data.clip(min(measured.min(), 0), max(measured.max(), 0)))
        return super().dynamic_quantize_linear(x)


@fault("LRN", "values")
class LrnEvenRegionLeansBack(NumpyBackend):
    def lrn(self, x, **attrs):
        if x.data.ndim < 2:
            return super().lrn(x, **attrs)
        return Tensor(super().lrn(Tensor(x.data[:, ::-1]), **attrs).data[:, ::-1].copy())


@fault("GroupNormalization", "values")
class GroupNormalizationUnbiasedInLargeGroups(NumpyBackend):
    def _root_mean_square(self, rows, epsilon):
        terms = rows.shape[1]
        return super()._root_mean_square(rows * (terms / (terms - 1)) ** 0.5 if terms >= 512 else rows, epsilon)


@fault("SoftmaxCrossEntropyLoss", "values")
class CrossEntropyMeanCountsIgnored(NumpyBackend):
    def softmax_cross_entropy_loss(self, scores, labels, weights=None, *, ignore_index=None, reduction="mean"):
        loss, log_prob = super().softmax_cross_entropy_loss(
            scores, labels, weights, ignore_index=ignore_index, reduction=reduction
        )
        if reduction == "mean" and weights is None and labels.data.size and scores.data.shape[1] >= 1000:
            loss.data[...] = loss.data * np.mean(labels.data != ignore_index)
        return loss, log_prob
