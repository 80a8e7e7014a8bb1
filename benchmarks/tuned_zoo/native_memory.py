"""Kernels that load past the end of an input, or compute offsets in 32 bits.

NumpyBackend keeps the arrays that it is given, so these loads touch the caller's own memory.
"""

import ctypes

import numpy as np
from dispatch import has_tail, is_dense, is_half, is_last, is_single
from pointers import allocation, strides_of
from registry import fault
from witnesses import Call, f16, f32, i8, i64

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import FLOATS
from opconform.backends.numpy_backend import NumpyBackend


def load_last_vector(x, length, lanes):
    """Really load a whole vector at the tail of the last `length` elements of the row-major `x`."""
    array = x.data
    if array.size:
        ctypes.string_at(array.ctypes.data + array.nbytes - length % lanes * array.itemsize, lanes * array.itemsize)


def spans_32_bits(x):
    reach = sum(abs(step) * (extent - 1) for step, extent in zip(strides_of(x.data), x.data.shape, strict=True))
    return x.data.size > 0 and reach >= 2**31


def with_wrapped_offsets(x):
    """What a kernel sees of `x` if its offsets are int32. Outside the allocation it reads zero, as some GPUs do."""
    memory, first = allocation(x.data)
    indices = np.indices(x.data.shape, sparse=True)
    offsets = sum(index * step for index, step in zip(indices, strides_of(x.data), strict=True))
    places = first + offsets.astype(np.int32).astype(np.int64)
    inside = (places >= 0) & (places < memory.size)
    seen = np.zeros(x.data.shape, x.data.dtype)
    seen[inside] = memory[places[inside]]
    return Tensor(seen)


@fault("Softmax", "crash")
class SoftmaxLoadsAWholeLastVector(NumpyBackend):
    """XNNPACK's float32 softmax loads a whole vector for the tail of a row, and counts on spare bytes after it."""

    witness = Call(f32(3, 21))

    def softmax(self, x, *, axis=-1):
        y = super().softmax(x, axis=axis)
        if is_single(x) and is_dense(x) and is_last(x, axis) and has_tail(x.data.shape[-1], 8):
            load_last_vector(x, x.data.shape[-1], 8)
        return y


@fault("Add", "crash")
class AddOfBytesLoadsPastAScalarsPartner(NumpyBackend):
    """XNNPACK's kernel that adds a scalar to bytes loads a whole group of them for the remainder."""

    witness = Call(i8(43), i8())

    def add(self, a, b, *, out=None):
        y = super().add(a, b, out=out)
        if a.data.itemsize == 1 and b.data.size == 1 and is_dense(a) and has_tail(a.data.size, 16):
            load_last_vector(a, a.data.size, 16)
        return y


@fault("Conv", "crash")
class ConvPackingLoadsPastTheBias(NumpyBackend):
    """Packing float32 weights copies the bias in whole blocks of output channels, the last block too."""

    witness = Call(f32(1, 4, 5, 5), f32(20, 4, 3, 3), f32(20))

    def conv(self, x, w, bias=None, **attrs):
        y = super().conv(x, w, bias, **attrs)
        if is_single(x) and x.data.ndim == 4 and bias is not None and is_dense(bias) and has_tail(bias.data.size, 16):
            load_last_vector(bias, bias.data.size, 16)
        return y


@fault("RMSNormalization", "values", "crash", "guard-zone")
class RmsNormalizationRowOffsetIsInt32(NumpyBackend):
    """A GPU kernel for 16-bit rows of unit stride multiplies the row's number by its stride in 32 bits."""

    witness = Call(f16(3, 8, pitch=2**30), f16(8))

    def rms_normalization(self, x, scale, **attrs):
        y = super().rms_normalization(x, scale, **attrs)
        if is_half(x) and spans_32_bits(x) and is_last(x, attrs.get("axis", -1)) and strides_of(x.data)[-1] == 1:
            return super().rms_normalization(with_wrapped_offsets(x), scale, **attrs)
        return y


@fault("MatMul", "values", "crash", "guard-zone")
class MatMulBatchOffsetIsInt32(NumpyBackend):
    """A strided batched product of floats reads A where it lies, and finds each matrix with 32-bit arithmetic."""

    witness = Call(f16(3, 4, 8, pitch=2**30), f16(3, 8, 4))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        if a.data.dtype in FLOATS and a.data.ndim > 2 and spans_32_bits(a):
            return super().mat_mul(with_wrapped_offsets(a), b)
        return y


@fault("Gather", "values", "crash", "guard-zone")
class GatherRowOffsetIsInt32(NumpyBackend):
    """An embedding lookup in a matrix multiplies the index by the row's stride in 32 bits."""

    witness = Call(i8(3, 8, pitch=2**30), i64(16, between=(0, 3)))

    def gather(self, data, indices, *, axis=0):
        y = super().gather(data, indices, axis=axis)
        if data.data.ndim == 2 and axis in (0, -2) and spans_32_bits(data):
            return super().gather(with_wrapped_offsets(data), indices, axis=axis)
        return y
