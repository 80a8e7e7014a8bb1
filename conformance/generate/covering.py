"""The source that makes a signature's choices so that they cover as many new pairs as they can."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random

from .choices import EMPTY, NARROW, OF_THE_FILL, WIDE, Choice, Key, Label, Role, Sizes
from .extents import Extents
from .pairs import Pairs
from .recipes import Fill, Filling

PAIRED = dict.fromkeys((Role.DTYPE, Role.OWN_DTYPE, Role.OPTION, Role.BROADCAST, Role.RANK, Role.HIGH_RANK), 1)
PAIRED |= dict.fromkeys((Role.FORM, Role.DEFAULT_GIVEN, Role.VARIATION, Role.CHANGE, Role.MUTATION_PLACE), 1)
PAIRED |= {Role.LAYOUT: 4}
"""The choices that are covered in pairs, and how many uses of each label are. Later uses are left to chance."""

Odds = Callable[[Key, int], Sequence[float] | None]
"""From a choice and its number of options to their weights; None if it is to go by the pairs."""


class CoveringSource:
    def __init__(
        self, pairs: Pairs, random: Random, pins: Mapping[Key, int], extents: Extents, fill: Fill, odds: Odds | None
    ) -> None:
        self._pairs, self._random, self._pins, self._extents, self._odds = pairs, random, pins, extents, odds
        self._filling = Filling(fill)
        self._uses: dict[Label, int] = {}
        self.levels = pairs.levels_of(pins)
        """Those chosen so far, and those that are pinned."""
        self.choices: list[Choice] = []
        """All but the fill's."""
        self.paired: list[Choice] = []

    def take_as_chosen(self, choices: Iterable[Choice]) -> None:
        for choice in choices:
            self.levels |= 1 << self._pairs.numbers(choice.key, choice.options)[choice.value]

    def pick(self, label: Label, options: int, plain: float = 0.0) -> int:
        if (role := label.role) in OF_THE_FILL:
            return self._filling.choose(role, options)
        key, share = self._key(label), self._random.random()
        value = self._pins.get(key)
        if options == 1 or key.earlier >= PAIRED.get(role, 0):
            if value is None:
                value = int((share - plain) / (1 - plain) * options) if share > plain else 0
            self.choices.append(Choice(key, "pick", options, value % options))
            return value % options
        numbers = self._pairs.numbers(key, options)
        if value is not None:
            value %= options
        elif self._odds and (weights := self._odds(key, options)):
            (value,) = self._random.choices(range(options), weights)
        else:
            value = numbers.index(self._pairs.best(numbers, self.levels, int(share * options)))
        self.levels |= 1 << numbers[value]
        self.choices.append(choice := Choice(key, "pick", options, value))
        self.paired.append(choice)
        return value

    def size(self, label: Label, sizes: Sizes = WIDE) -> int:
        key = self._key(label)
        if (value := self._pins.get(key)) is None:
            extent = self._extents.of(key, sizes is NARROW)
            value = extent - 1 if extent else EMPTY
        self.choices.append(Choice(key, "size", EMPTY + 1, value))
        return value

    def number(self, label: Label, options: int) -> int:
        if label.role in OF_THE_FILL:
            return self._filling.choose(label.role, options)
        key = self._key(label)
        value = self._pins.get(key, int(self._random.random() * options)) % options
        self.choices.append(Choice(key, "number", options, value))
        return value

    def made(self, key: Key) -> bool:
        return self._uses.get(key.label, 0) > key.earlier

    def _key(self, label: Label) -> Key:
        earlier = self._uses.get(label, 0)
        self._uses[label] = earlier + 1
        return Key(label, earlier)
