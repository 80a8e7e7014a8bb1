"""Finds the parameters that a function and its reference have in common, so that both can be given new values."""

import functools
import inspect
import re
import warnings
from collections.abc import Iterator
from typing import Any

from torch import Tensor, nn

_DEPTH = 3


def shared_parameters(function: Any, reference: Any) -> dict[str, tuple[Tensor, Tensor]]:
    """With them come the buffers that are still all zeros or all ones."""
    found: dict[str, tuple[Tensor, Tensor]] = {}
    sides = _parameters(function), _parameters(reference)
    for trained in (True, False):
        ours, theirs = (
            {n: each for n, each in side.items() if isinstance(each, nn.Parameter) == trained} for side in sides
        )
        found |= _twins(ours, theirs)
    twinned = {id(each) for pair in found.values() for each in pair}
    if lone := [name for side in sides for name, each in side.items() if id(each) not in twinned]:
        warnings.warn(f"these have no twin on the other side, and keep their values: {', '.join(lone)}", stacklevel=6)
    return found


def _twins(ours: dict[str, Tensor], theirs: dict[str, Tensor]) -> dict[str, tuple[Tensor, Tensor]]:
    """The same object on both sides; else the same name and shape; else the same place, if all shapes agree."""
    pairs = {name: (each, each) for name, each in ours.items() if any(each is other for other in theirs.values())}
    ours = {name: each for name, each in ours.items() if name not in pairs}
    theirs = {name: each for name, each in theirs.items() if not any(each is one for one, _ in pairs.values())}
    others = [theirs[name] for name in ours] if ours.keys() == theirs.keys() else list(theirs.values())
    if [each.shape for each in ours.values()] == [each.shape for each in others]:
        return pairs | dict(zip(ours, zip(ours.values(), others, strict=True), strict=True))
    return pairs


def _parameters(root: Any) -> dict[str, Tensor]:
    found: dict[str, Tensor] = {}
    for name, parameter in _reached(root, "", _DEPTH):
        if parameter.is_floating_point() and not any(parameter is other for other in found.values()):
            name = re.sub(r"\W", "_", name)
            found[name if name not in found else f"{name}_{len(found)}"] = parameter
    return found


def _reached(value: Any, name: str, depth: int) -> Iterator[tuple[str, Tensor]]:
    """Through modules, bound methods, partial applications, and a function's defaults, closure and globals."""
    held: dict[str, Any] = {}
    if isinstance(value, nn.Parameter):
        yield name or "parameter", value
    elif isinstance(value, nn.Module):
        yield from value.named_parameters()
        yield from ((key, each) for key, each in value.named_buffers() if (each == 0).all() or (each == 1).all())
    elif inspect.ismethod(value):
        held = {name: value.__self__}
    elif isinstance(value, functools.partial):
        held = {name: value.func, **{f"argument{n}": each for n, each in enumerate(value.args)}, **value.keywords}
    elif inspect.isfunction(value):
        defaults = {key: each.default for key, each in inspect.signature(value).parameters.items()}
        try:
            used = inspect.getclosurevars(value)
        except ValueError:  # A name of the closure is not bound yet.
            return
        held = {**defaults, **used.nonlocals, **used.globals}
    for key, each in held.items() if depth else ():
        yield from _reached(each, key, depth - 1)
