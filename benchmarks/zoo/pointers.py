"""Pointer arithmetic for faulty kernels, kept inside the operand's own allocation."""

import math

import numpy as np

from opconform.backends.arrays import Tensor


def allocation(array):
    """All the memory that `array` lies in, flat, and the place of its first element there."""
    owner = array
    while isinstance(owner.base, np.ndarray):
        owner = owner.base
    start = (array.ctypes.data - owner.ctypes.data) // array.itemsize
    return owner.ravel("K").view(np.uint8).view(array.dtype), start


def strides_of(array):
    return [stride // array.itemsize for stride in array.strides]


def misread(x, strides=None, start=None):
    """What a kernel sees of `x` if it takes the wrong strides or the wrong first element."""
    array = x.data
    if not array.size:
        return x
    memory, first = allocation(array)
    steps = strides_of(array) if strides is None else strides
    places = sum(index * step for index, step in zip(np.indices(array.shape, sparse=True), steps, strict=True))
    return Tensor(np.asarray(memory.take(places + (first if start is None else start), mode="wrap")))


def as_dense(x):
    """What a kernel sees of `x` if it takes it to be row-major."""
    shape = x.data.shape
    return misread(x, [math.prod(shape[axis + 1 :]) for axis in range(len(shape))])


def is_permuted(x):
    """Whether `x` has no gaps, but is not row-major."""
    array = x.data
    return not array.flags.c_contiguous and array.transpose(np.argsort(array.strides)[::-1]).flags.c_contiguous


def is_stretched(x):
    return any(stride == 0 and extent > 1 for stride, extent in zip(x.data.strides, x.data.shape, strict=True))


def stop_at(y, count):
    """Leave zeros from the element `count` on, as a kernel does that ends early."""
    y.data.flat[count:] = 0
    return y


def write_after(array):
    """Store a zero just past the end of a row-major array, if its allocation goes on."""
    if array.size and array.flags.c_contiguous:
        memory, start = allocation(array)
        memory[start + array.size :][:1] = 0
