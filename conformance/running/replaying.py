"""Hands a failing case's choices to Hypothesis' shrinker, through a provider that replays them."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from hypothesis import HealthCheck, Phase, Verbosity, given, settings, strategies
from hypothesis.errors import HypothesisException
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider

from ..cases.choices import DrawnSource, Source

_NAME = "opconform-replay"
_current = threading.local()


class _StillFailsError(Exception):
    pass


class _Replay(PrimitiveProvider):
    lifetime = "test_case"

    def __init__(self, data: Any, /) -> None:
        super().__init__(data)
        self._values: Iterator[int] = iter(_current.values)

    def draw_integer(self, *bounds: Any, **options: Any) -> int:
        return next(self._values, 0)

    def _not_drawn(self, *arguments: Any, **options: Any) -> NoReturn:
        raise NotImplementedError("the generator draws only integers")

    draw_boolean = draw_float = draw_string = draw_bytes = _not_drawn


AVAILABLE_PROVIDERS[_NAME] = _Replay


def shrink_with_hypothesis(values: list[int], fails: Callable[[Source], bool]) -> None:
    """Call `fails` with ever simpler choices, starting from `values`. It keeps the best itself."""
    _current.values = values

    @settings(
        backend=_NAME,
        phases=[Phase.generate, Phase.shrink],
        max_examples=1,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(strategies.data())
    def passes(data: strategies.DataObject) -> None:
        if fails(DrawnSource(lambda options: data.draw(strategies.integers(0, options - 1)) if options > 1 else 0)):
            raise _StillFailsError

    with contextlib.suppress(_StillFailsError, HypothesisException):
        passes()
