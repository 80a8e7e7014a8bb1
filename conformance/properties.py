"""The generator as a Hypothesis strategy, and a check of one case."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import hypothesis
import numpy as np
from hypothesis import strategies

from ..backends import load
from ..reports.text import format_failure
from ..spec.catalogue import Catalogue
from ..spec.expressions import NoCaseError
from .cases.case import SMALL_ROOM, Case, Limits
from .cases.choices import EMPTY, NARROW, WIDE, Urn
from .cases.generator import Generator
from .cases.helpers import helpers
from .cases.oracle import Oracle
from .checks.driver import Driver
from .checks.float_mode import standard_mode
from .checks.judge import judge
from .running.failures import to_failure
from .running.investigation import Finding

_SIZES = strategies.sampled_from([0, 1, 2, 3, 4, EMPTY, 1, 2, 8, 16])
_NARROW_SIZES = strategies.sampled_from([0, 1, 2, 0, 1, 2, EMPTY])


class _HypothesisSource:
    def __init__(self, draw: strategies.DrawFn) -> None:
        self._draw = draw

    def pick(self, label: str, options: int, plain: float = 0.0) -> int:
        taken = plain and self.number(label, 10) < 10 * plain
        return 0 if taken else self.number(label, options)

    def size(self, label: str, urn: Urn = WIDE) -> int:
        return self._draw(_NARROW_SIZES if urn is NARROW else _SIZES)

    def number(self, label: str, options: int) -> int:
        return self._draw(strategies.integers(0, options - 1))


def cases_of(generator: Generator) -> strategies.SearchStrategy[Case]:
    @strategies.composite
    def case(draw: strategies.DrawFn) -> Case:
        try:
            with standard_mode():
                return generator.case(_HypothesisSource(draw), SMALL_ROOM)
        except NoCaseError:
            hypothesis.reject()

    return case()


def strategy(op: str, backend: Any = None, *, specs: Sequence[str | Path] = ()) -> strategies.SearchStrategy[Case]:
    """A strategy for an operator's cases. Given a backend, it keeps to what that declares and implements."""
    catalogue, limits = Catalogue(specs), Limits()
    if backend is not None:
        driver = _driver(backend)
        absent = (name for name in helpers(catalogue, catalogue[op]) if not driver.method_name(catalogue[name].method))
        limits = dataclasses.replace(driver.limits(), absent=frozenset(absent))
    return cases_of(Generator(catalogue[op], Oracle(catalogue), limits))


def check(backend: Any, case: Case) -> None:
    """Run a case in this process. AssertionError if the backend fails it; NotImplementedError if it declines."""
    __tracebackhide__ = True
    driver = _driver(backend)
    for step in case.steps:
        if not driver.method_name(step.spec.method):
            raise NotImplementedError(f"the backend has no method for {step.spec.op}")
        if step.clause and not driver.limits().validates:
            raise NotImplementedError("the backend sets `validates = False`")
    with standard_mode(), np.errstate(all="ignore"):
        violation = judge(driver, case).violation
    if violation and violation.check == "unsupported":
        raise NotImplementedError(violation.got)
    if violation:
        raise AssertionError(format_failure(type(driver.backend).__name__, to_failure(Finding(case, violation))))


def _driver(backend: Any) -> Driver:
    return Driver(load(backend) if isinstance(backend, str) else backend() if isinstance(backend, type) else backend)
