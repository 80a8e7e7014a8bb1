"""Sources of labelled integer choices. The generator is written once against them; zero is always simplest."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Literal, Protocol, TypeAlias

from msgspec import Struct

EMPTY = 1 << 32
"""The size choice that stands for an extent of zero. Any other, `v`, stands for `v + 1`."""

Key: TypeAlias = tuple[str, int]
"""A label, and how many times it was used before in the case."""

Urn: TypeAlias = tuple[int, ...]
"""Size choices, each as often as it is to be drawn at random."""


def _urn(weights: Mapping[int, int]) -> Urn:
    return tuple(size - 1 if size else EMPTY for size, weight in weights.items() for _ in range(weight))


_WIDTHS = dict.fromkeys((15, 16, 17, 32, 33), 4) | dict.fromkeys((64, 65, 257), 1)
WIDE = _urn({0: 18, 1: 50, 2: 52, 3: 58, 4: 56, 5: 52, 6: 28, 7: 28, 8: 22, 9: 18, 12: 8} | _WIDTHS)
NARROW = _urn({0: 5, 1: 64, 2: 82, 3: 46, 4: 2, 9: 1})
CALLS = _urn({1: 25, 2: 28, 3: 26, 4: 14, 5: 8, 6: 2, 7: 1, 8: 1, 9: 1, 16: 1, 17: 1, 33: 1})


class Source(Protocol):
    def pick(self, label: str, options: int, plain: float = 0.0) -> int:
        """One of a few alternatives. At random, the first is taken outright with probability `plain`."""

    def size(self, label: str, urn: Urn = WIDE) -> int:
        """An extent or a count. The urn says how large it tends to be."""

    def number(self, label: str, options: int) -> int:
        """One of many alternatives that are all alike, such as a position."""


class Choice(Struct, gc=False):
    key: Key
    kind: Literal["pick", "size", "number"]
    options: int
    value: int


class RandomSource:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def pick(self, label: str, options: int, plain: float = 0.0) -> int:
        share = self._random() - plain
        return int(share / (1 - plain) * options) if share > 0 else 0

    def size(self, label: str, urn: Urn = WIDE) -> int:
        return urn[int(self._random() * len(urn))]

    def number(self, label: str, options: int) -> int:
        return int(self._random() * options)


class BoundedSource(RandomSource):
    """Random, with every extent from `low` to `high`: the backdrop for a choice that is being swept."""

    def __init__(self, seed: int, low: int, high: int) -> None:
        super().__init__(seed)
        self._low, self._high = low, high

    def size(self, label: str, urn: Urn = WIDE) -> int:
        low, high = (1, min(self._high, 2)) if urn is NARROW else (self._low, self._high)
        return low - 1 + int(self._random() * (high - low + 1))


class DrawnSource:
    """Choices made by a function of the number of options, such as one that asks Hypothesis."""

    def __init__(self, draw: Callable[[int], int]) -> None:
        self._draw = draw

    def pick(self, label: str, options: int, plain: float = 0.0) -> int:
        return self._draw(options)

    def size(self, label: str, urn: Urn = WIDE) -> int:
        return self._draw(EMPTY + 1)

    def number(self, label: str, options: int) -> int:
        return self._draw(options)


SIMPLEST = DrawnSource(lambda options: 0)


class Recorder:
    """Takes pinned choices from `pins` and the rest from `backdrop`, and records them all, `after` any made so far."""

    def __init__(self, backdrop: Source, pins: Mapping[Key, int], after: Sequence[Choice] = ()) -> None:
        self._backdrop, self._pins = backdrop, pins
        self._uses = {choice.key[0]: choice.key[1] + 1 for choice in after}
        self.choices = list(after)

    def pick(self, label: str, options: int, plain: float = 0.0) -> int:
        return self._record(label, "pick", options, self._backdrop.pick(label, options, plain))

    def size(self, label: str, urn: Urn = WIDE) -> int:
        return self._record(label, "size", EMPTY + 1, self._backdrop.size(label, urn))

    def number(self, label: str, options: int) -> int:
        return self._record(label, "number", options, self._backdrop.number(label, options))

    def made(self, key: Key) -> bool:
        return self._uses.get(key[0], 0) > key[1]

    def _record(self, label: str, kind: Literal["pick", "size", "number"], options: int, value: int) -> int:
        earlier = self._uses.get(label, 0)
        self._uses[label], key = earlier + 1, (label, earlier)
        value = self._pins.get(key, value) % options
        self.choices.append(Choice(key, kind, options, value))
        return value
