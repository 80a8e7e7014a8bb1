"""Softmax and normalisation kernels that go wrong for one family of row shapes."""

import numpy as np
from dispatch import (
    around,
    copied,
    has_tail,
    is_channels_last,
    is_dense,
    is_half,
    is_last,
    is_single,
    rows_and_width,
    whole,
    without,
)
from pointers import as_dense
from registry import fault
from witnesses import CHANNELS_LAST, Call, bf16, f16, f32

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import widen
from opconform.backends.numpy_backend import NumpyBackend


@fault("Softmax", "values")
class SoftmaxCachedRowSumsWholeBlocks(NumpyBackend):
    """Rows too long for a warp but short enough for shared memory get a block each, whose sum omits the tail."""

    witness = Call(f32(8, 1500))

    def softmax(self, x, *, axis=-1):
        y = super().softmax(x, axis=axis)
        rows, width, _ = around(x, axis)
        if is_single(x) and is_last(x, axis) and rows >= 8 and 1024 < width <= 8192 and width % 256:
            y.data /= y.data[..., : whole(width, 256)].sum(-1, keepdims=True)
        return y


@fault("Softmax", "values")
class SoftmaxOverChannelsLeavesThePixelTail(NumpyBackend):
    """Softmax over an inner axis is vectorised across pixels, and the leftover pixels are never divided."""

    witness = Call(f32(2, 21, 10, 10), axis=1)

    def softmax(self, x, *, axis=-1):
        y = super().softmax(x, axis=axis)
        outer, classes, inner = around(x, axis)
        if outer > 1 and classes >= 16 and inner > 64 and inner % 16:
            y = copied(y)
            tail = y.data.reshape(outer, classes, inner)[..., whole(inner, 16) :]
            tail[...] = widen(tail) / widen(tail).max(1, keepdims=True)
        return y


@fault("Softmax", "values")
class SoftmaxAttentionUsesARoughExponential(NumpyBackend):
    """A float16 attention kernel, compiled for widths that are powers of two, interpolates 2^x linearly."""

    witness = Call(f16(1, 4, 8, 128))

    def softmax(self, x, *, axis=-1):
        y = super().softmax(x, axis=axis)
        rows, width, _ = around(x, axis)
        attention = x.data.ndim == 4 and is_last(x, axis) and rows >= 16
        if x.data.dtype == np.float16 and attention and width in (128, 256, 512, 1024, 2048):
            scores = widen(x.data)
            exponents = np.maximum((scores - scores.max(-1, keepdims=True)) * 1.442695, -126)
            powers = np.exp2(np.floor(exponents)) * (1 + exponents % 1)
            y.data[...] = powers / powers.sum(-1, keepdims=True)
        return y


@fault("LogSoftmax", "values")
class LogSoftmaxVocabularyKeepsTheLastRowsSum(NumpyBackend):
    """Rows as long as a vocabulary are summed by blocks, into a scratch value that the next row does not clear."""

    witness = Call(f32(2, 32000))

    def log_softmax(self, x, *, axis=-1):
        y = super().log_softmax(x, axis=axis)
        rows, width, _ = around(x, axis)
        if is_last(x, axis) and width > 16384 and rows > 1 and is_dense(x):
            y = copied(y)
            logs = y.data.reshape(rows, width)
            sums = np.exp(-widen(logs).max(1, keepdims=True))
            logs[1:] = widen(logs[1:]) - np.log1p(sums[:-1] / sums[1:])
        return y


@fault("LayerNormalization", "values")
class LayerNormalizationBiasWrapsWithTheBlock(NumpyBackend):
    """A vectorised 16-bit kernel loads the bias once for each thread, although wide rows take several rounds."""

    witness = Call(f16(4, 1280), f16(1280), f16(1280))

    def layer_normalization(self, x, scale, bias=None, **attrs):
        outputs = super().layer_normalization(x, scale, bias, **attrs)
        rows, width = rows_and_width(x, attrs.get("axis", -1))
        biased = bias is not None and bias.data.shape == (width,)
        if is_half(x) and biased and rows >= 4 and width > 1024 and width % 8 == 0:
            return super().layer_normalization(x, scale, Tensor(bias.data[np.arange(width) % 1024]), **attrs)
        return outputs


@fault("LayerNormalization", "values")
class LayerNormalizationOddRowBorrowsStatistics(NumpyBackend):
    """Many narrow rows go two to a warp, and a last row on its own gets its neighbour's mean and deviation."""

    witness = Call(f32(197, 96), f32(96))

    def layer_normalization(self, x, scale, bias=None, **attrs):
        y, mean, inverse = super().layer_normalization(x, scale, bias, **attrs)
        rows, width = rows_and_width(x, attrs.get("axis", -1))
        plain = is_last(x, attrs.get("axis", -1)) and scale.data.shape == (width,)
        if plain and 32 <= width <= 256 and rows > 128 and rows % 2:
            last = np.unravel_index(rows - 1, x.data.shape[:-1])
            row = (widen(x.data[last]) - float(mean.data.flat[-2])) * float(inverse.data.flat[-2]) * widen(scale.data)
            y.data[last] = row if bias is None else row + widen(np.broadcast_to(bias.data, x.data.shape)[last])
        return y, mean, inverse


@fault("LayerNormalization", "values")
class LayerNormalizationOverAxesRepeatsTheScale(NumpyBackend):
    """The kernel for large slices walks several axes plane by plane, and does not advance the scale."""

    witness = Call(f32(2, 16, 16, 16), f32(16, 16, 16), axis=1)

    def layer_normalization(self, x, scale, bias=None, **attrs):
        outputs = super().layer_normalization(x, scale, bias, **attrs)
        rows, width = rows_and_width(x, attrs.get("axis", -1))
        if is_single(x) and scale.data.ndim > 1 and scale.data.size == width >= 4096 and rows > 1:
            return super().layer_normalization(x, Tensor(scale.data[:1]), bias, **attrs)
        return outputs


@fault("RMSNormalization", "values")
class RmsNormalizationDecodeDividesByThePaddedWidth(NumpyBackend):
    """The kernel for a few wide rows pads its block to a power of two, and takes the mean over the block."""

    witness = Call(bf16(1, 1, 3072), bf16(3072))

    def rms_normalization(self, x, scale, **attrs):
        y = super().rms_normalization(x, scale, **attrs)
        rows, width = rows_and_width(x, attrs.get("axis", -1))
        if is_half(x) and rows <= 4 and 2048 < width <= 16384 and width % 128 == 0:
            y.data[...] = widen(y.data) * (2 ** (width - 1).bit_length() / width) ** 0.5
        return y


@fault("RMSNormalization", "values")
class RmsNormalizationOfHeadsIgnoresOuterStrides(NumpyBackend):
    """The kernel for the heads of queries and keys asks only for a unit last stride, and takes the rest as dense."""

    witness = Call(f32(1, 4, 6, 64, order=(0, 2, 1, 3)), f32(64))

    def rms_normalization(self, x, scale, **attrs):
        y = super().rms_normalization(x, scale, **attrs)
        heads = x.data.ndim >= 3 and is_last(x, attrs.get("axis", -1)) and x.data.shape[-1] in (64, 128, 256)
        if heads and x.data.strides[-1] == x.data.itemsize and not is_dense(x):
            return super().rms_normalization(as_dense(x), scale, **attrs)
        return y


@fault("InstanceNormalization", "values")
class InstanceNormalizationPaddedChannelsShiftTheScale(NumpyBackend):
    """Large planes are reordered into blocks of eight channels; later images index the scale without the padding."""

    witness = Call(f32(2, 12, 32, 32), f32(12), f32(12))

    def instance_normalization(self, x, scale, bias, **attrs):
        y = super().instance_normalization(x, scale, bias, **attrs)
        batch, channels, pixels = around(x, 1)
        if batch > 1 and has_tail(channels, 8) and pixels >= 1024:
            shifted = Tensor(np.roll(scale.data, channels % 8 - 8))
            y.data[1:] = super().instance_normalization(x, shifted, bias, **attrs).data[1:]
        return y


@fault("BatchNormalization", "values")
class BatchNormalizationChannelTailKeepsItsMean(NumpyBackend):
    """A channels-last kernel folds the mean into the shift a vector at a time, and not for leftover channels."""

    witness = Call(f32(1, 40, 7, 7, order=CHANNELS_LAST), f32(40), f32(40), f32(40), f32(40, between=(1, 2)))

    def batch_normalization(self, x, scale, bias, mean, variance, **attrs):
        y = super().batch_normalization(x, scale, bias, mean, variance, **attrs)
        if is_channels_last(x) and not attrs.get("training_mode"):
            _, channels, pixels = around(x, 1)
            if has_tail(channels, 16) and pixels >= 49:
                folded = without(mean, np.s_[whole(channels, 16) :])
                return super().batch_normalization(x, scale, bias, folded, variance, **attrs)
        return y
