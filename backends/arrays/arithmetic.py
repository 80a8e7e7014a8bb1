"""Elementwise arithmetic."""

import functools
from collections.abc import Callable

import numpy as np

from ..rules import elementwise as rules
from .base import FLOATS, Array, Tensor
from .elementwise import Elementwise, binary, unary


class ArithmeticKernels(Elementwise):
    add = binary("add")
    sub = binary("subtract")
    mul = binary("multiply")
    neg = unary("negative")
    abs = unary("absolute")
    sign = unary("sign")
    reciprocal = unary("reciprocal")
    floor = unary("floor")
    ceil = unary("ceil")
    round = unary("rint")
    sqrt = unary("sqrt")
    exp = unary("exp")
    log = unary("log")
    sin = unary("sin")
    cos = unary("cos")
    tan = unary("tan")
    tanh = unary("tanh")
    acos = unary("arccos")
    acosh = unary("arccosh")
    asin = unary("arcsin")
    asinh = unary("arcsinh")
    atan = unary("arctan")
    atanh = unary("arctanh")
    cosh = unary("cosh")
    sinh = unary("sinh")
    expm1 = unary("expm1")
    log1p = unary("log1p")

    def erf(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return self._elementwise(self._special.erf, (x,), out)

    def div(self, a: Tensor, b: Tensor, *, out: Tensor | None = None) -> Tensor:
        return self._elementwise(self.xp.divide if a.data.dtype in FLOATS else _quotient, (a, b), out)

    def mod(self, a: Tensor, b: Tensor, *, fmod: int = 0, out: Tensor | None = None) -> Tensor:
        floats = a.data.dtype in FLOATS
        if rules.truncates(fmod):
            return self._elementwise(self.xp.fmod if floats else _remainder, (a, b), out)
        return self._elementwise(self._floored_remainder if floats else self.xp.remainder, (a, b), out)

    def pow(self, x: Tensor, y: Tensor, *, out: Tensor | None = None) -> Tensor:
        formula = self._float_power if x.data.dtype in FLOATS else self._integer_power
        return self._elementwise(formula, (x, y), out)

    def max(self, inputs: list[Tensor], *, out: Tensor | None = None) -> Tensor:
        return self._fold(self.xp.maximum, inputs, out)

    def min(self, inputs: list[Tensor], *, out: Tensor | None = None) -> Tensor:
        return self._fold(self.xp.minimum, inputs, out)

    def sum(self, inputs: list[Tensor], *, out: Tensor | None = None) -> Tensor:
        return self._fold(self.xp.add, inputs, out)

    def mean(self, inputs: list[Tensor], *, out: Tensor | None = None) -> Tensor:
        rules.check_some(inputs)
        return self._elementwise(lambda *terms: functools.reduce(self.xp.add, terms) / len(terms), inputs, out)

    def clip(
        self, x: Tensor, low: Tensor | None = None, high: Tensor | None = None, *, out: Tensor | None = None
    ) -> Tensor:
        bounds = [bound for bound in (low, high) if bound is not None]
        for bound in bounds:
            rules.check_bound(bound.data.shape)

        def formula(values: Array, *limits: Array) -> Array:
            values = values.copy() if low is None else self.xp.maximum(values, limits[0])
            return values if high is None else self.xp.minimum(values, limits[-1])

        return self._elementwise(formula, (x, *bounds), out)

    def _fold(self, combine: Callable[..., Array], inputs: list[Tensor], out: Tensor | None) -> Tensor:
        rules.check_some(inputs)
        return self._elementwise(
            lambda first, *rest: functools.reduce(combine, rest, first) if rest else first.copy(), inputs, out
        )

    def _float_power(self, x: Array, y: Array) -> Array:
        xp = self.xp
        if x.dtype != y.dtype:
            x = x.astype(np.float64)
        power = xp.power(x, y.astype(x.dtype, copy=False))
        if y.dtype not in FLOATS:
            # An odd exponent beyond 2**53 has just become an even one.
            return xp.where(y & 1, xp.copysign(power, x), power)
        # For a scalar exponent of a half NumPy takes a square root, which differs at -0.0 and -inf.
        return xp.where((y == 0.5) & ((x == 0) | xp.isinf(x)), xp.absolute(x), power)

    def _floored_remainder(self, a: Array, b: Array) -> Array:
        """Rounded once. CuPy's own `remainder` rounds the quotient, and loses infinite divisors."""
        rest = self.xp.fmod(a, b)
        return self.xp.copysign(self.xp.where((rest != 0) & ((rest < 0) != (b < 0)), rest + b, rest), b)

    def _integer_power(self, x: Array, y: Array) -> Array:
        """Exact for whole exponents, in unsigned arithmetic, which wraps alike and takes every exponent."""
        xp = self.xp
        exact = xp.power(x.astype(np.uint64), y.astype(np.uint64)).astype(x.dtype)
        if y.dtype not in FLOATS:
            return exact
        truncated = xp.power(x.astype(np.float64), y.astype(np.float64)).astype(x.dtype)
        return xp.where((y == xp.floor(y)) & (y >= 0) & (y < 64), exact, truncated)


def _quotient(a: Array, b: Array) -> Array:
    """Integer division towards zero."""
    floor = a // b
    return floor + ((floor < 0) & (floor * b != a))


def _remainder(a: Array, b: Array) -> Array:
    """C's integer remainder. CuPy's own `fmod` goes through float64."""
    return a - _quotient(a, b) * b
