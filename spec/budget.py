"""The limit on what one evaluation of an expression may cost."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

MAX_ITEMS = 4_000_000
"""List items that one evaluation may build or visit."""
MAX_BITS = 4096
MAX_SECONDS = 10
MAX_ELEMENTS = 1 << 24
"""Of an array that an expression makes larger than its operands."""

_SEQUENCES = (list, tuple, str)


class TooCostlyError(Exception):
    """An expression went past a limit."""


def check_elements(shape: Iterable[int]) -> None:
    if math.prod(int(extent) or 1 for extent in shape) > MAX_ELEMENTS:
        raise TooCostlyError(f"it makes an array of more than {MAX_ELEMENTS:,} elements")


def check_broadcast(*operands: Any) -> None:
    sizes = [getattr(operand, "size", 1) for operand in operands]
    if math.prod(sizes) > MAX_ELEMENTS:
        shape = np.broadcast_shapes(*map(np.shape, operands))
        if math.prod(shape) > max(sizes):
            check_elements(shape)


def add(left: Any, right: Any) -> Any:
    """Shapes and lists join, whichever comes first."""
    return [*left, *right] if type(left) in (list, tuple) else left + right


class Budget:
    """Compiled expressions call these methods in place of the operations that can grow without bound."""

    _items = MAX_ITEMS
    _deadline = 0.0

    def each(self, items: Any) -> Iterator[Any]:
        self._deadline = self._deadline or time.monotonic() + MAX_SECONDS
        for item in items:
            self._spend(1 + getattr(item, "size", 0) // 256)
            if time.monotonic() > self._deadline:
                raise TooCostlyError(f"it takes more than {MAX_SECONDS} seconds")
            yield item

    def whole(self, items: Any) -> Any:
        if not hasattr(items, "__len__"):
            items = list(items)
        self._spend(len(items))
        return items

    def range(self, *bounds: int) -> list[int]:
        return list(self.whole(range(*bounds)))

    def add(self, left: Any, right: Any) -> Any:
        if isinstance(left, _SEQUENCES):
            self._spend(len(left) + len(right))
        return add(left, self.beside(left, right))

    def mul(self, left: Any, right: Any) -> Any:
        if type(left) is int and type(right) is int:
            _check_bits(left.bit_length() + right.bit_length())
        elif isinstance(left, _SEQUENCES) and not isinstance(right, np.ndarray):
            self._spend(len(left) * max(int(right), 0))
        elif isinstance(right, _SEQUENCES) and not isinstance(left, np.ndarray):
            self._spend(len(right) * max(int(left), 0))
        return left * self.beside(left, right)

    def pow(self, left: Any, right: Any) -> Any:
        if type(left) is int and type(right) is int:
            _check_bits((abs(left).bit_length() - 1) * right)
        return left ** self.beside(left, right)

    def mod(self, left: Any, right: Any) -> Any:
        if isinstance(left, str):
            raise TypeError("% does not format text")
        return left % self.beside(left, right)

    @staticmethod
    def beside(left: Any, right: Any) -> Any:
        """Return `right`, once it is known not to broadcast with `left` into a huge array."""
        if type(left) is np.ndarray and type(right) is np.ndarray:
            check_broadcast(left, right)
        return right

    @staticmethod
    def scalar(operand: Any) -> Any:
        if type(operand) is np.ndarray and operand.size > 1:
            raise TypeError("a chain of comparisons takes no arrays; join two comparisons with &")
        return operand

    def _spend(self, items: int) -> None:
        self._items -= items
        if self._items < 0:
            raise TooCostlyError(f"it builds or visits more than {MAX_ITEMS:,} items")


def _check_bits(bits: int) -> None:
    if bits > MAX_BITS:
        raise TooCostlyError(f"it makes an integer of more than {MAX_BITS} bits")
