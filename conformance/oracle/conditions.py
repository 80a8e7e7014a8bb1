"""Conditions on a call, as baselines and narrowing state them."""

from functools import cache

import numpy as np

from ...spec.budget import LimitError
from ...spec.dtypes import dtype_of
from ...spec.errors import Place, SpecError
from ...spec.expressions import Env, NoCaseError, compile_expression
from ...spec.model import Spec
from ..case.case import Step, each
from ..case.narrowing import Narrowing


class RuledOutError(NoCaseError):
    """A call may be valid, but is not for this backend or this run."""


class ExcludedError(RuledOutError):
    """A call is outside what the user has confined its operator to."""

    def __init__(self) -> None:
        super().__init__("the run's narrowing excludes it")


def call_of(step: Step) -> Env:
    """What a condition can read of a call."""
    pairs = zip(step.spec.inputs, step.inputs, strict=True) if step.constants else ()
    constants = [item.name for item, operand in pairs if any(value in step.constants for value in each(operand))]
    form = {"in_place": step.out is not None, "layouts": step.layouts, "constants": constants, "static": step.static}
    return form | step.env


class Condition:
    """It does not hold of a call for which it cannot be evaluated."""

    def __init__(self, text: str, spec: Spec, place: Place | None = None) -> None:
        self._evaluate = compile_expression(text, spec.scope, lambda: place or Place("a condition")).evaluate

    def __call__(self, call: Env) -> bool:
        try:
            with np.errstate(all="ignore"):
                return bool(self._evaluate(call))
        except LimitError:
            raise
        except (SpecError, NoCaseError, ValueError):
            return False


def check_inside(step: Step, only: Narrowing) -> None:
    """ExcludedError unless the call is inside."""
    spec, env = step.spec, step.env
    tensors = [array for item in spec.inputs if not item.host for array in each(env[item.name])]
    given = [value for value in step.operands if value.given is not None and not value.host]
    outputs = [shape for outline in step.outlines if not outline.output.host for shape in outline.shapes or ()]
    if (
        (spec.dtypes and env["T"] and env["T"] not in only.dtypes)
        or any(value.layout not in only.layouts for value in given)
        or (only.non_empty and any(0 in shape for shape in (*(array.shape for array in tensors), *outputs)))
        or (tensors and only.ranks is not None and max(array.ndim for array in tensors) not in only.ranks)
        or not all(_condition(text, spec)(call_of(step)) for text in only.conditions)
        or (only.finite and not all(np.isfinite(v.array).all() for v in step.operands if dtype_of(v.array).is_float))
    ):
        raise ExcludedError


def fits(text: str, spec: Spec) -> bool:
    """Whether a condition uses only names that the operator has."""
    try:
        _condition(text, spec)
    except SpecError:
        return False
    return True


@cache
def _condition(text: str, spec: Spec) -> Condition:
    return Condition(text, spec)
