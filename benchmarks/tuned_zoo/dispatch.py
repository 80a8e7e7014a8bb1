"""What dispatchers ask of their operands, and small tools for spoiling a result."""

import math

import numpy as np

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import HALVES
from opconform.backends.rules import windows


def is_single(x):
    return x.data.dtype == np.float32


def is_half(x):
    return x.data.dtype in HALVES


def is_dense(x):
    return x.data.flags.c_contiguous


def is_channels_last(x):
    return x.data.ndim > 2 and not is_dense(x) and np.moveaxis(x.data, 1, -1).flags.c_contiguous


def is_last(x, axis):
    return axis in (-1, x.data.ndim - 1)


def whole(extent, block):
    """How much of `extent` whole blocks cover."""
    return extent // block * block


def has_tail(extent, block):
    """Whether at least one whole block is followed by part of another."""
    return extent > block and extent % block != 0


def around(x, axis):
    """The number of elements before `axis`, along it and after it."""
    shape = x.data.shape
    axis %= len(shape)
    return math.prod(shape[:axis]), shape[axis], math.prod(shape[axis + 1 :])


def rows_and_width(x, axis):
    """The extents of `x` as a matrix whose rows start at `axis`."""
    return math.prod(x.data.shape[:axis]), math.prod(x.data.shape[axis:])


def sliding(x, kernel, attrs):
    """The geometry of each spatial axis of a convolution or a pooling."""
    given = [attrs.get(name) for name in ("pads", "strides", "dilations")]
    return windows.sliding(x.data.shape, kernel, attrs.get("auto_pad", "NOTSET"), *given, attrs.get("ceil_mode", 0))


def is_square(axes, kernel, stride):
    """Whether the window is two-dimensional and undilated, with this kernel and stride both ways."""
    return [(axis.kernel, axis.stride, axis.dilation) for axis in axes] == [(kernel, stride, 1)] * 2


def without(x, index):
    """A copy of `x` with zeros at `index`."""
    array = x.data.copy()
    array[index] = 0
    return Tensor(array)


def copied(y):
    """A row-major copy, which is safe to spoil even if `y` is a view of an input."""
    return Tensor(y.data.copy())
