"""The functions and constants that any expression may use. docs/specs.md lists them."""

import builtins
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from .budget import check_broadcast, check_elements
from .dtypes import DTYPES, GROUPS, TYPE_NAMES, Array, DType, converted, dtype_of, dtypes
from .recurrences import recurrence_errors
from .sampling import SAMPLING_FUNCTIONS
from .subscripts import SUBSCRIPT_FUNCTIONS
from .windows import WINDOW_FUNCTIONS

_ARRAYS = (np.ndarray, np.generic, bool)


def _reducing(on_items: Callable[..., Any], on_array: np.ufunc) -> Callable[..., Any]:
    """One function for lists and arrays; only an array takes `axis` and `keepdims`."""

    def reduce(first: Any, *others: Any, **options: Any) -> Any:
        if others or not isinstance(first, _ARRAYS):
            return on_items(first, *others, **options)
        if not options:
            return on_array.reduce(first, None).item()
        if isinstance(options.get("axis"), list):
            options["axis"] = tuple(options["axis"])
        if not options.keys() <= {"axis", "keepdims", "initial"}:
            raise TypeError("an array is reduced with axis, keepdims and initial only")
        result = on_array.reduce(first, **{"axis": None, **options})
        return result if options.keys() - {"initial"} else result.item()

    return reduce


def _elementwise(function: Callable[..., Any], arity: int) -> Callable[..., Any]:
    """A NumPy function without its `out` argument."""

    def apply(*operands: Any) -> Any:
        if len(operands) != arity:
            raise TypeError(f"{function.__name__} takes {arity} arguments")
        if arity > 1:
            check_broadcast(*operands)
        return function(*operands)

    return apply


def add(left: Any, right: Any) -> Any:
    """Shapes and lists join, whichever comes first."""
    return [*left, *right] if type(left) in (list, tuple) else left + right


def _sum(items: Iterable[Any]) -> Any:
    return builtins.sum(items)


def _prod(items: Iterable[Any]) -> Any:
    product = 1
    for item in items:
        product *= item + 0
        if isinstance(product, int) and product.bit_length() > 4096:
            raise OverflowError("the product is too large")
    return product


def broadcast(*shapes: Sequence[int]) -> list[int] | None:
    """The shape that all of `shapes` broadcast to, or None if they do not."""
    result: list[int] = []
    for shape in shapes:
        if len(shape) > len(result):
            result, shape = list(shape), result
        for axis, extent in enumerate(shape, len(result) - len(shape)):
            if result[axis] == 1:
                result[axis] = extent
            elif extent not in (1, result[axis]):
                return None
    return result


def insert(items: Sequence[Any], index: int, item: Any) -> list[Any]:
    """`items` with `item` added so that it stands at `index`."""
    index %= len(items) + 1
    return [*items[:index], item, *items[index:]]


def replace(items: Sequence[Any], index: int | list[int], item: Any) -> list[Any]:
    """`items` with `item` at `index`; for a list of indices, `item` lists one for each."""
    result = list(items)
    for position, new in zip(index, item, strict=True) if isinstance(index, list) else ((index, item),):
        result[position] = new
    return result


def without(items: Sequence[Any], *indices: int) -> list[Any]:
    dropped = {index % len(items) for index in indices}
    return [item for index, item in enumerate(items) if index not in dropped]


def wrap(value: int, dtype: str) -> int:
    """An integer as `dtype` holds it after overflow."""
    low, high = DTYPES[dtype].low, DTYPES[dtype].high
    return int((value - low) % (high - low + 1) + low)


def full(shape: Sequence[int], value: Any) -> Array:
    """`value`, which may be an array, broadcast to `shape`."""
    check_elements(shape)
    return np.full(shape, value)


def coordinates(shape: Sequence[int], axis: int) -> Array:
    """Each element's index along `axis`."""
    check_elements(shape)
    return np.broadcast_to(np.indices(shape, sparse=True)[axis], shape)


def magnitude(x: Array) -> Array:
    """The absolute values in float64, with zero for NaN and the infinities."""
    wide = np.abs(np.asarray(x, np.float64))
    finite = np.isfinite(wide)
    return np.asarray(wide) if np.count_nonzero(finite) == wide.size else np.where(finite, wide, 0.0)


def integral(*arrays: Array | None) -> bool:
    """Whether every element of every array that is given is a whole number."""
    return not any(x is not None and np.count_nonzero(np.floor(x) != x) for x in arrays)


def distinct(items: Any, axis: int | None = None) -> bool:
    """Whether no two items are equal: of a list, of a whole array, or along one axis of it."""
    if not isinstance(items, np.ndarray):
        items = list(items)
        return len(set(items)) == len(items)
    ordered = np.moveaxis(np.sort(items, axis), axis or 0, 0)
    return not (ordered[1:] == ordered[:-1]).any()


def stack(arrays: Sequence[Array], axis: int) -> Array:
    check_elements([len(arrays), *np.shape(arrays[0])])
    return np.stack(arrays, axis)


def softmax_error(scores: Array, errors: Array, rounding: float, noise: float) -> Array:
    """How far each probability along the last axis can be off, if each score is off by up to its error.

    The softmax itself rounds each step to the epsilon `rounding`, and has the relative error `noise` besides.
    A score of -inf has no probability, whatever its error.
    """
    check_broadcast(scores, errors)

    def peak(x: Array) -> Array:
        return np.asarray(x.max(-1, keepdims=True, initial=DTYPES["float64"].low))

    def powers(x: Array) -> tuple[Array, Array]:
        result = np.exp(np.minimum(x, 600))
        return result, np.maximum(result.sum(-1, keepdims=True), 1)

    scores = scores - peak(scores)
    errors = np.where(scores == -np.inf, 0.0, errors - 2 / 3 * rounding * scores)
    lows = scores - errors
    origin = peak(lows)
    exact, total = powers(scores)
    (low, low_total), (high, high_total) = powers(lows - origin), powers(scores + errors - origin)
    probability, most = exact / total, high / (high + (low_total - low))
    gain = np.maximum(most - probability, 0)
    loss = np.minimum(probability - low / high_total, gain.sum(-1, keepdims=True) - gain)  # The others gain it.
    return np.asarray(np.maximum(gain, loss) + (2 * rounding + noise) * most)


def _float(name: str) -> DType:
    if not DTYPES[name].is_float:
        raise ValueError(f"{name} is no float")
    return DTYPES[name]


_TYPE_CODES = {name: code for code, name in TYPE_NAMES.items()}
_UNARY = "ceil exp floor isfinite isinf isnan log rint sign signbit sqrt trunc"

FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{f.__name__: f for f in (abs, len, int, float, sorted, reversed, zip, enumerate, list)},
    **{f.__name__: f for f in (broadcast, insert, replace, without, wrap, full, coordinates, stack)},
    **{f.__name__: f for f in (magnitude, integral, distinct)},
    **{name: _elementwise(getattr(np, name), 1) for name in _UNARY.split()},
    **WINDOW_FUNCTIONS,
    **SAMPLING_FUNCTIONS,
    "recurrence_errors": recurrence_errors,
    **SUBSCRIPT_FUNCTIONS,
    "softmax_error": softmax_error,
    "maximum": _elementwise(np.maximum, 2),
    "minimum": _elementwise(np.minimum, 2),
    "where": _elementwise(np.where, 3),
    "min": _reducing(min, np.minimum),
    "max": _reducing(max, np.maximum),
    "sum": _reducing(_sum, np.add),
    "prod": _reducing(_prod, np.multiply),
    "any": _reducing(any, np.logical_or),
    "all": _reducing(all, np.logical_and),
    "same": lambda items: len({tuple(i) if isinstance(i, list) else i for i in items}) <= 1,
    "clamp": lambda value, low, high: max(low, min(value, high)),
    "ceil_div": lambda a, b: -(-a // b),
    "cast": lambda x, dtype: converted(np.asarray(x), DTYPES[dtype].numpy),
    "reshape": lambda x, shape: np.asarray(x).reshape(shape),
    "along": lambda x, axis: np.moveaxis(x, axis, 0),
    "dtypes": dtypes,
    "type_code": _TYPE_CODES.get,
    "type_name": TYPE_NAMES.get,
    "lowest": lambda dtype: DTYPES[dtype].low,
    "highest": lambda dtype: DTYPES[dtype].high,
    "bits": lambda dtype: DTYPES[dtype].bits,
    "epsilon": lambda dtype: _float(dtype).eps,
    "tiny": lambda dtype: _float(dtype).tiny,
}

CONSTANTS: dict[str, Any] = {
    "inf": math.inf,
    "nan": math.nan,
    "INT32_MIN": -(2**31),
    "INT32_MAX": 2**31 - 1,
    "INT64_MIN": -(2**63),
    "INT64_MAX": 2**63 - 1,
    "FLOATS": GROUPS["float"],
    "SIGNED": GROUPS["signed"],
    "UNSIGNED": GROUPS["unsigned"],
}

ATTRIBUTES: dict[str, Callable[[Array], Any] | None] = {
    "shape": None,
    "ndim": None,
    "size": None,
    "dtype": lambda x: dtype_of(x).name,
    "value": lambda x: x.item(),
    "values": lambda x: x.ravel().tolist(),
}
"""What may follow a dot; None where it is the array's own attribute."""

DRAWS = frozenset(
    {"one_of", "flag", "maybe", "integer", "extent", "extents", "count", "axis", "axes", "permutation"}
    | {
        "broadcastable",
        "regrouped",
        "data",
        "integers",
        "unique_integers",
        "own_dtype",
        "pick_dtype",
        "spend",
        "near_boundaries",
    }
)
"""Functions that make a choice. The generator supplies them, where valid calls are drawn."""

BOUNDS = frozenset({"ulp", "sum_factor", "sum_bound"})
"""Functions of an output's dtype. The oracle supplies them, where accuracy is stated."""
