"""Any Array API namespace, for the operators that map onto it directly.

A call is declined where the Array API gives it another meaning than ONNX does, or none.
"""

import functools
import importlib
import operator
import sys
from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias

import numpy as np

from ..names import BackendUnavailableError
from ..rules import Host
from ..rules.movement import cast_type

Array: TypeAlias = Any


def decline_if(condition: object, reason: str) -> None:
    if condition:
        raise NotImplementedError(reason)


def integers(given: Host | list[int]) -> tuple[int, ...]:
    """A host input, or the attribute that it was at an earlier opset."""
    return tuple(given if isinstance(given, list) else given.ravel().tolist())


def direct(name: str) -> Callable[..., Array]:
    """A method that is the namespace's function of this name."""

    def method(self: "ArrayApiBackend", *inputs: Array) -> Array:
        return self._function(name)(*inputs)

    return method


def _fold(name: str) -> Callable[..., Array]:
    def method(self: "ArrayApiBackend", inputs: list[Array]) -> Array:
        return functools.reduce(self._function(name), inputs)

    return method


def reduction(kernel: Callable[..., Array]) -> Callable[..., Array]:
    """A method with ONNX's signature, from one that takes `axis` and `keepdims`."""

    def method(
        self: "ArrayApiBackend",
        x: Array,
        axes: Host | list[int] | None = None,
        *,
        keepdims: int = 1,
        noop_with_empty_axes: int = 0,
    ) -> Array:
        named = () if axes is None else integers(axes)
        return kernel(self, x, axis=named if named or noop_with_empty_axes else None, keepdims=bool(keepdims))

    return method


def _extremum(name: str) -> Callable[..., Array]:
    def kernel(self: "ArrayApiBackend", x: Array, **over: Any) -> Array:
        decline_if(x.dtype == self._xp.bool, "the Array API does not order booleans")
        decline_if(0 in x.shape, "the Array API has no extremum of nothing")
        return self._function(name)(x, **over)

    return reduction(kernel)


def _search(name: str) -> Callable[..., Array]:
    def method(
        self: "ArrayApiBackend", x: Array, *, axis: int = 0, keepdims: int = 1, select_last_index: int = 0
    ) -> Array:
        decline_if(select_last_index, "the Array API gives only the first index")
        return self._function(name)(x, axis=axis, keepdims=bool(keepdims))

    return method


class ArrayApiBackend:
    inplace = False
    """The Array API has no `out`."""
    errors: ClassVar[dict[type[Exception], type[Exception]]] = {ArithmeticError: ValueError}

    def __init__(self, device: str | None = None) -> None:
        if not device:
            raise BackendUnavailableError("name the namespace too: array_api@module.name")
        self._xp: Any = importlib.import_module(device)
        if not hasattr(self._xp, "__array_namespace_info__"):
            raise BackendUnavailableError(
                f"{device} is not an Array API namespace of 2023.12 or later. array-api-compat wraps some that are not."
            )
        self._info = self._xp.__array_namespace_info__()
        self.dtypes = list(self._info.dtypes(kind=("bool", "integral", "real floating")))

    def versions(self) -> dict[str, str]:
        library = self._xp.__name__.partition(".")[0]
        return {
            "device": str(self._xp.asarray(0).device),
            library: str(getattr(sys.modules[library], "__version__", "unknown")),
            "array_api": str(getattr(self._xp, "__array_api_version__", "unknown")),
        }

    def from_numpy(self, array: Host) -> Array:
        return self._xp.asarray(array)

    def to_numpy(self, tensor: Array) -> Host:
        if np.__version__.startswith("2.0."):  # Its from_dlpack takes no device, and no read-only array.
            return np.asarray(tensor)
        return np.from_dlpack(self._xp.asarray(tensor), device="cpu")

    def _function(self, name: str) -> Any:
        try:
            return operator.attrgetter(name)(self._xp)
        except AttributeError:
            raise NotImplementedError(f"{self._xp.__name__} has no {name}") from None

    def _dtype(self, name: str) -> Any:
        decline_if(name not in self.dtypes, f"{self._xp.__name__} has no {name}")
        return getattr(self._xp, name)

    def _is_float(self, x: Array) -> bool:
        return bool(self._xp.isdtype(x.dtype, "real floating"))

    def _decline_data(self, test: Callable[..., Any], tensors: list[Array], reason: str) -> None:
        """Decline the call if a test of these tensors' values holds anywhere."""
        decline_if(np.any(test(*map(self.to_numpy, tensors))), reason)

    abs = direct("abs")
    add = direct("add")
    and_ = direct("logical_and")
    bitwise_and = direct("bitwise_and")
    bitwise_not = direct("bitwise_invert")
    bitwise_or = direct("bitwise_or")
    bitwise_xor = direct("bitwise_xor")
    ceil = direct("ceil")
    cos = direct("cos")
    equal = direct("equal")
    exp = direct("exp")
    floor = direct("floor")
    greater = direct("greater")
    greater_or_equal = direct("greater_equal")
    is_nan = direct("isnan")
    less = direct("less")
    less_or_equal = direct("less_equal")
    log = direct("log")
    mat_mul = direct("matmul")
    mul = direct("multiply")
    neg = direct("negative")
    not_ = direct("logical_not")
    or_ = direct("logical_or")
    reciprocal = direct("reciprocal")
    round = direct("round")
    sign = direct("sign")
    sin = direct("sin")
    sqrt = direct("sqrt")
    sub = direct("subtract")
    tan = direct("tan")
    tanh = direct("tanh")
    where = direct("where")
    xor = direct("logical_xor")
    max = _fold("maximum")
    min = _fold("minimum")
    arg_max = _search("argmax")
    arg_min = _search("argmin")
    reduce_max = _extremum("max")
    reduce_min = _extremum("min")

    def div(self, a: Array, b: Array) -> Array:
        decline_if(not self._is_float(a), "the Array API has no integer division that truncates")
        return self._xp.divide(a, b)

    def mod(self, a: Array, b: Array, *, fmod: int = 0) -> Array:
        decline_if(fmod, "the Array API has no fmod")
        return self._xp.remainder(a, b)

    def pow(self, x: Array, y: Array) -> Array:
        decline_if(x.dtype != y.dtype, "the Array API promotes mixed dtypes")
        return self._xp.pow(x, y)

    def clip(self, x: Array, low: Array | None = None, high: Array | None = None) -> Array:
        bounds = [bound for bound in (low, high) if bound is not None]
        decline_if(any(bound.ndim for bound in bounds), "the Array API broadcasts bounds")
        if len(bounds) == 2:
            self._decline_data(np.greater, bounds, "the Array API leaves crossed bounds unspecified")
        return self._xp.clip(x, min=low, max=high)

    def bit_shift(self, x: Array, y: Array, *, direction: str) -> Array:
        decline_if(direction not in ("LEFT", "RIGHT"), "the Array API has a function for each direction")
        self._decline_data(lambda by: by < 0, [y], "the Array API leaves a negative shift unspecified")
        return self._function(f"bitwise_{direction.lower()}_shift")(x, y)

    def is_inf(self, x: Array, *, detect_negative: int = 1, detect_positive: int = 1) -> Array:
        decline_if(not (detect_negative and detect_positive), "the Array API detects both infinities")
        return self._xp.isinf(x)

    @reduction
    def reduce_sum(self, x: Array, **over: Any) -> Array:
        return self._xp.sum(x, dtype=self._accumulator(x), **over)

    @reduction
    def reduce_prod(self, x: Array, **over: Any) -> Array:
        return self._xp.prod(x, dtype=self._accumulator(x), **over)

    @reduction
    def reduce_mean(self, x: Array, **over: Any) -> Array:
        decline_if(not self._is_float(x), "the Array API has no integer mean")
        return self._xp.mean(x, **over)

    @reduction
    def reduce_l2(self, x: Array, **over: Any) -> Array:
        decline_if(not self._is_float(x), "the Array API has no integer norm")
        return self._function("linalg.vector_norm")(x, **over)

    def cum_sum(self, x: Array, axis: Host, *, exclusive: int = 0, reverse: int = 0) -> Array:
        decline_if(exclusive or reverse, "the Array API has no exclusive or reversed sum")
        decline_if(x.ndim == 0, "the Array API leaves the running sum of a scalar unspecified")
        return self._xp.cumulative_sum(x, axis=axis.item(), dtype=self._accumulator(x))

    def _accumulator(self, x: Array) -> Any:
        """The `dtype` that keeps a sum's own: by default, narrow integers are widened."""
        return None if self._is_float(x) else x.dtype

    def cast(self, x: Array, *, to: int, saturate: int = 1, round_mode: str = "up") -> Array:
        return self._xp.astype(x, self._dtype(cast_type(to)))

    def concat(self, inputs: list[Array], *, axis: int) -> Array:
        return self._xp.concat(inputs, axis=axis)

    def expand(self, x: Array, shape: Host) -> Array:
        template = self._xp.broadcast_to(self.from_numpy(np.array(False)), integers(shape))
        return self._xp.broadcast_arrays(x, template)[0]

    def range(self, start: Host, limit: Host, delta: Host, *, stash_type: int = 1) -> Array:
        return self._xp.arange(start.item(), limit.item(), delta.item(), dtype=self._dtype(start.dtype.name))

    def reshape(self, x: Array, shape: Host, *, allowzero: int = 0) -> Array:
        decline_if(not allowzero and 0 in shape, "in the Array API, an extent of 0 copies nothing")
        decline_if((shape < -1).any(), "the Array API leaves extents below -1 unspecified")
        return self._xp.reshape(x, integers(shape))

    def squeeze(self, x: Array, axes: Host | None = None) -> Array:
        if axes is None:
            raise NotImplementedError("the Array API needs the axes")
        return self._xp.squeeze(x, axis=integers(axes))

    def unsqueeze(self, x: Array, axes: Host) -> Array:
        if axes.size == 1:
            return self._xp.expand_dims(x, axis=axes.item())
        decline_if(self._xp.__array_api_version__ < "2025.12", "before 2025.12, the Array API adds one axis at a time")
        return self._xp.expand_dims(x, axis=integers(axes))

    def tile(self, x: Array, repeats: Host) -> Array:
        decline_if(repeats.size != x.ndim, "the Array API pads the shape or the repetitions with ones")
        return self._xp.tile(x, integers(repeats))

    def transpose(self, x: Array, *, perm: list[int] | None = None) -> Array:
        order = tuple(range(x.ndim))[::-1] if perm is None else tuple(perm)
        decline_if(any(axis < 0 for axis in order), "the Array API counts negative axes from the end")
        return self._xp.permute_dims(x, order)

    def trilu(self, x: Array, k: Host | None = None, *, upper: int = 1) -> Array:
        return self._function("triu" if upper else "tril")(x, k=0 if k is None else k.item())

    def gather(self, x: Array, indices: Array, *, axis: int = 0) -> Array:
        decline_if(indices.ndim != 1, "the Array API takes only a list of indices")
        return self._take("take", x, indices, axis)

    def gather_elements(self, x: Array, indices: Array, *, axis: int = 0) -> Array:
        pairs = enumerate(zip(x.shape, indices.shape, strict=False))
        differ = any(ours != theirs and at not in (axis, axis + x.ndim) for at, (ours, theirs) in pairs)
        decline_if(differ, "the Array API broadcasts the other axes")
        return self._take("take_along_axis", x, indices, axis)

    def _take(self, name: str, x: Array, indices: Array, axis: int) -> Array:
        decline_if(x.ndim == 0, "the Array API leaves indexing a scalar unspecified")
        if -x.ndim <= axis < x.ndim:
            extent, reason = x.shape[axis], "the Array API leaves indices out of range unspecified"
            self._decline_data(lambda given: (given < -extent) | (given >= extent), [indices], reason)
        return self._function(name)(x, indices, axis=axis)

    def non_zero(self, x: Array) -> Array:
        decline_if(x.ndim == 0, "the Array API rejects a scalar")
        return self._xp.stack(self._xp.nonzero(x))


class StrictBackend(ArrayApiBackend):
    def __init__(self) -> None:
        super().__init__("array_api_strict")
