"""The steps of a user's expression. Each works out what it would cost, and refuses before it allocates."""

import operator
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import Any

import numpy as np

from .budget import LISTS, Budget, check_bits, check_numeric, is_flat
from .dtypes import Array
from .functions import BOUNDS, DRAWS, add
from .subscripts import SUBSCRIPT_FUNCTIONS
from .windows import window_cost, window_counts

_SEQUENCES = (list, tuple, str)
_NUMPY = (np.ndarray, np.generic)
_PLAIN = {int, float, bool, type(None)}

# A function that is in none of these sets makes an array of each list that it is given.
_FREE = {"len", "one_of", "maybe", "dtypes", "pick_dtype", "recurrence_errors"}
_REARRANGING = {"list", "zip", "enumerate", "reversed", "insert", "replace", "without", *SUBSCRIPT_FUNCTIONS}
_REDUCING = {"min", "max", "sum", "prod", "any", "all", "distinct"}
"""They take an array whole, or combine the items of a list."""
_ON_LISTS = {"sorted", "same", "broadcast", "sliding"}
"""They combine the items of their arguments, of arrays too."""
_BROADCASTING = {"maximum", "minimum", "where", "clamp", "ceil_div", *BOUNDS}
_COUNTING = {"extents", "axis", "axes", "permutation"}
"""They make a list as long as a number that they are given."""
_SHAPED: dict[str, Callable[..., Any]] = {
    "full": lambda shape, value: shape,
    "coordinates": lambda shape, axis: shape,
    "window_sizes": lambda slides, padded=False: window_counts(slides),
    "window_items": lambda x, slides, fill: [*x.shape[: -len(slides)], window_cost(slides)],
    "windowed": lambda x, slides, fill: [*x.shape[: -len(slides)], window_cost(slides)],
}
"""The shape of the array that each makes."""


class Guard(Budget):
    """Compiled expressions call these methods in place of Python's own operations."""

    def each(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.spend(1)
            self.check_time()
            yield item

    def whole(self, items: Any) -> Any:
        if not hasattr(items, "__len__"):
            items = list(items)
        self.spend(len(items) * (4 if getattr(items, "ndim", 0) > 1 else 1))  # A row takes more memory than a number.
        return items

    def range(self, *bounds: int) -> list[int]:
        numbers = range(*bounds)
        length = max(0, -((numbers.start - numbers.stop) // numbers.step))
        self.spend(length * (1 + max(numbers.start.bit_length(), numbers.stop.bit_length()) // 256))
        return list(numbers)

    def values(self, array: Array) -> Any:
        self.spend(array.size)
        return array.ravel().tolist()

    def binary(self, function: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
        """Arithmetic or a comparison."""
        if type(left) is int is type(right):
            if function is operator.pow:
                check_bits((abs(left).bit_length() - 1) * right)
        elif function is add and isinstance(left, _SEQUENCES):
            self.whole(left)
            right = self.whole(right)
        elif function is operator.mul and _repeats(left, right):
            self.spend(len(left) * max(int(right), 0))
        elif function is operator.mul and _repeats(right, left):
            self.spend(len(right) * max(int(left), 0))
        elif function is operator.mod and isinstance(left, str):
            raise TypeError("% does not format text")
        elif isinstance(left, _NUMPY) or isinstance(right, _NUMPY):
            self._check_broadcast(left, right)
        elif isinstance(left, LISTS) and isinstance(right, LISTS):
            self._check_combined(left, right)
            left, right = _as_lists(left), _as_lists(right)
        return self.made(function(left, right))

    def within(self, item: Any, items: Any) -> bool:
        if isinstance(items, np.ndarray):
            self._check_broadcast(item, items)
        elif isinstance(item, (*LISTS, *_NUMPY)) or (isinstance(items, LISTS) and not is_flat(items)):
            items, item = map(_as_lists, self._combined(items, item)), _as_lists(item)
        self.check_time()
        return item in items

    def scalar(self, operand: Any) -> Any:
        """An operand in a chain of comparisons."""
        if any(isinstance(part, np.ndarray) and part.size > 1 for part in self._parts(operand)):
            raise TypeError("a chain of comparisons takes no arrays; join two comparisons with &")
        return operand

    def index(self, value: Any, key: Any) -> Any:
        if not isinstance(value, _NUMPY):
            return self.whole(value[key]) if isinstance(key, slice) else value[key]
        shapes: list[tuple[int, ...]] = []
        others: list[Any] = []
        for part in key if isinstance(key, tuple) else (key,):
            if isinstance(part, (*LISTS, np.ndarray)):
                indices = self.array(part)
                is_mask = indices.dtype == bool
                shapes.append((int(np.count_nonzero(indices)),) if is_mask else indices.shape)
                others += [slice(1)] * (indices.ndim if is_mask else 1)
            else:
                others.append(part)
        if shapes:
            self.check_shape([*_outer(*shapes), *np.asarray(value)[tuple(others)].shape])
        return self.made(np.asarray(value)[key])

    def call(self, name: str, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        """A function, a draw or a bound."""
        given = [*arguments, *options.values()]
        if name in _REARRANGING or name in _ON_LISTS:
            for value in given:
                if isinstance(value, _SEQUENCES) or (isinstance(value, np.ndarray) and value.ndim):
                    self.whole(value)
        if name in _REDUCING or name in _ON_LISTS:
            if len(arguments) == 1 and name != "broadcast" and isinstance(arguments[0], (*LISTS, Iterator)):
                arguments = (self._combined(arguments[0]),)
            else:
                self._check_combined(*given)
        elif name in _BROADCASTING:
            self._check_broadcast(*given)
        elif name in _COUNTING:
            self.spend(sum(abs(int(value)) for value in given if isinstance(value, int | np.integer)))
        elif name == "integers":
            self._check_broadcast(*given[2:])
        elif name not in _FREE and name not in _REARRANGING:
            for value in given[1:] if name in DRAWS else given:  # A draw's first argument is its site.
                self._check_convertible(value)
        if name in _SHAPED:
            self.check_shape(_SHAPED[name](*arguments, **options))
        if name in ("full", "where", "windowed") and any(isinstance(value, str) for value in given):
            raise TypeError("an array holds no text")
        return self.made(function(*arguments, **options))

    def operate(self, operate: Callable[..., Any], op: str, /, *inputs: Any, **attrs: Any) -> Any:
        self._check_combined(*attrs.values())
        results = operate(op, self, *inputs, **attrs)
        for part in self._parts(results):
            self.made(part)
        return results

    def result(self, value: Any) -> Any:
        """The value of the whole expression, which the engine may turn into an array and set against `r`."""
        if isinstance(value, Iterator):
            value = list(value)
        if isinstance(value, LISTS):
            self.check_shape([self.elements(value)])
        if "r" in self.env:
            for part in value if isinstance(value, LISTS) else [value]:
                self._check_broadcast(part, self.env["r"])
        return value

    def array(self, value: Any) -> Array:
        """`value` as an array, once it is known to make no huge one."""
        self._check_convertible(value)
        array = np.asarray(value)
        check_numeric(array)
        return array

    def elements(self, value: Any) -> int:
        """How many numbers `value` holds, counting each as often as it occurs."""
        return sum(part.size if isinstance(part, np.ndarray) else len(part) for part in self._parts(value))

    def _parts(self, value: Any) -> Iterator[Any]:
        """The arrays in `value` and its innermost lists, each as often as it occurs."""
        if isinstance(value, np.ndarray):
            yield value
        elif isinstance(value, LISTS):
            if is_flat(value):
                yield value
                return
            self.check_time()
            self.spend(len(value) + sum(len(item) for item in value if isinstance(item, LISTS)))
            for item in value:
                yield from self._parts(item if isinstance(item, (*LISTS, np.ndarray)) else [item])

    def _check_convertible(self, value: Any) -> None:
        if isinstance(value, LISTS):
            elements = 0
            for part in self._parts(value):
                if isinstance(part, LISTS) and str in map(type, part):
                    raise TypeError("an array holds no text")
                elements += part.size if isinstance(part, np.ndarray) else len(part)
                self.check_shape([elements])

    def _check_broadcast(self, *operands: Any) -> None:
        shapes = {self.array(value).shape for value in operands if isinstance(value, (*LISTS, np.ndarray))}
        if len(shapes) > 1:
            self.check_shape(np.broadcast_shapes(*shapes))

    def _check_combined(self, *operands: Any) -> None:
        for _ in self._combined(operands):
            pass

    def _combined(self, items: Iterable[Any], other: Any = None) -> Iterable[Any]:
        """`items`, for a step that may add or compare any two arrays that are in them or in `other`."""
        if other is None and isinstance(items, LISTS) and is_flat(items):
            return items
        return self._checked(items, _outer(*self._shapes(other)))

    def _checked(self, items: Iterable[Any], shape: list[int]) -> Iterator[Any]:
        for item in items:
            if type(item) not in _PLAIN:
                self.check_time()
                if shapes := self._shapes(item):
                    shape = _outer(shape, *shapes)
                    self.check_shape(shape)
            yield item

    def _shapes(self, value: Any) -> set[tuple[int, ...]]:
        return {part.shape for part in self._parts(value) if isinstance(part, np.ndarray) and part.ndim}


def _as_lists(value: Any) -> Any:
    """A tensor's shape is a tuple, and equals the list of its extents."""
    return list(value) if isinstance(value, tuple) else value


def _repeats(items: Any, times: Any) -> bool:
    return isinstance(items, _SEQUENCES) and isinstance(times, int | np.integer)


def _outer(*shapes: Iterable[int]) -> list[int]:
    """The greatest extent along each axis, counted from the last: no broadcast of these shapes is larger."""
    return [max(extents) for extents in zip_longest(*[list(shape)[::-1] for shape in shapes], fillvalue=1)][::-1]
