"""Sources of labelled integer choices. The generator is written once against them; zero is always simplest."""

from collections.abc import Mapping
from enum import StrEnum, auto
from random import Random
from typing import Literal, Protocol, TypeAlias

from msgspec import Struct

EMPTY = 1 << 32
"""The size choice that stands for an extent of zero. Any other, `v`, stands for `v + 1`."""


class Role(StrEnum):
    """What a choice decides. The sweep and the shrinker steer by this."""

    # In a spec's draws.
    OPTION = auto()
    """One of the spec's own alternatives, such as an attribute's value."""
    BROADCAST = auto()
    RANK = auto()
    HIGH_RANK = auto()
    EXTENT = auto()
    MIDDLE_EXTENT = auto()
    """Of an axis that is neither the first nor the last."""
    COUNT = auto()
    # In one call.
    TYPICAL = auto()
    """Which typical call it is; zero for the spec's own draws."""
    DTYPE = auto()
    OWN_DTYPE = auto()
    """Whether an input that may have `T` has another dtype."""
    DATA = auto()
    PROFILE = auto()
    SPECIAL = auto()
    SPECIAL_PLACE = auto()
    MUTATION = auto()
    MUTATION_PLACE = auto()
    TWICE = auto()
    FORM = auto()
    """In place or not, where both are allowed."""
    TARGET = auto()
    """What is passed as `out`, where that must be the input."""
    DEFAULT_GIVEN = auto()
    LAYOUT = auto()
    DEPLOYMENT = auto()
    """For a backend that compiles: which operands are constants, and whether extents are static."""
    # In the case as a whole.
    SCENARIO = auto()
    DIRTY = auto()
    LAWS = auto()
    STEPS = auto()
    SIBLING = auto()
    """Which operator of the family acts next; zero for the one under test."""
    VARIATION = auto()
    CHANGE = auto()
    INCREMENT = auto()
    THREADS = auto()
    MIXED = auto()
    DETAIL = auto()
    """Any that nothing steers."""


STRUCTURE = frozenset({Role.OPTION, Role.BROADCAST, Role.RANK, Role.HIGH_RANK})
"""The spec's own choices, which decide what else is drawn."""
OF_THE_FILL = frozenset({Role.PROFILE, Role.SPECIAL, Role.SPECIAL_PLACE, Role.DATA, Role.DIRTY, Role.LAWS})
"""The choices in which the cases of one signature differ."""


class Label(Struct, frozen=True, gc=False, cache_hash=True):
    role: Role
    owner: str = ""
    """The input, attribute or draw that it belongs to."""
    site: int = 0
    """Which call of a draw function, in the owner's expression."""
    part: str = ""
    """Tells apart the choices that one such call makes. It means nothing more."""


class Key(Struct, frozen=True, gc=False, cache_hash=True):
    """One choice in a case."""

    label: Label
    earlier: int = 0
    """How many times the case has used the label before."""

    @property
    def role(self) -> Role:
        return self.label.role


def key_for(role: Role, earlier: int = 0) -> Key:
    """Of a choice that has no owner."""
    return Key(Label(role), earlier)


Pins: TypeAlias = dict[Key, int]
Sizes: TypeAlias = tuple[int, ...]
"""Size choices, each as often as it is to be drawn at random."""


def _sizes(weights: Mapping[int, int]) -> Sizes:
    return tuple(size - 1 if size else EMPTY for size, weight in weights.items() for _ in range(weight))


_WIDTHS = dict.fromkeys((15, 16, 17, 32, 33), 4) | dict.fromkeys((64, 65, 257), 1)
WIDE = _sizes({0: 18, 1: 50, 2: 52, 3: 58, 4: 56, 5: 52, 6: 28, 7: 28, 8: 22, 9: 18, 12: 8} | _WIDTHS)
NARROW = _sizes({0: 5, 1: 64, 2: 82, 3: 46, 4: 2, 9: 1})
CALLS = _sizes({1: 25, 2: 28, 3: 26, 4: 14, 5: 8, 6: 2, 7: 1, 8: 1, 9: 1, 16: 1, 17: 1, 33: 1})


class Source(Protocol):
    def pick(self, label: Label, options: int, plain: float = 0.0) -> int:
        """One of a few alternatives. At random, the first is taken outright with probability `plain`."""

    def size(self, label: Label, sizes: Sizes = WIDE) -> int:
        """An extent or a count. `sizes` says how large it tends to be."""

    def number(self, label: Label, options: int) -> int:
        """One of many alternatives that are all alike, such as a position."""


class Choice(Struct, gc=False):
    key: Key
    kind: Literal["pick", "size", "number"]
    options: int
    value: int


class RandomSource:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def pick(self, label: Label, options: int, plain: float = 0.0) -> int:
        share = self._random() - plain
        return int(share / (1 - plain) * options) if share > 0 else 0

    def size(self, label: Label, sizes: Sizes = WIDE) -> int:
        return sizes[int(self._random() * len(sizes))]

    def number(self, label: Label, options: int) -> int:
        return int(self._random() * options)


class BoundedSource(RandomSource):
    """Random, with every extent from `low` to `high`."""

    def __init__(self, seed: int, low: int, high: int) -> None:
        super().__init__(seed)
        self._low, self._high = low, high

    def size(self, label: Label, sizes: Sizes = WIDE) -> int:
        low, high = (1, min(self._high, 2)) if sizes is NARROW else (self._low, self._high)
        return low - 1 + int(self._random() * (high - low + 1))


class SimplestSource:
    def pick(self, label: Label, options: int, plain: float = 0.0) -> int:
        return 0

    def size(self, label: Label, sizes: Sizes = WIDE) -> int:
        return 0

    def number(self, label: Label, options: int) -> int:
        return 0


class Recorder:
    """Takes the pinned choices from `pins` and the rest from `unpinned`, and records them all."""

    def __init__(self, unpinned: Source, pins: Mapping[Key, int]) -> None:
        self._unpinned, self._pins = unpinned, pins
        self._uses: dict[Label, int] = {}
        self.choices: list[Choice] = []

    def pick(self, label: Label, options: int, plain: float = 0.0) -> int:
        return self._record(label, "pick", options, self._unpinned.pick(label, options, plain))

    def size(self, label: Label, sizes: Sizes = WIDE) -> int:
        return self._record(label, "size", EMPTY + 1, self._unpinned.size(label, sizes))

    def number(self, label: Label, options: int) -> int:
        return self._record(label, "number", options, self._unpinned.number(label, options))

    def _record(self, label: Label, kind: Literal["pick", "size", "number"], options: int, value: int) -> int:
        key = Key(label, self._uses.get(label, 0))
        self._uses[label] = key.earlier + 1
        value = self._pins.get(key, value) % options
        self.choices.append(Choice(key, kind, options, value))
        return value
