"""The generator as a Hypothesis strategy, and a check of one case."""

import dataclasses
from collections.abc import Sequence
from functools import cache
from typing import Any

import hypothesis
import msgspec
from hypothesis import strategies

from ...backends import load
from ...reports.text import format_failure
from ...spec.catalogue import Catalogue, SpecSource
from ...spec.expressions import NoCaseError
from ..case.case import SMALL_ROOM, Case, Limits
from ..case.text import call_lines
from ..drive.capabilities import capabilities_of
from ..drive.driver import Driver
from ..drive.float_mode import standard_mode
from ..generate.choices import EMPTY, NARROW, WIDE, Label, Sizes
from ..generate.generator import Generator
from ..judge.judge import Judge
from ..oracle.helpers import helpers
from ..oracle.oracle import Oracle
from ..triage.failures import to_failure

_SIZES = strategies.sampled_from([0, 1, 2, 3, 4, EMPTY, 1, 2, 8, 16])
_NARROW_SIZES = strategies.sampled_from([0, 1, 2, 0, 1, 2, EMPTY])


class _HypothesisSource:
    def __init__(self, draw: strategies.DrawFn) -> None:
        self._draw = draw

    def pick(self, label: Label, options: int, plain: float = 0.0) -> int:
        taken = plain and self.number(label, 10) < 10 * plain
        return 0 if taken else self.number(label, options)

    def size(self, label: Label, sizes: Sizes = WIDE) -> int:
        return self._draw(_NARROW_SIZES if sizes is NARROW else _SIZES)

    def number(self, label: Label, options: int) -> int:
        return self._draw(strategies.integers(0, options - 1))


class DrawnCase(Case):
    """One that Hypothesis can print."""

    def __repr__(self) -> str:
        return "; ".join(call_lines(self))


def cases_of(generator: Generator) -> strategies.SearchStrategy[Case]:
    @strategies.composite
    def drawn(draw: strategies.DrawFn) -> Case:
        try:
            with standard_mode():
                case = generator.case(_HypothesisSource(draw), SMALL_ROOM)
            return DrawnCase(*msgspec.structs.astuple(case))
        except NoCaseError:
            hypothesis.reject()

    return drawn()


def strategy(
    op: str, backend: Any = None, *, specs: Sequence[str | SpecSource] = (), opset: int | None = None
) -> strategies.SearchStrategy[Case]:
    """A strategy for an operator's cases. Given a backend, it keeps to what that declares and implements."""
    catalogue, limits = Catalogue(specs, opset), Limits(opset=opset)
    if backend is not None:
        with standard_mode():
            capabilities = capabilities_of(_driver(backend), catalogue)
        catalogue = catalogue.at(opset := opset or capabilities.limits.opset)
        absent = (name for name in helpers(catalogue, catalogue[op]) if not capabilities.method(name))
        limits = dataclasses.replace(capabilities.limits, absent=frozenset(absent), opset=opset)
    return cases_of(Generator(catalogue.select([catalogue[op].op])[0], Oracle(catalogue), limits))


def check(backend: Any, case: Case) -> None:
    """Run a case in this process. AssertionError if the backend fails it; NotImplementedError if it declines."""
    __tracebackhide__ = True
    with standard_mode():
        driver = _driver(backend, case.opset)
        capabilities = capabilities_of(driver, {step.spec.method for step in case.steps})
        for step in case.steps:
            if not capabilities.method(step.spec.op):
                raise NotImplementedError(f"the backend has no method for {step.spec.op}")
            if step.clause and not capabilities.limits.validates:
                raise NotImplementedError("the backend sets `validates = False`")
        violation = Judge(driver, capabilities, _oracle()).verdict(case).violation
    if violation and violation.check == "unsupported":
        raise NotImplementedError(violation.got)
    if violation:
        raise AssertionError(format_failure(type(driver.backend).__name__, to_failure(case, violation)))


def _driver(backend: Any, opset: int | None = None) -> Driver:
    return Driver(
        lambda: load(backend) if isinstance(backend, str) else backend() if isinstance(backend, type) else backend,
        opset,
    )


@cache
def _oracle() -> Oracle:
    return Oracle(Catalogue())
