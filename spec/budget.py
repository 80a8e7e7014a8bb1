"""The limits on what one evaluation of an expression may cost, and the account of what it has spent."""

import math
import time
import weakref
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from .dtypes import Array
from .errors import SpecError

MAX_ITEMS = 5_000_000
"""List items that one evaluation may build or visit."""
MAX_BITS = 4096
MAX_SECONDS = 10
MAX_ARRAY_ELEMENTS = 1 << 24
"""Of an array that an expression makes."""
MAX_BUILT_ELEMENTS = 1 << 28
"""The same in the built-in specs, and for a call whose own tensors are larger."""
MAX_BYTES = 1 << 30
"""Of all that is alive at once: temporaries, lists, `let` names and draws."""

LISTS = (list, tuple)
_NESTED = (list, tuple, dict, np.ndarray)
_ITEM_BYTES = 40
"""Of a number in a list."""
_RECOUNT_BYTES = 1 << 23
"""What is alive is counted again each time this much has been made."""


class TooCostlyError(Exception):
    """An expression went past a limit."""


class LimitError(SpecError):
    """A TooCostlyError, with the place of the expression."""


def check_elements(shape: Iterable[int], limit: int = MAX_BUILT_ELEMENTS) -> None:
    """An empty axis counts as one, since a reduction can remove it."""
    elements = 1
    for extent in shape:
        elements *= int(extent) if extent > 0 else 1
        if elements > limit:
            raise TooCostlyError(f"it makes an array of more than {limit:,} elements")


def check_broadcast(*operands: Any) -> None:
    sizes = [getattr(operand, "size", 1) for operand in operands]
    if math.prod(sizes) > MAX_BUILT_ELEMENTS:
        shape = np.broadcast_shapes(*map(np.shape, operands))
        if math.prod(shape) > max(sizes):
            check_elements(shape)


def check_bits(bits: int) -> None:
    if bits > MAX_BITS:
        raise TooCostlyError(f"it makes an integer of more than {MAX_BITS:,} bits")


def is_flat(items: Iterable[Any]) -> bool:
    """Whether no item is a list or an array."""
    return not any(issubclass(kind, _NESTED) for kind in set(map(type, items)))


class Budget:
    """What is left to one evaluation."""

    def __init__(self, env: Mapping[str, Any]) -> None:
        self.env = env
        self.started = time.monotonic()
        self._items = MAX_ITEMS
        self._uncounted = 0
        self._arrays: dict[int, weakref.ref[Array]] = {}

    @cached_property
    def _largest(self) -> int:
        """The elements of the largest tensor of the call. Only a named shape or `--huge` takes it past the limit."""
        return max((part.size for part in _contents(self.env.values()) if isinstance(part, np.ndarray)), default=0)

    def check_shape(self, shape: Iterable[int]) -> None:
        shape = list(shape)
        try:
            check_elements(shape, MAX_ARRAY_ELEMENTS)
        except TooCostlyError:
            check_elements(shape, max(MAX_ARRAY_ELEMENTS, self._largest))

    def check_time(self) -> None:
        if time.monotonic() - self.started > MAX_SECONDS and self._largest <= MAX_ARRAY_ELEMENTS:
            raise TooCostlyError(f"it takes more than {MAX_SECONDS} seconds")

    def spend(self, items: int) -> None:
        self._items -= items
        if self._items < 0:
            raise TooCostlyError(f"it builds or visits more than {MAX_ITEMS:,} items")
        self._grow(items * _ITEM_BYTES)

    def made(self, value: Any) -> Any:
        """Take account of the result of one step, and return it."""
        if type(value) is int:
            if (bits := value.bit_length()) > 64:
                check_bits(bits)
                self.spend(bits // 256)
        elif isinstance(value, np.ndarray):
            check_numeric(value)
            if not value.size:
                self.check_shape(value.shape)
            owner = _owner(value)
            self._arrays[id(owner)] = weakref.ref(owner)
            self.spend(4)
            self._grow(value.nbytes if value is owner else min(value.nbytes, owner.nbytes))
        self.check_time()
        return value

    def check_memory(self, more: int = 0) -> None:
        """Refuse if what is alive leaves no room for so many `more` bytes."""
        self._uncounted = 0
        alive = {key: array for key, reference in self._arrays.items() if (array := reference()) is not None}
        self._arrays = {key: self._arrays[key] for key in alive}
        for part in _contents(self.env.values()):
            if isinstance(part, np.ndarray):
                alive[id(_owner(part))] = _owner(part)
            else:
                more += len(part) * _ITEM_BYTES
        if more + sum(array.nbytes for array in alive.values()) > MAX_BYTES and self._largest <= MAX_ARRAY_ELEMENTS:
            raise TooCostlyError(f"it holds more than {MAX_BYTES >> 20:,} MiB at once")

    def _grow(self, size: int) -> None:
        self._uncounted += size
        if self._uncounted > _RECOUNT_BYTES:
            self.check_memory()


def check_numeric(array: Array) -> None:
    if array.dtype.kind in "OU":
        raise TypeError("an array holds only numbers of up to 64 bits")


def _owner(array: Array) -> Array:
    """The array whose memory a view keeps alive."""
    while isinstance(array.base, np.ndarray):
        array = array.base
    return array


def _contents(values: Iterable[Any]) -> Iterator[Any]:
    """Each array, list and dict in `values`, at any depth, once."""
    pending, seen = list(values), set()
    while pending:
        value = pending.pop()
        if isinstance(value, _NESTED) and id(value) not in seen:
            seen.add(id(value))
            yield value
            if isinstance(value, dict):
                pending += value.values()
            elif isinstance(value, LISTS) and not is_flat(value):
                pending += value
