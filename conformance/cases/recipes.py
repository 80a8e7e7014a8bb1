"""A recipe pins some of the generator's choices, and leaves the others to a seeded backdrop."""

import re
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from ...spec.expressions import NoCaseError
from ...spec.model import Clause
from .case import SMALL_ROOM, Case
from .choices import BoundedSource, Key, Recorder
from .drafts import MUTATION, TWICE
from .generator import LAWS, SCENARIO, Generator

Pins: TypeAlias = dict[Key, int]

_ATTEMPTS = 24
_TOO_SMALL = 4
"""After so many cases that came out too small, the spec is taken to cap that extent."""
_PLAIN = {(label, 0): 0 for label in (SCENARIO, MUTATION, TWICE)}
_EXTENTS = ((2, 5), (1, 3), (1, 2))
_EXTENTS_BESIDE_A_LARGE_ONE = ((2, 3), (1, 2), (1, 1))
"""The range of the extents that are not pinned, in each third of the attempts."""
_STRUCTURAL = re.compile(r"\.(one_of|flag|maybe|integer|axis|axes|permutation|broadcastable|regrouped)\d|rank$")


def is_structural(key: Key) -> bool:
    """Whether it is one of the spec's own choices, such as a rank, which decide what else is drawn."""
    return bool(_STRUCTURAL.search(key[0]))


@dataclass(frozen=True, slots=True)
class Recipe:
    pins: Pins
    """Choices that the case must make."""
    hints: Pins = field(default_factory=dict)
    """Choices that it makes if it can. The structural ones hold only for the first attempt."""
    room: int = SMALL_ROOM
    scenario: str | None = None
    clause: str | None = None
    """The clause that the case must break."""
    attempts: int = _ATTEMPTS
    least: int = 0
    """The elements that its largest tensor should have."""

    def cook(self, generator: Generator, seed: int) -> tuple[Case, Recorder]:
        """Draw until the case is what was asked for; NoCaseError if it never is."""
        small: list[tuple[Case, Recorder]] = []
        hints, extents = self.hints, _EXTENTS if self.room <= SMALL_ROOM else _EXTENTS_BESIDE_A_LARGE_ONE
        for attempt in range(self.attempts):
            if attempt == 1:
                hints = {key: value for key, value in hints.items() if not is_structural(key)}
            backdrop = BoundedSource(seed * _ATTEMPTS + attempt, *extents[3 * attempt // self.attempts])
            source = Recorder(backdrop, _PLAIN | hints | self.pins)
            try:
                case = generator.case(source, self.room, self.scenario, partial(self._is_met, source))
            except NoCaseError:
                continue
            if any(self._is_met(source, step.clause) for step in case.steps):
                if case.elements >= self.least or len(small) == _TOO_SMALL:
                    return case, source
                small.append((case, source))
        if not small:
            raise NoCaseError
        return small[0]

    def _is_met(self, source: Recorder, clause: Clause | None) -> bool:
        """Whether the pins are made and a call breaks the wanted clause. The choice of laws always follows a call."""
        breaks = self.clause in (None, clause and clause.slug)
        return breaks and all(source.made(key) or key[0] == LAWS for key in self.pins)
