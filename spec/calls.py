"""What an operator's own spec says that a call would cost, for a user's expression that makes the call."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

from .budget import LimitError, TooCostlyError
from .dtypes import dtype_of
from .errors import SpecError
from .expressions import MEMO, Env, Expression, NoCaseError
from .guard import Guard
from .model import Spec

_ITEMS_PER_HOST_ELEMENT = 16
"""Specs and references go through a host input in Python, and may make an output for each element."""


class UndefinedCallError(NoCaseError):
    """An expression calls an operator outside what its spec defines, so the cost is unknown. It names the condition."""


def checked_inputs(spec: Spec, inputs: Sequence[Any], attrs: dict[str, Any], guard: Guard) -> list[Any]:
    """The inputs as arrays, once the call is known to stay within the limits."""
    env: Env = {MEMO: {}, "T": None} | dict.fromkeys(item.name for item in spec.inputs)
    env |= {attr.name: attrs.get(attr.name, attr.default) for attr in spec.attrs}
    given = []
    for item, value in zip(spec.inputs, inputs, strict=False):
        if value is not None:
            parts = guard.whole(value) if item.variadic else [value]
            guard.check_memory(8 * guard.elements(list(parts)))  # The reference may widen each.
            arrays = [guard.array(part) for part in parts]
            if item.host:
                guard.spend(_ITEMS_PER_HOST_ELEMENT * guard.elements(arrays))
            if item.follows == "T" and arrays:
                env["T"] = env["T"] or dtype_of(arrays[0]).name
            env[item.name] = arrays if item.variadic else arrays[0]
        given.append(env[item.name])
    try:
        undefined = _undefined_by(spec, env)
        _check_outputs(spec, env, guard)
    except SpecError as error:
        kind = TooCostlyError if isinstance(error, LimitError) else ValueError
        raise kind(f"for this call of {spec.op}, {error.cause}") from None
    if undefined:
        raise UndefinedCallError(f"{spec.op}/{undefined}")
    return given


def _undefined_by(spec: Spec, env: Env) -> str | None:
    """Outside the calls that a spec defines, its output shapes say nothing of what the reference allocates."""
    for slug, condition in _conditions(spec).items():
        if condition.evaluate(env):
            if slug in spec.undefined:
                return slug
            raise ValueError(f"it makes a call that breaks {spec.op}/{slug}, `{condition.text}`")
    return None


@cache
def _conditions(spec: Spec) -> dict[str, Expression]:
    """Those on shapes, attributes and host inputs. A bound may call an operator on any data, in any dtype."""
    tensors = {item.name for item in spec.inputs if not item.host}
    return {
        slug: condition
        for slug, condition in ({clause.slug: clause.when for clause in spec.errors} | spec.undefined).items()
        if not (condition.reads_dtype or condition.operators or condition.contents() & tensors)
    }


def _check_outputs(spec: Spec, env: Env, guard: Guard) -> None:
    for output in spec.outputs:
        if output.shape is None or output.shape.operators or (output.when and not output.when.evaluate(env)):
            continue
        shapes = output.shape.evaluate(env) if output.variadic else [output.shape.evaluate(env)]
        for shape in shapes:
            guard.check_shape(_most(spec, env) if None in shape else shape)
        if output.variadic:
            guard.check_shape([sum(math.prod(filter(None, shape)) for shape in shapes)])


def _most(spec: Spec, env: Env) -> list[int]:
    """A shape that depends on the data is taken to have room for every coordinate of the largest input."""
    arrays = [env[item.name] for item in spec.inputs if env[item.name] is not None and not item.variadic]
    return [max((array.size * array.ndim for array in arrays), default=1)]
