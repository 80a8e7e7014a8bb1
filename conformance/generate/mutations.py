"""Ways to change one thing in a valid call. The spec's clauses then say what the changed call must do."""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...spec.dtypes import DTYPES, GROUPS, Array, dtype_of
from ...spec.expressions import Env, NoCaseError
from ...spec.model import CHOSEN_OUTPUTS, Attribute, Input, Spec
from ..case.case import each
from .choices import Label, Role, Source

Change = Callable[[Any, Env, Source], Any]
"""From a value, the whole call and a source of choices to another value."""
_AXES = (0, 1, 2, 3, -1)
_LONGEST_LIST = 1 << 18
_MAX_ELEMENTS = 1 << 20


class Mutation(NamedTuple):
    name: str
    """The input or attribute that it changes; empty for every input at once."""
    change: Change | None
    """None to draw the value again."""


def mutations(spec: Spec) -> list[Mutation]:
    found = [Mutation(attr.name, change) for attr in spec.attrs for change in _of_attribute(attr, spec)]
    for item in spec.inputs:
        found += [Mutation(item.name, change) for change in _of_input(item, spec)]
    if len(spec.inputs) > 1:
        found += [Mutation("", partial(_every_item, change)) for change in _RANKS]
    return found


def _of_attribute(attr: Attribute, spec: Spec) -> Iterator[Change | None]:
    yield None
    if not attr.required:
        yield lambda value, env, source: attr.default
    if spec.chooses_outputs and attr.name == CHOSEN_OUTPUTS:
        return
    if attr.type == "ints":
        yield _plain(lambda v: [*v[1:], v[0]])
    if attr.type == "int":
        yield from _numbers(spec)
    elif attr.type == "float":
        yield from map(_plain, (lambda v: 0.0, lambda v: -v, lambda v: v * 1.001, lambda v: v + 1))
    elif attr.type == "string":
        yield from map(_plain, (str.swapcase, lambda v: "", lambda v: v + "X", lambda v: v[::-1], lambda v: v[:-1]))
    elif attr.type == "tensor":
        yield from _RANKS
    else:
        yield from map(_plain, (lambda v: v[:-1], lambda v: v + v[-1:], lambda v: []))
        if attr.type == "ints":
            yield from (partial(_in_list, change) for change in _elements(spec))
        if attr.type == "strings":
            yield _plain(lambda v: [*v[:-1], v[-1] + "X"])


def _of_input(item: Input, spec: Spec) -> Iterator[Change | None]:
    changes: list[Change] = []
    if (item.drawn_whole or item.within) and (item.host or item.follows != "T" or "float32" not in item.dtypes):
        changes += [partial(_in_array, change) for change in _elements(spec)]
    changes += [*_RANKS, *(_plain(partial(_cast, dtype=name)) for name in GROUPS["any"])]
    changes += [_plain(partial(_resized, axis=axis, extent=extent)) for axis in _AXES for extent in _EXTENTS]
    if item.drawn_whole:
        yield None
    if item.optional:
        yield lambda value, env, source: None
    if item.variadic:
        yield lambda value, env, source: []
        yield from (partial(_every_item, change) for change in _RANKS)
        changes = [partial(_one_item, change) for change in changes]
    yield from changes


def _plain(function: Callable[[Any], Any]) -> Change:
    return lambda value, env, source: function(value)


def _numbers(spec: Spec) -> Iterator[Change]:
    """Neighbours of an integer, the limits of integer types, and the edges of the first input's shape."""
    yield from map(_plain, (lambda v: v + 1, lambda v: v - 1))
    if spec.inputs:
        measures: list[Callable[[Array], int]] = [np.ndim, *(partial(_measure, axis=axis) for axis in _AXES)]
        for (sign, step), measure in itertools.product(((1, 0), (-1, -1), (1, 1), (1, -1), (-1, 0)), measures):
            yield partial(_edge, spec.inputs[0].name, measure, sign, step)
    yield from map(_plain, (lambda v: -v, lambda v: 2 * v, lambda v: v + 2**32))
    for constant in (0, 1, -1, 2, 2**31 - 1, 2**31, -(2**31), -(2**31) - 1, 2**63 - 1, -(2**63)):
        yield _plain(partial(lambda constant, value: constant, constant))


def _measure(array: Array, axis: int) -> int:
    """An extent, or a scalar's own value."""
    return int(array.shape[axis] if array.ndim or axis else array.item())


def _edge(name: str, measure: Callable[[Array], int], sign: int, step: int, _: Any, env: Env, __: Source) -> int:
    return sign * measure(each(env[name])[0]) + step


def _elements(spec: Spec) -> Iterator[Change]:
    """Changes to a list of integers."""
    yield _plain(lambda v: [*v[1:], v[0]])
    yield _plain(lambda v: [*v[:-1], v[-1] - 1])
    yield _plain(lambda v: [*v[:-1], v[0]])
    yield _plain(lambda v: [*v[:-1], v[0] + (1 if v[0] < 0 else -1) * len(v)])
    yield _plain(lambda v: [-1, *v[1:-1], v[-1] + v[0] + 1] if len(v) > 1 else [])
    yield _plain(lambda v: [v[-1] + v[0] + 1, *v[1:-1], -1] if len(v) > 1 else [])
    yield _plain(lambda v: [-1, *v[1:-1], -1][: len(v)])
    yield from (partial(_one_item, change) for change in _numbers(spec))


def _one_item(change: Change, items: list[Any], env: Env, source: Source) -> list[Any]:
    index = (len(items) - 1, 0, len(items) // 2)[source.pick(Label(Role.MUTATION_PLACE), 3)]
    return [*items[:index], change(items[index], env, source), *items[index + 1 :]]


def _every_item(change: Change, value: Any, env: Env, source: Source) -> Any:
    return [change(item, env, source) for item in value] if type(value) is list else change(value, env, source)


def _in_list(change: Change, items: list[int], env: Env, source: Source) -> Any:
    return change(list(items), env, source)


def _in_array(change: Change, array: Array, env: Env, source: Source) -> Array:
    if dtype_of(array).is_float or array.size > _LONGEST_LIST:
        raise NoCaseError
    low, high = dtype_of(array).low, dtype_of(array).high
    items = change(array.ravel().tolist(), env, source)
    if len(items) != array.size or not low <= min(items) <= max(items) <= high:
        raise NoCaseError
    return np.array(items, array.dtype).reshape(array.shape)


def _cast(array: Array, dtype: str) -> Array:
    if dtype_of(array).is_float and not DTYPES[dtype].is_float:
        # An out-of-range cast differs between machines, and cases must not.
        array = np.asarray(np.abs(np.nan_to_num(array.astype(np.float64))) % 128)
    return array.astype(DTYPES[dtype].numpy)


def _reshaped(array: Array, shape: tuple[int, ...]) -> Array:
    size = math.prod(shape)
    if math.prod(filter(None, shape)) > max(_MAX_ELEMENTS, 2 * array.size):
        raise NoCaseError
    return array.ravel()[:size].reshape(shape) if size <= array.size else np.resize(array, shape)


def _resized(array: Array, axis: int, extent: Callable[[int], int]) -> Array:
    shape = list(array.shape)
    shape[axis] = extent(shape[axis])
    return _reshaped(array, tuple(shape))


_EXTENTS = (lambda n: n + 1, lambda n: n - 1, lambda n: 0, lambda n: 1)
_RANKS = [
    _plain(lambda a: a[None]),
    _plain(lambda a: a[..., None]),
    _plain(lambda a: _reshaped(a, (*a.shape, 2))),
    _plain(lambda a: _reshaped(a, a.shape[1:])),
    _plain(lambda a: _reshaped(a, a.shape[:-1])),
    _plain(lambda a: _reshaped(a, ())),
    _plain(lambda a: a.reshape(a.size)),
]
