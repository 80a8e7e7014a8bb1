"""Comparisons, and operators on truth values and on bits."""

import torch
from torch import Tensor

from ..rules import elementwise as rules
from .base import TorchBase
from .elementwise import Function, binary, call, unary

_INFINITY_TESTS: dict[tuple[bool, bool], Function] = {
    (True, True): torch.isinf,
    (True, False): torch.isneginf,
    (False, True): torch.isposinf,
    (False, False): lambda x: torch.zeros_like(x, dtype=torch.bool),
}


class LogicKernels(TorchBase):
    equal = binary(torch.eq, torch.bool)
    less = binary(torch.lt, torch.bool)
    less_or_equal = binary(torch.le, torch.bool)
    greater = binary(torch.gt, torch.bool)
    greater_or_equal = binary(torch.ge, torch.bool)
    and_ = binary(torch.logical_and)
    or_ = binary(torch.logical_or)
    xor = binary(torch.logical_xor)
    not_ = unary(torch.logical_not)
    bitwise_and = binary(torch.bitwise_and)
    bitwise_or = binary(torch.bitwise_or)
    bitwise_xor = binary(torch.bitwise_xor)
    bitwise_not = unary(torch.bitwise_not)
    is_nan = unary(torch.isnan, torch.bool)

    def bit_shift(self, x: Tensor, y: Tensor, *, direction: str | None = None, out: Tensor | None = None) -> Tensor:
        shift = torch.bitwise_left_shift if rules.shifts_left(direction) else torch.bitwise_right_shift
        return call(shift, (x, y), out)

    def is_inf(
        self, x: Tensor, *, detect_negative: int = 1, detect_positive: int = 1, out: Tensor | None = None
    ) -> Tensor:
        return call(_INFINITY_TESTS[bool(detect_negative), bool(detect_positive)], (x,), out, torch.bool)
