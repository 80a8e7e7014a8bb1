"""A strict stand-in for CuPy, on the CPU.

It offers only the names and keywords that the installed CuPy offers, and refuses what CuPy refuses: host
arrays as operands and silent conversions to the host. It shows that the kernels fit CuPy's interface. It
says nothing about what CuPy computes.
"""

import functools
import importlib
import inspect
import sys
import types
from unittest import mock

import cupy as real
import numpy as np

_TAKES_HOST_DATA = {"array", "asarray"}


def _to_host(value):
    if isinstance(value, DeviceArray):
        return value._array
    if isinstance(value, np.ndarray):
        raise TypeError("Unsupported type <class 'numpy.ndarray'>")
    if type(value) in (list, tuple):
        return type(value)(map(_to_host, value))
    return value


def _to_device(value):
    if isinstance(value, (np.ndarray, np.generic)):
        return DeviceArray(np.asarray(value))
    if isinstance(value, (list, tuple)):
        return (list if isinstance(value, list) else tuple)(map(_to_device, value))
    return value


@functools.cache
def _check_arguments(twin, count, keywords):
    """Raise TypeError unless CuPy's function takes so many arguments and these keywords."""
    if isinstance(twin, real.ufunc) and set(keywords) - {"out", "dtype", "casting"}:
        raise TypeError(f"Wrong arguments {keywords}")
    try:
        signature = inspect.signature(twin)
    except (TypeError, ValueError):
        return
    signature.bind(*range(count), **dict.fromkeys(keywords))


class _Function:
    """A NumPy callable, restricted to the signature and attributes of its CuPy twin."""

    def __init__(self, function, twin, is_method=False):
        self._function, self._twin, self._is_method = function, twin, is_method

    @np.errstate(all="ignore")
    def __call__(self, *args, **kwargs):
        _check_arguments(self._twin, self._is_method + len(args), tuple(kwargs))
        return _to_device(self._function(*map(_to_host, args), **{k: _to_host(v) for k, v in kwargs.items()}))

    def __getattr__(self, name):
        return _Function(getattr(self._function, name), getattr(self._twin, name))


class _Pointer:
    def __init__(self, owner, offset=0):
        self.owner, self.offset = owner, offset
        self.mem = types.SimpleNamespace(ptr=id(owner))

    def __add__(self, offset):
        return _Pointer(self.owner, self.offset + offset)


class DeviceArray:
    __array_ufunc__ = None

    def __init__(self, array):
        self._array = array

    def __array__(self, *args, **kwargs):
        raise TypeError("Implicit conversion to a NumPy array is not allowed. Please use `.get()`.")

    shape = property(lambda self: self._array.shape)
    dtype = property(lambda self: self._array.dtype)
    ndim = property(lambda self: self._array.ndim)
    size = property(lambda self: self._array.size)

    def get(self):
        return self._array.copy()

    def set(self, array):
        assert (array.shape, array.dtype) == (self._array.shape, self._array.dtype)
        self._array[...] = array

    def item(self):
        return self._array.item()

    def tolist(self):
        return self._array.tolist()

    @property
    def data(self):
        owner = self._array
        while getattr(owner, "base", None) is not None:
            owner = owner.base
        return _Pointer(owner)

    def __getattr__(self, name):
        twin, value = getattr(real.ndarray, name), getattr(self._array, name)
        return _Function(value, twin, is_method=True) if callable(value) else _to_device(value)


def _forward(name):
    @np.errstate(all="ignore")
    def method(self, *args):
        result = getattr(self._array, name)(*map(_to_host, args))
        return self if result is self._array else _to_device(result)

    return method


_BINARY = "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift".split()  # noqa: SIM905
_OTHER = "lt le eq ne gt ge neg abs invert getitem setitem len bool int float".split()  # noqa: SIM905
for _name in [prefix + name for name in _BINARY for prefix in ("", "r", "i")] + _OTHER:
    setattr(DeviceArray, f"__{_name}__", _forward(f"__{_name}__"))


class _Module(types.ModuleType):
    def __init__(self, host, twin):
        super().__init__(twin.__name__)
        self._host, self._twin = host, twin

    def __getattr__(self, name):
        twin, value = getattr(self._twin, name), getattr(self._host, name)
        if name in _TAKES_HOST_DATA:
            return lambda a, *args, **kwargs: _upload(value, a, *args, **kwargs)
        if inspect.ismodule(value):
            value = _Module(value, twin)
        elif callable(value) and not inspect.isclass(value):
            value = _Function(value, twin)
        setattr(self, name, value)
        return value


def _upload(function, source, *args, **kwargs):
    source = source.copy() if isinstance(source, np.ndarray) else _to_host(source)
    return DeviceArray(function(source, *args, **kwargs))


def _ndarray(shape, dtype, memptr, strides):
    memory = memptr.owner.reshape(-1).view(np.uint8)
    return DeviceArray(np.ndarray(shape, dtype, memory, memptr.offset, strides))


def _backend_class():
    stand_in = _Module(np, real)
    stand_in.ndarray = _ndarray
    name = "opconform.backends.cupy_backend"
    importlib.import_module("opconform.backends.arrays")
    with mock.patch.dict(sys.modules, cupy=stand_in):
        sys.modules.pop(name, None)
        return importlib.import_module(name).CupyBackend


class StandIn(_backend_class()):
    """The CuPy backend's own code, running on the stand-in."""

    @functools.cached_property
    def _special(self):
        return _Module(importlib.import_module("scipy.special"), super()._special)

    def versions(self):
        return {"device": "a CPU stand-in, not CuPy"}
