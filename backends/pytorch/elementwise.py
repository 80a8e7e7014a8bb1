"""What the elementwise operators share: the checks before a native call, and writing in place."""

import functools
from collections.abc import Callable, Sequence
from typing import TypeAlias

import torch
from torch import Tensor

from ..rules import broadcast, check_target
from ..rules.elementwise import check_fits

Function: TypeAlias = Callable[..., Tensor]


def check_call(inputs: Sequence[Tensor], out: Tensor | None, dtype: torch.dtype | None = None) -> None:
    """The inputs broadcast, and `out` fits as it is: torch would resize it, or cast to its dtype."""
    shape = functools.reduce(broadcast, [tuple(x.shape) for x in inputs])
    if out is not None:
        check_target(out, inputs[0])
        check_fits(shape, dtype or out.dtype, out.shape, out.dtype)


def call(native: Function, inputs: Sequence[Tensor], out: Tensor | None, dtype: torch.dtype | None = None) -> Tensor:
    """Call a function that takes `out=`. Its result has `dtype`, or the first input's."""
    check_call(inputs, out, dtype)
    return native(*inputs) if out is None else native(*inputs, out=out)


def compose(formula: Function, inputs: Sequence[Tensor], out: Tensor | None) -> Tensor:
    """Call a function that has no in-place form, and round its result to the first input's dtype."""
    check_call(inputs, out)
    result = formula(*inputs).to(inputs[0].dtype)
    return result if out is None else out.copy_(result)


def unary(native: Function, dtype: torch.dtype | None = None) -> Function:
    """The operator that is exactly this function of torch's."""

    def method(self: object, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return call(native, (x,), out, dtype)

    return method


def binary(native: Function, dtype: torch.dtype | None = None) -> Function:
    """As `unary`, with two inputs."""

    def method(self: object, a: Tensor, b: Tensor, *, out: Tensor | None = None) -> Tensor:
        return call(native, (a, b), out, dtype)

    return method
