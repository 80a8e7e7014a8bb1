"""How codes are packed into words."""

import math
from typing import NamedTuple

import numpy as np

from . import Host, require
from .movement import cast_type


class Coding(NamedTuple):
    """So many codes are the digits of one number, least significant first."""

    radix: int
    group_size: int

    @property
    def width(self) -> int:
        """The bits that each such number takes."""
        return int(self.radix**self.group_size - 1).bit_length()

    def place_values(self, count: int) -> Host:
        """Of the digits that a row of so many codes uses."""
        return np.array([self.radix**place for place in range(min(self.group_size, max(count, 1)))], np.int64)

    def groups(self, count: int) -> int:
        return -(-count // self.group_size)

    def words(self, count: int, word_bits: int) -> int:
        return -(-self.groups(count) * self.width // word_bits)


class Overlaps(NamedTuple):
    """A column for each new field of one period of a stream of bits, after which both kinds of field start together."""

    length: int
    """The number of old fields in a period."""
    places: Host
    """Of the old fields that may have bits in it."""
    down: Host
    up: Host
    """An old field is shifted right by `down`, and then left by this."""
    masks: Host
    """The bits of that which belong in the new field."""


def coding(bits: int | None, radix: int | None, group_size: int | None) -> Coding:
    if bits is not None and radix is None and group_size is None:
        require(1 <= bits <= 8, "bits must be from 1 to 8")
        return Coding(2**bits, 1)
    if bits is not None or radix is None or group_size is None:
        raise ValueError("give either bits, or radix and group_size")
    require(2 <= radix <= 256, "radix must be from 2 to 256")
    require(1 <= group_size < 63 and radix**group_size < 2**63, "a group must be one or more codes that fit int64")
    return Coding(radix, group_size)


def word_type(output_type: int) -> str:
    name = cast_type(output_type)
    require(name in ("uint8", "uint32"), "output_type must be uint8 or uint32")
    return name


def code_count(count: Host, words: int, word_bits: int, coding: Coding) -> int:
    require(count.ndim == 0 and count >= 0, "count must be a scalar that is not negative")
    require(words == coding.words(int(count), word_bits), "the axis must have just the words that count needs")
    return int(count)


def overlaps(old_count: int, old_bits: int, new_count: int, new_bits: int) -> Overlaps:
    """Fields are laid end to end, least significant bit first. A stream that is shorter than a period is its own."""
    period = math.lcm(old_bits, new_bits)
    length = min(period // old_bits, max(old_count, 1))
    starts = np.arange(min(period // new_bits, new_count)) * new_bits
    firsts, lasts = starts // old_bits, np.minimum((starts + new_bits - 1) // old_bits, length - 1)
    places = firsts + np.arange((lasts - firsts).max(initial=0) + 1)[:, None]
    shifts, masks = places * old_bits - starts, np.where(places <= lasts, 2**new_bits - 1, 0)
    return Overlaps(length, np.minimum(places, lasts), np.maximum(-shifts, 0), np.clip(shifts, 0, 63), masks)
