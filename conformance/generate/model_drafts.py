"""Gives a model's call its data. The spec's clauses say which data is valid, so no operator needs a rule here."""

import contextlib
import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ...spec.dtypes import DTYPES, Array
from ...spec.expressions import MEMO, OPERATORS, Env, NoCaseError
from ...spec.model import Input, Spec
from ...spec.model_calls import ModelCall, Operand
from ..oracle.draft import Draft
from ..oracle.oracle import Oracle
from .draws import Draws

_SITE = ("", 0)


def ones(operand: Operand) -> Array:
    """They take no memory."""
    return np.broadcast_to(np.ones((), DTYPES[operand.dtype].numpy), operand.shape)


def call_env(spec: Spec, call: ModelCall, oracle: Oracle, array_of: Callable[[Input, int, Operand], Array]) -> Env:
    """`array_of` gives the data at each place of each input."""
    env: Env = {OPERATORS: oracle.operators(spec), MEMO: {}}
    for item, operands in zip(spec.inputs, call.inputs, strict=True):
        arrays = [array_of(item, index, operand) for index, operand in enumerate(operands)]
        env[item.name] = arrays if item.variadic else next(iter(arrays), None)
    return env | {attr.name: call.attrs.get(attr.name, attr.default) for attr in spec.attrs}


def valid_draft(
    spec: Spec, call: ModelCall, oracle: Oracle, draws: Draws, own: bool, free: Callable[[Operand], Array] | None = None
) -> Draft:
    """NoCaseError if no data that is tried makes the call valid.

    With `own`, it keeps the model's constants. `free` gives the data of inputs that may hold anything.
    """
    extents = sorted({extent for operands in call.inputs for each in operands for extent in each.shape}, reverse=True)
    options: dict[tuple[str, int], Iterator[Array]] = {}
    latest: dict[tuple[str, int], Array] = {}
    for item, operands in zip(spec.inputs, call.inputs, strict=True):
        for index, operand in enumerate(operands):
            if operand.value is not None and (own or item.host):
                options[item.name, index] = iter([operand.value])
            elif item.drawn_whole:
                options[item.name, index] = _likely_valid(operand, draws, extents)
            else:
                options[item.name, index] = iter([free(operand) if free else _data(draws, operand)])
    causes: list[str] = []
    while (
        found := {place: array for place, each in options.items() for array in itertools.islice(each, 1)}
    ) or not causes:
        latest.update(found)
        env = call_env(spec, call, oracle, lambda item, index, _: latest[item.name, index])
        try:
            if (clause := oracle.classify(spec, env)) is None:
                omitted = {attr.name for attr in spec.attrs} - call.attrs.keys()
                return Draft(spec, {name: value for name, value in env.items() if name != MEMO}, omitted=omitted)
            causes.append(f"it breaks `{clause.slug}`")
        except NoCaseError as error:
            causes.append(str(error) or "it lacks an input")
    raise NoCaseError(causes[-1])


def _data(draws: Draws, operand: Operand) -> Array:
    return draws.data(_SITE, operand.shape, operand.dtype)


def _likely_valid(operand: Operand, draws: Draws, extents: list[int]) -> Iterator[Array]:
    """Data for an input whose values the spec draws itself, the most telling first.

    Floats may be weights, which keep a sum small, or scales. Integers may be indices along any axis of the call.
    """
    dtype, shape, data = DTYPES[operand.dtype], operand.shape, _data(draws, operand)
    if dtype.is_float:
        scale = 3 * math.sqrt(shape[-1]) if len(shape) > 1 and shape[-1] else 1
        data = np.asarray(data.astype(np.float64) / scale).astype(dtype.numpy)
        yield from (data, np.asarray(np.abs(data)))
    else:
        yield data
        limits = [extent for extent in extents if 0 < extent <= dtype.high]
        attempts = [partial(draws.integers, _SITE, shape, low, limit - 1) for low in (0, 1) for limit in limits]
        axes = range(len(shape))
        attempts += [partial(draws.unique_integers, _SITE, shape, limit, axis) for limit in limits for axis in axes]
        for attempt in attempts:
            with contextlib.suppress(NoCaseError):
                yield np.asarray(attempt()).astype(dtype.numpy)
    yield from (ones(operand), np.zeros(shape, dtype.numpy))
    if operand.value is not None:
        yield operand.value
