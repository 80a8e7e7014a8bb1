"""Elementwise kernels that go wrong on one broadcast pattern or vector path."""

import numpy as np
from dispatch import around, copied, has_tail, is_channels_last, is_dense, is_half, is_single, whole, without
from registry import fault
from witnesses import CHANNELS_LAST, Call, bf16, f16, f32, i8, u8

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import BFLOAT16
from opconform.backends.numpy_backend import NumpyBackend


def is_per_channel(operand, x):
    """Whether `operand` has one value for each channel of the images `x`."""
    return x.data.ndim == 4 and operand.data.shape in ((x.data.shape[1], 1, 1), (1, x.data.shape[1], 1, 1))


@fault("Add", "values")
class AddPerChannelVectorStraddlesPlanes(NumpyBackend):
    """A per-channel operand is broadcast once for each vector, although a vector can reach into the next plane."""

    witness = Call(f32(1, 32, 7, 7), f32(32, 1, 1))

    def add(self, a, b, *, out=None):
        fast = is_single(a) and is_per_channel(b, a) and a.data.shape[1] >= 16 and has_tail(around(a, 1)[2], 8)
        if fast:
            _, channels, pixels = around(a, 1)
            planes = whole(np.arange(channels * pixels), 8) // pixels
            b = Tensor(b.data.ravel()[planes].reshape(a.data.shape[1:]))
        return super().add(a, b, out=out)


@fault("Mul", "values")
class MulInPlaceOverlapsItsLastVector(NumpyBackend):
    """A row kernel ends with a vector that overlaps the one before, so that in place it multiplies twice."""

    witness = Call(f32(4, 100), f32(100), in_place=True)

    def mul(self, a, b, *, out=None):
        y = super().mul(a, b, out=out)
        by_row = a.data.ndim > 1 and b.data.shape == a.data.shape[-1:]
        if out is not None and by_row and b.data.size > 64 and b.data.size % 16:
            overlap = np.s_[..., b.data.size - 16 : whole(b.data.size, 16)]
            y.data[overlap] *= b.data[overlap]
        return y


@fault("Sub", "values")
class SubSwapsAColumnToTheRight(NumpyBackend):
    """Long 16-bit rows use the kernel for a scalar second operand, and swap the operands without reversing it."""

    witness = Call(f16(8, 1), f16(8, 256))

    def sub(self, a, b, *, out=None):
        y = super().sub(a, b, out=out)
        column = b.data.ndim > 1 and a.data.shape == (*b.data.shape[:-1], 1) and a.data.size > 1
        if is_half(a) and column and b.data.shape[-1] >= 128:
            return super().sub(b, a)
        return y


@fault("Gelu", "values")
class GeluOfWideRowsIsTheQuickOne(NumpyBackend):
    """The packed float16 kernel for feed-forward layers replaces the tanh form with a scaled sigmoid."""

    witness = Call(f16(4, 3072), approximate="tanh")

    def gelu(self, x, *, approximate="none", out=None):
        wide = x.data.ndim > 1 and x.data.shape[-1] >= 1024 and x.data.shape[-1] % 8 == 0
        if x.data.dtype == np.float16 and approximate == "tanh" and wide:
            return self._elementwise(lambda v: v * self._logistic(1.702 * v), (x,), out)
        return super().gelu(x, approximate=approximate, out=out)


@fault("Sigmoid", "values")
class SigmoidThreadsLeaveTheRemainder(NumpyBackend):
    """Large dense bfloat16 tensors are widened by threads in equal whole vectors, and what is left is copied."""

    witness = Call(bf16(300, 500))

    def sigmoid(self, x, *, out=None):
        fast = x.data.dtype == BFLOAT16 and is_dense(x) and x.data.size >= 2**17 and x.data.size % 64
        rest = x.data.flat[whole(x.data.size, 64) :] if fast else None
        y = super().sigmoid(x, out=out)
        if fast:
            y.data.flat[-len(rest) :] = rest
        return y


@fault("PRelu", "values")
class PReluChannelsLastReusesTheFirstSlopes(NumpyBackend):
    """A channels-last kernel keeps the slopes in registers, and does not reload them when there are too many."""

    witness = Call(f32(1, 64, 4, 4, order=CHANNELS_LAST), f32(64, 1, 1))

    def p_relu(self, x, slope, *, out=None):
        if is_per_channel(slope, x) and is_channels_last(x) and slope.data.size > 32:
            slope = Tensor(slope.data.ravel()[np.arange(slope.data.size) % 32].reshape(slope.data.shape))
        return super().p_relu(x, slope, out=out)


@fault("QuantizeLinear", "values")
class QuantizeLinearPerAxisTailWraps(NumpyBackend):
    """A per-axis int8 kernel saturates as it packs whole vectors, but its scalar tail only converts."""

    witness = Call(f32(8, 147, between=(-300, 300)), f32(8, between=(0.5, 1)), i8(8), axis=0)

    def quantize_linear(self, x, y_scale, y_zero_point=None, *, axis=1, **attrs):
        y = super().quantize_linear(x, y_scale, y_zero_point, axis=axis, **attrs)
        if y.data.dtype == np.int8 and y_scale.data.size > 1 and not attrs.get("block_size"):
            shape = around(x, axis)
            if shape[2] > 64 and shape[2] % 16:
                zero = None if y_zero_point is None else Tensor(y_zero_point.data.astype(np.int16))
                wide = super().quantize_linear(x, y_scale, zero, axis=axis, **{**attrs, "output_dtype": 5})
                y, tail = copied(y), np.s_[..., whole(shape[2], 16) :]
                y.data.reshape(shape)[tail] = wide.data.reshape(shape)[tail]
        return y


@fault("DequantizeLinear", "values")
class DequantizeLinearPairsOfBlocksDropAZeroPoint(NumpyBackend):
    """A kernel for block-quantised weights takes two blocks at a time, and an odd last one has no zero point."""

    witness = Call(u8(4, 96), f32(4, 3), u8(4, 3), axis=1, block_size=32)

    def dequantize_linear(self, x, x_scale, x_zero_point=None, *, axis=1, **attrs):
        y = super().dequantize_linear(x, x_scale, x_zero_point, axis=axis, **attrs)
        blocked = attrs.get("block_size") in (16, 32, 64, 128) and x_zero_point is not None
        if blocked and x_scale.data.ndim == 2 and axis in (1, -1) and has_tail(x_scale.data.shape[1], 2):
            return super().dequantize_linear(x, x_scale, without(x_zero_point, np.s_[:, -1]), axis=axis, **attrs)
        return y


@fault("Cast", "values")
class CastTransposingToBfloat16Truncates(NumpyBackend):
    """The tiled kernel that converts a transposed float32 matrix takes the upper halves without rounding."""

    witness = Call(f32(64, 64, order=(1, 0)), to=16)

    def cast(self, x, **attrs):
        y = super().cast(x, **attrs)
        tiled = x.data.ndim > 1 and min(x.data.shape[-2:]) >= 32 and x.data.strides[-2] == x.data.itemsize
        if is_single(x) and y.data.dtype == BFLOAT16 and tiled:
            upper = (x.data.view(np.uint32) >> 16).astype(np.uint16).view(BFLOAT16)
            np.copyto(y.data, upper, where=~np.isnan(x.data))
        return y
