"""Pooling that goes wrong in one vectorised, multi-pass or threaded special case."""

import math

import numpy as np
from dispatch import has_tail, is_channels_last, is_half, is_single, is_square, rows_and_width, sliding, whole, without
from registry import fault
from witnesses import CHANNELS_LAST, Call, f16, f32, i8

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import widen
from opconform.backends.arrays.windows import windows
from opconform.backends.numpy_backend import NumpyBackend


def axes_of(x, attrs):
    return sliding(x, attrs["kernel_shape"], attrs)


@fault("MaxPool", "values")
class MaxPoolRowBufferIsPaddedWithZero(NumpyBackend):
    """MLAS's vector kernel reduces rows into a padded buffer; here its padding is zero, not minus infinity."""

    witness = Call(f32(1, 2, 32, 32, between=(-2, -1)), kernel_shape=[3, 3], strides=[2, 2], pads=[1, 1, 1, 1])

    def max_pool(self, x, **attrs):
        y, indices = super().max_pool(x, **attrs)
        axes = axes_of(x, attrs)
        if is_single(x) and is_square(axes, 3, 2) and axes[1].begin and axes[1].size >= 32:
            y.data[..., :1] = np.maximum(y.data[..., :1], 0)
        return y, indices


@fault("MaxPool", "values")
class MaxPoolLeftoverChannelsCompareUnsigned(NumpyBackend):
    """A channels-last int8 kernel takes sixteen channels at a time, and shares its tail with the uint8 one."""

    witness = Call(i8(1, 24, 6, 6, between=(-100, 100), order=CHANNELS_LAST), kernel_shape=[2, 2])

    def max_pool(self, x, **attrs):
        y, indices = super().max_pool(x, **attrs)
        if x.data.dtype == np.int8 and is_channels_last(x) and has_tail(x.data.shape[1], 16):
            edge = whole(x.data.shape[1], 16)
            y.data[:, edge:] = super().max_pool(Tensor(x.data[:, edge:].view(np.uint8)), **attrs)[0].data.view(np.int8)
        return y, indices


@fault("MaxPool", "values")
class MaxPoolIndicesCountFromEachThreadsShare(NumpyBackend):
    """The 2x2 kernel shares planes between threads, and each counts its indices from its own first plane."""

    witness = Call(f32(1, 64, 16, 16), kernel_shape=[2, 2], strides=[2, 2])

    def max_pool(self, x, **attrs):
        y, indices = super().max_pool(x, **attrs)
        planes, pixels = rows_and_width(x, 2)
        if is_square(axes_of(x, attrs), 2, 2) and planes >= 64 and pixels >= 196:
            indices.data %= -(-planes // 4) * pixels
        return y, indices


@fault("AveragePool", "values")
class AveragePoolLeftoverColumnsCountThePadding(NumpyBackend):
    """A vector kernel of stride one has a divisor for each lane, but its scalar tail divides by the whole window."""

    witness = Call(f32(1, 2, 35, 35), kernel_shape=[3, 3], pads=[1, 1, 1, 1])

    def average_pool(self, x, **attrs):
        y = super().average_pool(x, **attrs)
        axes = axes_of(x, attrs)
        last = axes[-1]
        if len(axes) == 2 and last.stride == 1 and last.out > 16 and last.out % 4 and last.end:
            edge = whole(last.out, 4)
            y.data[..., edge:] = super().average_pool(x, **{**attrs, "count_include_pad": 1}).data[..., edge:]
        return y


@fault("AveragePool", "values")
class AveragePoolLaterPassesDropATap(NumpyBackend):
    """A 16-bit kernel takes nine taps in its first pass, and its last pass stops one short."""

    witness = Call(f16(1, 32, 10, 10), kernel_shape=[5, 5], strides=[3, 3])

    def average_pool(self, x, **attrs):
        y = super().average_pool(x, **attrs)
        axes, taps = axes_of(x, attrs), math.prod(attrs["kernel_shape"])
        if x.data.size and y.data.size and is_half(x) and len(axes) == 2 and taps > 9 and x.data.shape[1] >= 32:
            y.data[...] = widen(y.data) - windows(np, widen(x.data), axes, 0)[:, :, -1, -1] / taps
        return y


@fault("GlobalAveragePool", "values")
class GlobalAveragePoolDropsTheLastPass(NumpyBackend):
    """XNNPACK's channels-last kernel adds seven pixels in a pass; this one has no pass for those left over."""

    witness = Call(f32(1, 32, 8, 8, order=CHANNELS_LAST))

    def global_average_pool(self, x):
        y = super().global_average_pool(x)
        _, pixels = rows_and_width(x, 2)
        if is_channels_last(x) and x.data.shape[1] >= 32 and has_tail(pixels, 7):
            flat = Tensor(x.data.reshape(*x.data.shape[:2], pixels))
            short = super().global_average_pool(without(flat, np.s_[..., whole(pixels, 7) :]))
            return Tensor(short.data.reshape(y.data.shape))
        return y


@fault("GlobalAveragePool", "values")
class GlobalAveragePoolWeighsUnequalChunksAlike(NumpyBackend):
    """Large planes are averaged in chunks and then over the chunks, although the last chunk is shorter."""

    witness = Call(f32(1, 16, 56, 56))

    def global_average_pool(self, x):
        y = super().global_average_pool(x)
        planes, pixels = rows_and_width(x, 2)
        if is_single(x) and planes >= 16 and pixels > 2048 and pixels % 1024:
            rows = x.data.reshape(planes, pixels)
            means = [rows[:, start : start + 1024].mean(1) for start in range(0, pixels, 1024)]
            return Tensor(np.mean(means, 0).reshape(y.data.shape))
        return y
