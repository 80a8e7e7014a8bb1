"""A recipe pins some of the generator's choices, and leaves the others to chance."""

from dataclasses import dataclass, field
from functools import partial

from ...spec.expressions import NoCaseError
from ...spec.model import Clause
from ..case.case import SMALL_ROOM, Case
from .choices import STRUCTURE, BoundedSource, Choice, Pins, Recorder, Role, key_for
from .generator import Generator

_ATTEMPTS = 24
_TOO_SMALL = 4
"""After so many cases that came out too small, the spec is taken to cap that extent."""
_PLAIN = {key_for(role): 0 for role in (Role.SCENARIO, Role.MUTATION, Role.TWICE)}
_EXTENTS = ((2, 5), (1, 3), (1, 2))
_EXTENTS_BESIDE_A_LARGE_ONE = ((2, 3), (1, 2), (1, 1))
"""The range of the extents that are not pinned, in each third of the attempts."""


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

    def make(self, generator: Generator, seed: int) -> tuple[Case, list[Choice]]:
        """Draw until the case is what was asked for; NoCaseError if it never is."""
        small: list[tuple[Case, list[Choice]]] = []
        hints, extents = self.hints, _EXTENTS if self.room <= SMALL_ROOM else _EXTENTS_BESIDE_A_LARGE_ONE
        for attempt in range(self.attempts):
            if attempt == 1:
                hints = {key: value for key, value in hints.items() if key.role not in STRUCTURE}
            unpinned = BoundedSource(seed * _ATTEMPTS + attempt, *extents[3 * attempt // self.attempts])
            source = Recorder(unpinned, _PLAIN | hints | self.pins)
            try:
                case = generator.case(source, self.room, self.scenario, partial(self._is_met, source))
            except NoCaseError:
                continue
            if any(self._is_met(source, step.clause) for step in case.steps):
                if case.elements >= self.least or len(small) == _TOO_SMALL:
                    return case, source.choices
                small.append((case, source.choices))
        if not small:
            raise NoCaseError
        return small[0]

    def _is_met(self, source: Recorder, clause: Clause | None) -> bool:
        """Whether the pins are made and a call breaks the wanted clause. The choice of laws always follows a call."""
        breaks = self.clause in (None, clause and clause.slug)
        return breaks and all(source.made(key) or key.role is Role.LAWS for key in self.pins)
