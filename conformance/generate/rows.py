"""Rows of an orthogonal array over an operator's choices: together they hold every pair of values."""

import itertools

import numpy as np

from ..case.case import SMALL_ROOM
from .choices import STRUCTURE, Key, Pins, Role, key_for
from .data import PROFILES
from .generator import Generator
from .survey import Survey

PRIME = 13
"""The array's number of levels, which must be prime and at least the number of dtypes. It has PRIME**2 rows."""
T_KEY, PROFILE_KEY, PLACE_KEY = key_for(Role.DTYPE), key_for(Role.PROFILE), key_for(Role.MUTATION_PLACE)
CONTIGUOUS = {key_for(Role.LAYOUT, index): 0 for index in range(8)}
_RARE = (Role.TWICE, Role.HIGH_RANK)


def with_profile(profile: str) -> Pins:
    return {PROFILE_KEY: PROFILES.index(profile)}


def sized(key: Key, size: int) -> Pins:
    return {key: size - 1}


class Rows:
    def __init__(self, generator: Generator) -> None:
        self.spec = generator.spec
        with np.errstate(all="ignore"):
            self.survey = survey = Survey(generator.drafter, generator.oracle, SMALL_ROOM)
        self.picks = survey.picks | {key_for(Role.DIRTY): 2} | ({key_for(Role.LAWS): 2} if self.spec.laws else {})
        self.counts = [key for key in survey.sizes if key.role is Role.COUNT and key.earlier == 0]
        self.extents = [key for key in survey.sizes if key.role is not Role.COUNT]
        self.long_extents = [key for key in self.extents if key.earlier < (1 if key.role is Role.MIDDLE_EXTENT else 2)]
        """The extents that are each taken past every size threshold."""
        self.valid_form: Pins = {key_for(Role.FORM): 0} if self.spec.inplace and self.spec.inplace.requirement else {}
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
            rare = key.role in _RARE or key in self.valid_form
            pins[key] = 0 if rare and level >= options else level
        return pins

    def valid_row(self) -> Pins:
        """The next row, kept to a valid call and to the first three profiles, which tell positions apart."""
        row = self.row()
        row[PROFILE_KEY] = row[PROFILE_KEY] % 2 + (row[PROFILE_KEY] % 5 == 4)
        kept = {key: value for key, value in row.items() if key.role not in _RARE}
        return kept | self.valid_form

    def extremes_last(self, simplest: bool) -> Pins:
        """A valid row in which the least and the greatest element come last."""
        simple = [key for key in self.picks if simplest and (key == T_KEY or key.role in {Role.LAYOUT, *STRUCTURE})]
        return self.valid_row() | with_profile("late") | dict.fromkeys(simple, 0)

    def position(self) -> Pins:
        """The next of the places in a list that a mutation can change."""
        return {PLACE_KEY: next(self._turn) % 3}

    def unbroadcast(self, operands: int = 1) -> Pins:
        return {Key(key.label, n): 0 for key in self.picks if key.role is Role.BROADCAST for n in range(operands)}
