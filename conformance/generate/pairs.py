"""Keeps account of which pairs of choices the signatures so far have made together.

A *level* is one value of one choice. Each has a number, and a set of levels is an integer with those bits set.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from .choices import Choice, Key, Pins, Role


class Pairs:
    def __init__(self) -> None:
        self._numbers: dict[Key, list[int]] = {}
        self.levels: list[tuple[Key, int]] = []
        self.met: list[int] = []
        """For each level, those that a signature has had beside it, and itself if any has had it."""
        self.offered: list[int] = []
        """For each level, those that were already chosen at a point where it could have been."""
        self.reached = 0
        """The levels that a signature could have had."""
        self.made = 0
        """Those that one has had."""

    def numbers(self, key: Key, options: int) -> list[int]:
        """Of the levels of a choice."""
        numbers = self._numbers.setdefault(key, [])
        while len(numbers) < options:
            self.levels.append((key, len(numbers)))
            numbers.append(len(self.met))
            self.met.append(0)
            self.offered.append(0)
        return numbers[:options]

    def levels_of(self, pins: Mapping[Key, int]) -> int:
        known = ((self._numbers.get(key, ()), value) for key, value in pins.items())
        return sum(1 << numbers[value] for numbers, value in known if value < len(numbers))

    def best(self, numbers: Sequence[int], chosen: int, start: int) -> int:
        """The option that makes most new pairs with the `chosen` levels; then the one with most pairs left to make.

        Of equals, it is the first from `start` on.
        """
        met, made, best, most = self.met, self.made, start, (-1, 0)
        for option in (*range(start, len(numbers)), *range(start)):
            unmet = ~met[numbers[option]]
            gain = (chosen & unmet).bit_count(), (made & unmet).bit_count()
            if gain > most:
                best, most = option, gain
        return best

    def add(self, choices: Iterable[Choice]) -> int:
        """Take in a signature's choices, and return their levels."""
        chosen, levels = 0, []
        for choice in choices:
            numbers = self.numbers(choice.key, choice.options)
            for number in numbers:
                self.offered[number] |= chosen
                self.reached |= 1 << number
            levels.append(numbers[choice.value])
            chosen |= 1 << levels[-1]
        for level in levels:
            self.met[level] |= chosen
        self.made |= chosen
        return chosen

    def next_unmade(self, roles: Collection[Role], tried: set[int]) -> Pins | None:
        """A level that no signature has had and that has not been `tried`, as which it then counts."""
        for level in members(self.reached & ~self.made):
            if level not in tried and self.levels[level][0].role in roles:
                tried.add(level)
                return dict([self.levels[level]])
        return None

    def possible(self) -> tuple[int, ...]:
        """For each level, those that it is to be paired with. One that gives no valid call is in no pair."""
        return tuple(offered & self.made if met else 0 for offered, met in zip(self.offered, self.met, strict=True))


def members(levels: int) -> Iterator[int]:
    while levels:
        lowest = levels & -levels
        yield lowest.bit_length() - 1
        levels ^= lowest


def count_pairs(possible: Sequence[int], signatures: Iterable[int]) -> tuple[int, int]:
    """How many of the possible pairs these sets of levels hold, and how many there are."""
    left = list(possible)
    for levels in signatures:
        for level in members(levels):
            left[level] &= ~levels
    total = sum(each.bit_count() for each in possible)
    return total - sum(each.bit_count() for each in left), total
