"""Makes one call on a backend, and sorts out what it returns or raises. Reproducers carry a copy."""

import copy
import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...spec.dtypes import Array
from ..drive.driver import Driver
from ..drive.graphs import Graph
from .verdict import Violation


class Returned(NamedTuple):
    """One output of a call."""

    name: str
    items: Sequence[str] | None = None
    """The names of its tensors, if it is a list of them."""
    form: str = "tensor"
    """Or `host`, or `state`, or `unwanted` if the call does not ask for it."""
    optional: bool = False
    undeclared: str = ""
    """Its dtype, if the backend does not list that."""


class Call(NamedTuple):
    """Its operands are the names of handles."""

    method: str
    inputs: Sequence[str | list[str] | None] = ()
    attrs: Mapping[str, Any] = {}
    outputs: Sequence[Returned] = ()
    out: str | None = None
    needs_out: bool = False
    """Whether a method with no `out` parameter counts as declining it."""
    wanted: list[str] | None = None
    """The outputs that it asks for, if not all. A method is told only if it has a parameter `outputs`."""
    graph: Graph | None = None
    """What to compile, and then call in place of a method."""


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error).strip()[:500]}".removesuffix(": ")


def declined(reason: str) -> Violation:
    return Violation("unsupported", "declined a case", got=reason)


def arguments(driver: Driver, call: Call, handles: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    if call.needs_out and not driver.fits(call.method, (), {"out": None}, whole=False):
        raise declined("the method has no `out` parameter")
    inputs = list(call.inputs)
    while inputs and inputs[-1] is None:
        inputs.pop()
    try:
        args = [[handles[n] for n in name] if isinstance(name, list) else name and handles[name] for name in inputs]
    except KeyError as error:
        raise declined(f"it leaves off {error.args[0]}") from None
    kwargs = {name: copy.copy(setting) for name, setting in call.attrs.items()}
    if call.wanted and driver.has_parameter(call.method, "outputs"):
        kwargs["outputs"] = list(call.wanted)
    return args, kwargs | ({"out": handles[call.out]} if call.out else {})


def unpacked(call: Call, returned: Any) -> list[tuple[Returned, str, Any]]:
    """Each handle with its output and its name. One that is left off is None."""
    outputs, parts = call.outputs, [returned]
    if len(outputs) > 1 and (isinstance(returned, tuple) or type(returned) is list):
        parts = list(returned)
    if outputs and not sum(not output.optional for output in outputs) <= len(parts) <= len(outputs):
        want = f"a tuple of {', '.join(output.name for output in outputs)}"
        raise Violation("returns", "gave the wrong number of outputs", want, str(len(parts)))
    found = []
    for output, part in itertools.zip_longest(outputs, parts if outputs else ()):
        if output.form == "unwanted":
            continue
        if output.items is None or (part is None and output.optional):
            found.append((output, output.name, part))
        elif isinstance(part, list | tuple) and len(part) == len(output.items):
            found += [(output, name, item) for name, item in zip(output.items, part, strict=True)]
        else:
            got = f"{len(part)} tensors" if isinstance(part, list | tuple) else f"a {type(part).__name__}"
            raise Violation(
                "returns", f"returned {output.name} in the wrong form", f"a list of {len(output.items)}", got
            )
    for output, name, item in found:
        host = output.form == "host"
        if not output.optional if item is None else host and not isinstance(item, np.ndarray | np.generic):
            want = "a NumPy array or scalar" if host else "a handle"
            raise Violation("returns", f"returned {name} in the wrong form", want, f"a {type(item).__name__}")
    return found


def results_of(driver: Driver, call: Call, returned: Any) -> list[Array | None]:
    """Whatever a call gave, read without judging its form. An error may still surface here."""
    parts = returned if len(call.outputs) > 1 and isinstance(returned, tuple | list) else [returned]
    return [
        None
        if item is None or output.form == "state"
        else np.asarray(item)
        if output.form == "host"
        else driver.read(item)
        for output, part in zip(call.outputs, parts, strict=False)
        for item in (part if output.items is not None and isinstance(part, tuple | list) else [part])
    ]


def check_error(driver: Driver, call: Call, handles: Mapping[str, Any], error: BaseException) -> str | None:
    """The class of an error, unless it is one that no call may raise."""
    kind, got = driver.error_class(error), describe_error(error)
    if (
        isinstance(error, TypeError)
        and not call.graph
        and not driver.fits(call.method, *arguments(driver, call, handles))
    ):
        raise Violation("signature", "has a method whose signature does not fit the call", got=got)
    if kind == "Unsupported":
        raise declined(got)
    if kind == "Fatal":
        raise Violation("crash", "exited, ran out of memory or faulted the device", got=got)
    return kind
