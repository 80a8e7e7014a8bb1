"""Spares the reference's further runs for a result that is well inside a first, narrower bound."""

from collections.abc import Callable

import numpy as np

from ...spec.dtypes import Array
from ..case.case import Case, Expected, Prediction, Step
from .bench import Bench
from .comparing import difference, worst_share
from .program import Program
from .symptoms import share_of_bound

_WELL_INSIDE = 0.5
"""Of a bound. So a record never says that a result came near to failing when it did not."""


class WideningProgram(Program):
    """Before it checks a result, it widens the bound as far as the result needs and the prediction allows."""

    def __init__(
        self, case: Case, method_of: Callable[[str], str | None], bench: Bench, beat: Callable[[int | None], None]
    ) -> None:
        """`beat` is the judge's. The reference's time must not count as the backend's."""
        super().__init__(case, method_of, bench)
        self._beat = beat

    def _check_results(self, step: Step) -> None:
        for prediction in (each for each in step.predictions if each.wider):
            name = prediction.values[0].name
            bench = self._bench
            got = bench.driver.read(bench.handles[name]) if prediction.output.writes else bench.results.get(name)
            if got is not None:
                self._beat(None)
                _widen(prediction, got)
                self._beat(next(index for index, each in enumerate(self._case.steps) if each is step))
        super()._check_results(step)


def _widen(prediction: Prediction, got: Array) -> None:
    while prediction.wider and _needs_more(got, prediction.expected[0]):
        prediction.expected = [prediction.wider.pop(0)()]


def _needs_more(got: Array, expected: Expected) -> bool:
    if not np.isnan(share := worst_share(got, expected)):
        return share > _WELL_INSIDE
    return bool(difference(got, expected)) or (
        expected.bound is not None and share_of_bound(got, expected) > _WELL_INSIDE
    )
