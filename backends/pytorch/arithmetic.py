"""Elementwise arithmetic."""

import functools

import torch
from torch import Tensor

from ..rules import elementwise as rules
from .base import TorchBase
from .elementwise import Function, binary, call, check_call, compose, unary

_quotient = functools.partial(torch.div, rounding_mode="trunc")


class ArithmeticKernels(TorchBase):
    add = binary(torch.add)
    sub = binary(torch.sub)
    mul = binary(torch.mul)
    neg = unary(torch.neg)
    abs = unary(torch.abs)
    sign = unary(torch.sign)
    reciprocal = unary(torch.reciprocal)
    floor = unary(torch.floor)
    ceil = unary(torch.ceil)
    round = unary(torch.round)
    sqrt = unary(torch.sqrt)
    exp = unary(torch.exp)
    log = unary(torch.log)
    sin = unary(torch.sin)
    cos = unary(torch.cos)
    tan = unary(torch.tan)
    tanh = unary(torch.tanh)
    acos = unary(torch.acos)
    acosh = unary(torch.acosh)
    asin = unary(torch.asin)
    asinh = unary(torch.asinh)
    atan = unary(torch.atan)
    atanh = unary(torch.atanh)
    cosh = unary(torch.cosh)
    sinh = unary(torch.sinh)
    expm1 = unary(torch.expm1)
    log1p = unary(torch.log1p)
    erf = unary(torch.erf)

    def div(self, a: Tensor, b: Tensor, *, out: Tensor | None = None) -> Tensor:
        return call(torch.div if a.is_floating_point() else _quotient, (a, b), out)

    def mod(self, a: Tensor, b: Tensor, *, fmod: int = 0, out: Tensor | None = None) -> Tensor:
        return call(torch.fmod if rules.truncates(fmod) else torch.remainder, (a, b), out)

    def pow(self, x: Tensor, y: Tensor, *, out: Tensor | None = None) -> Tensor:
        if x.dtype == y.dtype:
            return call(torch.pow, (x, y), out)
        # torch would first convert both to one dtype, which may hold neither.
        return compose(_float_power if x.is_floating_point() else _integer_power, (x, y), out)

    def max(self, inputs: list[Tensor], *, out: Tensor | None = None) -> Tensor:
        return _extreme_of(torch.maximum, inputs, out)

    def min(self, inputs: list[Tensor], *, out: Tensor | None = None) -> Tensor:
        return _extreme_of(torch.minimum, inputs, out)

    def sum(self, inputs: list[Tensor], *, out: Tensor | None = None) -> Tensor:
        rules.check_some(inputs)
        return compose(_total, inputs, out)

    def mean(self, inputs: list[Tensor], *, out: Tensor | None = None) -> Tensor:
        rules.check_some(inputs)
        return compose(lambda *terms: _total(*terms) / len(terms), inputs, out)

    def clip(
        self, x: Tensor, low: Tensor | None = None, high: Tensor | None = None, *, out: Tensor | None = None
    ) -> Tensor:
        if low is None and high is None:
            return compose(torch.clone, (x,), out)
        for bound in (low, high):
            if bound is not None:
                rules.check_bound(bound.shape)
        return call(functools.partial(torch.clamp, min=low, max=high), (x,), out)


def _extreme_of(pick: Function, inputs: list[Tensor], out: Tensor | None) -> Tensor:
    """Only the last step writes the target, which may be any number of the inputs."""
    rules.check_some(inputs)
    check_call(inputs, out)
    return pick(functools.reduce(pick, inputs[1:-1], inputs[0]), inputs[-1], out=out)


def _total(first: Tensor, *rest: Tensor) -> Tensor:
    return functools.reduce(torch.add, rest, first) if rest else first.clone()


def _float_power(x: Tensor, y: Tensor) -> Tensor:
    power = torch.pow(x.double(), y.double())
    if y.is_floating_point():
        return power
    # An odd exponent beyond 2**53 has just become an even one.
    return torch.where(y.long() % 2 == 1, power.copysign(x), power)


def _integer_power(x: Tensor, y: Tensor) -> Tensor:
    exact = torch.pow(x.long(), y.long())
    if not y.is_floating_point():
        return exact
    return torch.where(y == y.long(), exact, torch.pow(x.double(), y.double()).long())
