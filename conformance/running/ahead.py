"""Makes a plan's cases some at a time.

Planning, predicting and judging each have more code than a processor's caches hold beside the others', so a run that
does each for many small cases in a row is about a tenth faster.
"""

import itertools
import time

from ...spec.expressions import NoCaseError
from ..case.case import Case
from ..generate.generator import Sketch
from ..generate.plan import Plan

_MOST_CASES = 64
_MOST_ELEMENTS = 1 << 18
_MOST_SECONDS = 0.05
"""For each of the two stages."""


class CasesAhead:
    """Gives the same cases as its plan does. It is quickest if they are asked for in order."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._sketches: dict[int, Sketch | None] = {}
        self._cases: dict[int, Case | None] = {}

    def case(self, number: int) -> Case:
        """NoCaseError if there is none."""
        if number not in self._cases:
            if number not in self._sketches:
                self._sketch_from(number)
            self._finish_from(number)
        if (case := self._cases.pop(number)) is None:
            raise NoCaseError
        return case

    def _sketch_from(self, first: int) -> None:
        self._sketches, elements, deadline = {}, 0, time.monotonic() + _MOST_SECONDS
        for number in itertools.takewhile(self.plan.has, range(first, first + _MOST_CASES)):
            try:
                self._sketches[number] = sketch = self.plan.sketch(number)
                elements += sketch.elements
            except NoCaseError:
                self._sketches[number] = None
            if elements > _MOST_ELEMENTS or time.monotonic() > deadline:
                break

    def _finish_from(self, first: int) -> None:
        self._cases, deadline = {first: None}, time.monotonic() + _MOST_SECONDS
        for number in itertools.takewhile(self._sketches.__contains__, itertools.count(first)):
            try:
                self._cases[number] = sketch.finish() if (sketch := self._sketches.pop(number)) else None
            except NoCaseError:
                self._cases[number] = None
            if time.monotonic() > deadline:
                break
