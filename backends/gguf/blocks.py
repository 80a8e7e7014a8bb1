"""Reads one field of every block at once. Each result has a row for each block."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..rules import Host

Array: TypeAlias = Any
"""An int32 or float32 array of NumPy, CuPy or torch."""


class Device(NamedTuple):
    """What the array libraries spell differently."""

    upload: Callable[[Host], Array]
    floats: Callable[[Array], Array]
    """Integers as float32."""
    halves: Callable[[Array], Array]
    """The bit patterns of float16 numbers as float32."""
    singles: Callable[[Array], Array]
    """Those of float32 numbers."""


class Blocks:
    def __init__(self, data: Array, device: Device) -> None:
        self._data, self.device = data, device

    def bytes(self, start: int, count: int) -> Array:
        return self._data[:, start : start + count]

    def signed_bytes(self, start: int, count: int) -> Array:
        return (self.bytes(start, count) ^ 128) - 128

    def words(self, start: int, count: int) -> Array:
        """Of 16 bits, little-endian."""
        pairs = self.bytes(start, 2 * count)
        return pairs[:, ::2] | pairs[:, 1::2] << 8

    def double_words(self, start: int, count: int) -> Array:
        """Of 32 bits, of which the highest is the sign."""
        pairs = self.words(start, 2 * count)
        return pairs[:, ::2] | pairs[:, 1::2] << 16

    def half(self, start: int) -> Array:
        return self.device.halves(self.words(start, 1))

    def codes(self, start: int, count: int, bits: int, run: int = 1) -> Array:
        """`count` codes. Each `run` of bytes gives its lowest `bits` bits first, then the next, and so on."""
        size = count * bits // 8
        runs = self.bytes(start, size).reshape(len(self._data), size // run, 1, run)
        return flat(runs >> self.constant(range(0, 8, bits))[:, None] & 2**bits - 1)

    def fields(self, words: Array, count: int, bits: int) -> Array:
        """The lowest `count` fields of each word, lowest first."""
        return flat(words[:, :, None] >> self.constant(range(0, count * bits, bits)) & 2**bits - 1)

    def constant(self, integers: ArrayLike) -> Array:
        return self.device.upload(np.array(integers, np.int32))

    def look_up(self, table: Host, indices: Array) -> Array:
        """The entries, or the rows one after another."""
        return flat(self.device.upload(table)[indices])

    def scaled(self, scales: Array, *integers: Array) -> Array:
        """`scales` times each of `integers` in turn. Each factor is as long as the last, or finer."""
        for factor in integers:
            scales = flat(scales[:, :, None] * grouped(self.device.floats(factor), scales.shape[1]))
        return scales


def flat(array: Array) -> Array:
    return array.reshape(array.shape[0], math.prod(array.shape[1:]))


def grouped(array: Array, groups: int) -> Array:
    return array.reshape(array.shape[0], groups, array.shape[1] // groups)
