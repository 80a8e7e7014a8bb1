"""Rows of an orthogonal array over an operator's choices: together they hold every pair of values."""

import itertools

import numpy as np

from .case import SMALL_ROOM
from .choices import Key
from .data import PROFILES
from .drafts import DTYPE_OF, FORM, LAYOUT, TWICE
from .draws import COUNT, PROFILE
from .generator import DIRTY, LAWS, Generator
from .recipes import Pins, is_structural
from .survey import Survey

PRIME = 13
"""The array's number of levels, which must be prime and at least the number of dtypes. It has PRIME**2 rows."""
DTYPE, DATA, POSITION = (DTYPE_OF, 0), (PROFILE, 0), ("mutation.position", 0)
CONTIGUOUS = {(LAYOUT, index): 0 for index in range(8)}


def data(profile: str) -> Pins:
    return {DATA: PROFILES.index(profile)}


def sized(key: Key, size: int) -> Pins:
    return {key: size - 1}


class Rows:
    def __init__(self, generator: Generator) -> None:
        self.spec = generator.spec
        with np.errstate(all="ignore"):
            self.survey = survey = Survey(generator.drafter, generator.oracle, SMALL_ROOM)
        self.picks = survey.picks | {(DIRTY, 0): 2} | ({(LAWS, 0): 2} if self.spec.laws else {})
        self.counts = [key for key in survey.sizes if COUNT in key[0] and key[1] == 0]
        self.extents = [key for key in survey.sizes if COUNT not in key[0]]
        self.roles = [key for key in self.extents if key[1] == 0 or (key[1] == 1 and "middle" not in key[0])]
        """The extents that are each taken past every size threshold."""
        self.valid_form: Pins = {(FORM, 0): 0} if self.spec.inplace and self.spec.inplace.requirement else {}
        self._turn = itertools.count()

    def row(self, row: int | None = None) -> Pins:
        """By default, the next one along a diagonal, so that every column changes from one to the next."""
        if row is None:
            turn = next(self._turn)
            row = (turn + turn // PRIME**2) % PRIME + PRIME * ((turn + turn // PRIME) % PRIME)
        slope, start = divmod(row, PRIME)
        pins = {}
        for column, (key, options) in enumerate(self.picks.items()):
            level = (start + column * slope + column // PRIME * slope * slope) % PRIME
            rare = key[0] == TWICE or "high-rank" in key[0] or key in self.valid_form
            pins[key] = 0 if rare and level >= options else level
        return pins

    def mild(self) -> Pins:
        """The next row, kept to a valid call and to the first three profiles, which tell positions apart."""
        row = self.row()
        row[DATA] = row[DATA] % 2 + (row[DATA] % 5 == 4)
        kept = {key: value for key, value in row.items() if key[0] != TWICE and "high-rank" not in key[0]}
        return kept | self.valid_form

    def late(self, simplest: bool) -> Pins:
        """A mild row in which the least and the greatest element come last."""
        simple = [key for key in self.picks if simplest and (key[0] in (DTYPE_OF, LAYOUT) or is_structural(key))]
        return self.mild() | data("late") | dict.fromkeys(simple, 0)

    def position(self) -> Pins:
        """The next of the places in a list that a mutation can change."""
        return {POSITION: next(self._turn) % 3}

    def unbroadcast(self, operands: int = 1) -> Pins:
        return {(label, index): 0 for label, _ in self.picks if ".broadcastable" in label for index in range(operands)}
