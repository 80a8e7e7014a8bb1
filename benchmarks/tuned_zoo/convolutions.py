"""Convolutions that go wrong in one specialised algorithm."""

import math

import numpy as np
from dispatch import has_tail, is_channels_last, is_half, is_single, is_square, sliding, whole, without
from registry import fault
from witnesses import CHANNELS_LAST, Call, f16, f32

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend


def axes_of(x, w, attrs):
    return sliding(x, w.data.shape[2:], attrs)


def is_depthwise(x, w):
    return w.data.shape[1] == 1 and len(w.data) == x.data.shape[1]


def taps(w):
    return math.prod(w.data.shape[2:])


@fault("Conv", "values")
class ConvPointwiseDropsTheChannelTail(NumpyBackend):
    """A pointwise convolution is a direct product, as in MLAS; this one reads only whole blocks of channels."""

    witness = Call(f32(1, 72, 7, 7), f32(24, 72, 1, 1))

    def conv(self, x, w, bias=None, **attrs):
        y = super().conv(x, w, bias, **attrs)
        maps, channels = w.data.shape[:2]
        if taps(w) == 1 and channels > 64 and channels % 16 and maps >= 16 and math.prod(y.data.shape[2:]) >= 16:
            return super().conv(x, without(w, np.s_[:, whole(channels, 16) :]), bias, **attrs)
        return y


@fault("Conv", "values")
class ConvStridedPointwiseLosesAColumn(NumpyBackend):
    """oneDNN compacts the input of a strided 1x1 convolution first; here the compacted width is rounded down."""

    witness = Call(f32(1, 8, 7, 7, order=CHANNELS_LAST), f32(16, 8, 1, 1), strides=[2, 2])

    def conv(self, x, w, bias=None, **attrs):
        y = super().conv(x, w, bias, **attrs)
        if is_square(axes_of(x, w, attrs), 1, 2) and is_channels_last(x) and w.data.shape[1] >= 8:
            return super().conv(without(x, np.s_[..., whole(x.data.shape[3], 2) :]), w, bias, **attrs)
        return y


@fault("Conv", "values")
class ConvDepthwiseStrideTwoMasksTheLastColumn(NumpyBackend):
    """A 3x3 depthwise kernel of stride two splits rows into even and odd lanes, and masks one lane too many."""

    witness = Call(f32(1, 8, 28, 28), f32(8, 1, 3, 3), group=8, strides=[2, 2], pads=[1, 1, 1, 1])

    def conv(self, x, w, bias=None, **attrs):
        y = super().conv(x, w, bias, **attrs)
        axes = axes_of(x, w, attrs)
        if is_depthwise(x, w) and len(w.data) >= 8 and is_square(axes, 3, 2) and has_tail(axes[1].size, 8):
            return super().conv(without(x, np.s_[..., -1]), w, bias, **attrs)
        return y


@fault("Conv", "values")
class ConvDepthwiseSecondPassAddsTheBiasAgain(NumpyBackend):
    """A large depthwise kernel takes several passes, and the loop for leftover channels starts two from the bias."""

    witness = Call(f32(1, 24, 9, 9), f32(24, 1, 5, 5), f32(24), group=24)

    def conv(self, x, w, bias=None, **attrs):
        y = super().conv(x, w, bias, **attrs)
        if is_depthwise(x, w) and taps(w) >= 25 and bias is not None and has_tail(len(w.data), 16):
            doubled = bias.data.copy()
            doubled[whole(len(doubled), 16) :] *= 2
            return super().conv(x, w, Tensor(doubled), **attrs)
        return y


@fault("Conv", "values")
class ConvWinogradRepeatsTheEdgeRow(NumpyBackend):
    """Winograd's 4x4 output tiles, chosen for 3x3 kernels with many channels, store a partial tile a row off."""

    witness = Call(f32(1, 32, 14, 14), f32(32, 32, 3, 3), pads=[1, 1, 1, 1])

    def conv(self, x, w, bias=None, **attrs):
        y = super().conv(x, w, bias, **attrs)
        axes = axes_of(x, w, attrs)
        if is_single(x) and is_square(axes, 3, 1) and min(w.data.shape[:2]) >= 32 and has_tail(axes[0].out, 4):
            y.data[:, :, -1] = y.data[:, :, -2]
        return y


@fault("Conv", "values")
class ConvFirstLayerPadsWithThePreviousRow(NumpyBackend):
    """A direct kernel for three channels and stride two, as XNNPACK has, reads its left padding from memory."""

    witness = Call(f32(1, 3, 64, 64), f32(8, 3, 7, 7), strides=[2, 2], pads=[3, 3, 3, 3])

    def conv(self, x, w, bias=None, **attrs):
        y = super().conv(x, w, bias, **attrs)
        axes = axes_of(x, w, attrs)
        first_layer = x.data.shape[1] == w.data.shape[1] == 3 and any(is_square(axes, k, 2) for k in (3, 5, 7))
        if y.data.size and first_layer and axes[1].size >= 64 and axes[1].begin:
            padded = np.pad(x.data, [(0, 0), (0, 0), *[(axis.begin, axis.end) for axis in axes]])
            padded[:, :, 1:, axes[1].begin - 1] = padded[:, :, :-1, axes[1].begin + axes[1].size - 1]
            return super().conv(Tensor(padded), w, bias, strides=[2, 2])
        return y


@fault("Conv", "values")
class ConvPatchEmbeddingDropsTheRowTail(NumpyBackend):
    """ggml's 16-bit path for a stride equal to the kernel worked in rows of 32 terms; this one rounds down."""

    witness = Call(f16(1, 3, 28, 28), f16(8, 3, 14, 14), strides=[14, 14])

    def conv(self, x, w, bias=None, **attrs):
        y = super().conv(x, w, bias, **attrs)
        side, terms = w.data.shape[2], w.data.shape[1] * taps(w)
        if is_half(x) and side >= 4 and is_square(axes_of(x, w, attrs), side, side) and has_tail(terms, 32):
            rows = without(Tensor(w.data.reshape(len(w.data), terms)), np.s_[:, whole(terms, 32) :])
            return super().conv(x, Tensor(rows.data.reshape(w.data.shape)), bias, **attrs)
        return y


@fault("Conv", "values")
class ConvMergedGroupsShareABias(NumpyBackend):
    """Narrow groups are merged in pairs to fill a vector, and both halves get the first one's bias."""

    witness = Call(f32(1, 32, 6, 6), f32(32, 4, 3, 3), f32(32), group=8)

    def conv(self, x, w, bias=None, *, group=1, **attrs):
        y = super().conv(x, w, bias, group=group, **attrs)
        width = w.data.shape[1]
        if group >= 4 and group % 2 == 0 and width in (4, 8) and len(w.data) == group * width and bias is not None:
            shared = bias.data.reshape(-1, 2, width)[:, [0, 0]].ravel()
            return super().conv(x, w, Tensor(shared), group=group, **attrs)
        return y


@fault("Conv", "values")
class ConvDilatedBlocksHaveAShortHalo(NumpyBackend):
    """A long signal is cut into blocks, whose overlap is computed as if the kernel were not dilated."""

    witness = Call(f32(1, 16, 600), f32(16, 16, 3), dilations=[4], pads=[8, 0])

    def conv(self, x, w, bias=None, **attrs):
        y = super().conv(x, w, bias, **attrs)
        axes = axes_of(x, w, attrs)
        if len(axes) == 1 and axes[0].dilation > 1 and axes[0].out > 512 and w.data.shape[1] >= 8:
            short = super().conv(x, without(w, np.s_[..., -1]), bias, **attrs)
            y.data[..., 511::512] = short.data[..., 511::512]
        return y


@fault("Conv", "values")
class ConvVolumeSkipsATapBesideThePadding(NumpyBackend):
    """A channel-blocked 3-D kernel skips the taps that fall in the front padding, and one more."""

    witness = Call(f32(1, 16, 4, 4, 4), f32(16, 16, 3, 3, 3), pads=[1] * 6)

    def conv(self, x, w, bias=None, **attrs):
        y = super().conv(x, w, bias, **attrs)
        axes, (maps, channels) = axes_of(x, w, attrs), w.data.shape[:2]
        if len(axes) == 3 and 0 < axes[0].begin < axes[0].kernel and channels % 8 == 0 and maps >= 16:
            short = super().conv(x, without(w, np.s_[:, :, axes[0].begin]), bias, **attrs)
            y.data[:, :, :1] = short.data[:, :, :1]
        return y


@fault("Conv", "values")
class ConvExpandedColumnsGoStale(NumpyBackend):
    """MLAS expands the whole image when filters outnumber pixels; here later images refill only part of that."""

    witness = Call(f32(2, 128, 7, 7), f32(64, 128, 3, 3), pads=[1, 1, 1, 1])

    def conv(self, x, w, bias=None, **attrs):
        y = super().conv(x, w, bias, **attrs)
        deep = taps(w) > 1 and w.data.shape[1] * taps(w) > 1024
        if len(x.data) > 1 and deep and len(w.data) >= 32 and len(w.data) > math.prod(y.data.shape[2:]):
            stale, filled = x.data.copy(), 1024 // taps(w)
            stale[1:, filled:] = x.data[:1, filled:]
            return super().conv(Tensor(stale), w, bias, **attrs)
        return y


@fault("ConvTranspose", "values")
class ConvTransposeUnevenPhasesLoseATap(NumpyBackend):
    """XNNPACK runs one sub-convolution for each phase of the stride; here their kernel widths are rounded down."""

    witness = Call(f32(1, 32, 8, 8), f32(32, 16, 3, 3), strides=[2, 2], pads=[1, 1, 1, 1], output_padding=[1, 1])

    def conv_transpose(self, x, w, bias=None, **attrs):
        y = super().conv_transpose(x, w, bias, **attrs)
        stride, kernel = (attrs.get("strides") or [1])[-1], w.data.shape[-1]
        if x.data.ndim == 4 and has_tail(kernel, stride) and len(w.data) > 16 and w.data.shape[1] >= 8:
            return super().conv_transpose(x, without(w, np.s_[..., whole(kernel, stride) :]), bias, **attrs)
        return y


@fault("ConvTranspose", "values")
class ConvTransposeUpsamplingBiasesOnePhase(NumpyBackend):
    """Upsampling without overlap is a product and a pixel shuffle, whose bias is not repeated for the odd rows."""

    witness = Call(f32(1, 16, 16, 16), f32(16, 16, 2, 2), f32(16), strides=[2, 2])

    def conv_transpose(self, x, w, bias=None, **attrs):
        y = super().conv_transpose(x, w, bias, **attrs)
        doubling = w.data.shape[2:] == tuple(attrs.get("strides") or ()) == (2, 2)
        if doubling and bias is not None and w.data.shape[1] >= 16 and math.prod(x.data.shape[2:]) >= 64:
            y.data[:, :, 1::2] = super().conv_transpose(x, w, None, **attrs).data[:, :, 1::2]
        return y


@fault("ConvTranspose", "values")
class ConvTransposeBlocksOverwriteTheirOverlap(NumpyBackend):
    """A vocoder's upsampling goes by blocks of frames, and each block clears the overlap that the last one left."""

    witness = Call(f32(1, 8, 200), f32(8, 4, 16), strides=[8], pads=[4, 4])

    def conv_transpose(self, x, w, bias=None, **attrs):
        y = super().conv_transpose(x, w, bias, **attrs)
        stride = (attrs.get("strides") or [1])[0]
        if x.data.ndim == 3 and 4 <= stride < w.data.shape[2] and x.data.shape[2] > 128 and len(w.data) >= 8:
            seams = np.zeros_like(x.data)
            seams[..., 127:-1:128] = x.data[..., 127:-1:128]
            y.data[...] -= super().conv_transpose(Tensor(seams), without(w, np.s_[..., :stride]), None, **attrs).data
        return y
