"""Correct backends that are unlike the built-in ones. A failure here is a false alarm."""

import collections
import functools
import os
import weakref
from typing import ClassVar

import numpy as np
from pointers import allocation
from registry import correct

from opconform.backends.arrays import ArrayKernels, Tensor
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import reshape

_OPERATORS = ("counter", "depth", "growth", "regroup", "variable", "Add", "MatMul")


@correct(*_OPERATORS, "Gather")
class Immutable(NumpyBackend):
    """Read-only tensors, which share memory wherever they can."""

    inplace = False
    view = storage = None

    def from_numpy(self, array):
        array.flags.writeable = False
        return Tensor(array)

    def merge_dim(self, x):
        return Tensor(x.data.reshape(reshape.merged(x.data.shape)))

    def prepend_dim(self, x, *, dim_size=0):
        return Tensor(x.data.reshape(reshape.prepended(x.data.shape, dim_size)))


@correct(*_OPERATORS)
class OnlyFloat32(NumpyBackend):
    """It can hold no indices, so to name Gather would demand what it lacks."""

    dtypes = ("float32",)

    def from_numpy(self, array):
        if array.dtype != np.float32:
            raise KeyError(array.dtype)
        return Tensor(array)


class _Intercepting(NumpyBackend):
    """Passes every call of an operator through `_call`."""

    def __init__(self):
        super().__init__()
        for name in dir(ArrayKernels):
            if not name.startswith("_"):
                method = getattr(self, name)
                setattr(self, name, functools.wraps(method)(functools.partial(self._call, method)))


class LibraryError(Exception):
    pass


class LimitError(LibraryError):
    pass


@correct("variable", "regroup", "CreateCounter", "Gather")
class OwnErrors(_Intercepting):
    errors: ClassVar = {LibraryError: ValueError, LimitError: IndexError}

    def _call(self, method, *inputs, **attrs):
        try:
            return method(*inputs, **attrs)
        except (ValueError, IndexError) as error:
            raise (LimitError if isinstance(error, IndexError) else LibraryError)(str(error)) from None


@correct("regroup", "DepthSplit", "DepthConcat", "CountUpTo", "ResourceCountUpTo", "Add", "MatMul")
class DeferredErrors(_Intercepting):
    """A rejected call returns the error in place of its result, and reading that raises it."""

    def _call(self, method, *inputs, **attrs):
        try:
            return method(*inputs, **attrs)
        except (ValueError, IndexError) as error:
            if "out" in attrs or method.__name__.startswith(("assign", "resource_scatter")):
                raise
            return {"depth_split": [error], "depth_concat": (error, np.zeros(0, np.int32))}.get(method.__name__, error)

    def to_numpy(self, tensor):
        if isinstance(tensor, Exception):
            raise tensor
        return super().to_numpy(tensor)


@correct("regroup", "CountUp")
class Prints(_Intercepting):
    def _call(self, method, *inputs, **attrs):
        print(method.__name__, attrs)
        os.write(1, b"\x80\xff\n")
        os.write(2, b"warning: Fatal Python error\n")
        return method(*inputs, **attrs)


@correct("growth")
class GrowsByAQuarter(NumpyBackend):
    def _grow(self, x, count, growth_pct):
        return super()._grow(x, count, 25)


class _Pooled(Tensor):
    __slots__ = ("__weakref__",)


@correct("regroup", "depth")
class PooledAllocator(NumpyBackend):
    """Results of one size reuse the blocks of dead results, uncleared, and addresses name the storage."""

    def __init__(self):
        super().__init__()
        self._free = collections.defaultdict(list)

    def storage(self, tensor):
        return allocation(tensor.data)[0].ctypes.data

    def merge_dim(self, x, *, out=None):
        y = super().merge_dim(x, out=out)
        return y if out else self._pooled(y.data)

    def depth_split(self, x, dimensions, *, order="NHWC"):
        return [self._pooled(part.data) for part in super().depth_split(x, dimensions, order=order)]

    def _pooled(self, array):
        free = self._free[array.nbytes]
        block = free.pop() if free else np.empty(array.nbytes, np.uint8)
        y = _Pooled(np.ndarray(array.shape, array.dtype, block))
        y.data[...] = array
        weakref.finalize(y, free.append, block)
        return y
