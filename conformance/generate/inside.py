"""Steers drawing towards the calls that a narrowed run keeps, which chance alone may seldom meet."""

import re
from random import Random

from ..case.narrowing import Narrowing
from .choices import OF_THE_FILL, Choice, Key, Pins, Role, key_for

_ROUND = (1, 2, 4, 8, 16, 32, 64, 128, 256)
_TYPICAL = key_for(Role.TYPICAL)


class Inside:
    """Remembers calls that were inside, so that an attempt can take after one."""

    def __init__(self, only: Narrowing) -> None:
        self._calls: dict[int, list[tuple[int, list[Choice]]]] = {}
        """The room and the choices of each, by the typical call that it is."""
        numbers = {int(digits) for text in only.conditions for digits in re.findall(r"\b\d{1,7}\b", text)}
        self._named = [each for n in sorted(numbers - {0}) for each in (n, n, n, 2 * n, 3 * n, n + 1, max(n - 1, 1))]

    def __bool__(self) -> bool:
        return bool(self._calls)

    def has(self, typical: int) -> bool:
        return typical in self._calls

    def add(self, choices: list[Choice], room: int) -> None:
        typical = next((choice.value for choice in choices if choice.key == _TYPICAL), 0)
        self._calls.setdefault(typical, []).append((room, choices))

    def copy(self) -> "Inside":
        other = Inside(Narrowing())
        other._named, other._calls = self._named, {typical: list(calls) for typical, calls in self._calls.items()}
        return other

    def inherited(self, random: Random, misses: int, typical: int = 0) -> tuple[Pins, int]:
        """Some choices of a small call that was inside, more of them after more misses; and its room."""
        if typical not in self._calls:
            return {}, 0
        room, choices = min(random.choices(self._calls[typical], k=2), key=lambda call: call[0])
        share = min(0.3 + misses / 20, 0.9)
        return {c.key: c.value for c in choices if c.key.role not in OF_THE_FILL and random.random() < share}, room

    def likely_extent(self, random: Random, key: Key, narrow: bool) -> int:
        """Often a number that a condition names, or a multiple of one."""
        share = random.random()
        if share < 0.5 and self._named:
            return random.choice(self._named)
        return random.choice(_ROUND) if share < 0.7 and not narrow else random.randint(1, 3)
