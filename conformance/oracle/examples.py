"""A spec's worked examples, as cases that are first held against the reference."""

from typing import Any

import numpy as np

from ...spec.compiler import as_attribute
from ...spec.dtypes import DTYPES, Array, dtype_of
from ...spec.errors import SpecError
from ...spec.expressions import Env, NoCaseError
from ...spec.model import Spec
from ..case.case import EVERYTHING, MAX_ELEMENTS, Case, Limits, Step
from ..case.text import tensor_text
from .builder import Builder
from .draft import Draft
from .oracle import Oracle


def example_case(spec: Spec, index: int, oracle: Oracle, limits: Limits) -> Case:
    example = spec.fields.examples[index]
    builder = Builder(spec, oracle, limits, MAX_ELEMENTS)
    try:
        with np.errstate(all="ignore"):
            step = builder.add(_draft(spec, example))
            problem = _disagreement(example, step)
    except NoCaseError:
        if limits != EVERYTHING:
            raise
        problem = "is undefined"
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
        problem = f"cannot be read: {error}"
    if problem:
        hint = "Correct it. A tensor is a number, nested lists, or {dtype, shape, data}."
        raise SpecError(spec.place(("examples", index)), f"example {index + 1} {problem}", hint)
    builder.read_state(*builder.case.values.values())
    return builder.case


def _draft(spec: Spec, example: dict[str, Any]) -> Draft:
    env: Env = {}
    for item in spec.inputs:
        dtype = example.get("T", item.dtypes[0]) if item.follows == "T" else item.dtypes[0]
        written = example.get(item.name)
        if written is None:
            env[item.name] = None
        else:
            env[item.name] = [_tensor(part, dtype) for part in written] if item.variadic else _tensor(written, dtype)
    for attr in spec.attrs:
        written = example.get(attr.name)
        is_tensor = attr.type == "tensor" and written is not None
        env[attr.name] = as_attribute(_tensor(written, "float32") if is_tensor else written, attr.type)
    return Draft(spec, env, "target" if spec.inplace and spec.inplace.requirement else None)


def _tensor(written: Any, dtype: str) -> Array:
    if not isinstance(written, dict):
        return np.array(written, DTYPES[dtype].numpy)
    kind = DTYPES[written.get("dtype", dtype)].numpy
    if np.prod([extent or 1 for extent in written.get("shape", [])], dtype=object) > MAX_ELEMENTS:
        raise ValueError(f"a tensor may have at most {MAX_ELEMENTS:,} elements")
    if "data" not in written:
        return np.ones(written["shape"], kind)
    array = np.array(written["data"], kind)
    return array.reshape(written.get("shape", array.shape))


def _disagreement(example: dict[str, Any], step: Step) -> str | None:
    broken = step.clause and step.clause.slug
    if broken != example.get("error"):
        return f"breaks the clause `{broken}`" if broken else f"does not break `{example['error']}`"
    actual = {each.output.name: [part.array for part in each.expected] for each in step.predictions}
    variadic = {output.name for output in step.spec.outputs if output.variadic}
    if step.target:
        actual["after"] = [step.target.array]
    for name in actual.keys() & example.keys():
        stated = example[name] if name in variadic else [example[name]]
        if len(stated) != len(actual[name]) or not all(map(_close, stated, actual[name])):
            return f"states another `{name}` than the reference's {', '.join(map(tensor_text, actual[name]))}"
    return None


def _close(written: Any, actual: Array) -> bool:
    """Examples give floats to four digits or so."""
    stated = _tensor(written, dtype_of(actual).name)
    if stated.shape != actual.shape or stated.dtype != actual.dtype:
        return False
    if not dtype_of(actual).is_float:
        return bool((stated == actual).all())
    return np.allclose(stated.astype(np.float64), actual.astype(np.float64), 1e-3, 1e-6, equal_nan=True)
