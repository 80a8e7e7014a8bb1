"""Keeps account of which pairs of choices the signatures so far have made together.

A *level* is one value of one choice. Each has a number, and a set of levels is an integer with those bits set.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from .choices import Choice, Key, Pins, Role


class Pairs:
    def __init__(self) -> None:
        self._numbers: dict[Key, tuple[int, ...]] = {}
        self.levels: list[tuple[Key, int]] = []
        self.met: list[int] = []
        """For each level, those that a signature has had beside it, and itself if any has had it."""
        self._offered: dict[Sequence[int], int] = {}
        """For the levels of each choice, those that were already chosen at a point where it was made."""
        self.reached = 0
        """The levels that a signature could have had."""
        self.made = 0
        """Those that one has had."""

    def numbers(self, key: Key, options: int) -> tuple[int, ...]:
        """Of the levels of a choice."""
        numbers = self._numbers.get(key, ())
        if (more := options - len(numbers)) == 0:
            return numbers
        if more > 0:
            self.levels += [(key, value) for value in range(len(numbers), options)]
            self._numbers[key] = numbers = (*numbers, *range(len(self.met), len(self.levels)))
            self.met += [0] * more
        return numbers[:options]

    def levels_of(self, pins: Mapping[Key, int]) -> int:
        levels = 0
        for key, value in pins.items():
            if value < len(numbers := self._numbers.get(key, ())):
                levels |= 1 << numbers[value]
        return levels

    def best(self, numbers: tuple[int, ...], chosen: int, start: int) -> int:
        """The level that is in fewest pairs with the `chosen` ones so far; then the one that is in fewest pairs at all.

        Of equals, it is the first from the place `start` on.
        """
        met, best, fewest = self.met, 0, len(self.met) + 1
        for level in numbers[start:] + numbers[:start]:
            old = (chosen & met[level]).bit_count()
            if old < fewest or (old == fewest and met[level].bit_count() < met[best].bit_count()):
                best, fewest = level, old
        return best

    def add(self, choices: Iterable[Choice]) -> int:
        """Take in a signature's choices, and return their levels."""
        chosen, levels, offered, met = 0, [], self._offered, self.met
        for choice in choices:
            numbers = self.numbers(choice.key, choice.options)
            if (before := offered.get(numbers)) is None:
                self.reached |= sum(1 << number for number in numbers)
            offered[numbers] = chosen | (before or 0)
            levels.append(level := numbers[choice.value])
            chosen |= 1 << level
        for level in levels:
            met[level] |= chosen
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
        possible, met = [0] * len(self.met), self.met
        for numbers, before in self._offered.items():
            before &= self.made
            for number in numbers:
                if met[number]:
                    possible[number] |= before
        return tuple(possible)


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
