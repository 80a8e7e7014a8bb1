"""Comparisons, and operators on truth values and on bits."""

from ..rules import elementwise as rules
from .base import Array, Tensor
from .elementwise import Elementwise, binary, unary


class LogicKernels(Elementwise):
    equal = binary("equal", bool)
    less = binary("less", bool)
    less_or_equal = binary("less_equal", bool)
    greater = binary("greater", bool)
    greater_or_equal = binary("greater_equal", bool)
    and_ = binary("logical_and")
    or_ = binary("logical_or")
    xor = binary("logical_xor")
    not_ = unary("logical_not")
    bitwise_and = binary("bitwise_and")
    bitwise_or = binary("bitwise_or")
    bitwise_xor = binary("bitwise_xor")
    bitwise_not = unary("invert")
    is_nan = unary("isnan", bool)

    def bit_shift(self, x: Tensor, y: Tensor, *, direction: str | None = None, out: Tensor | None = None) -> Tensor:
        left = rules.shifts_left(direction)

        def formula(v: Array, n: Array) -> Array:
            """CuPy leaves a shift that is negative, or by the width or more, to the compiler."""
            inside = (n >= 0) & (n < 8 * v.itemsize)
            if left:
                return self.xp.left_shift(v, n) * inside
            return self.xp.where(inside, self.xp.right_shift(v, n), -(v < 0).astype(v.dtype))

        return self._elementwise(formula, (x, y), out)

    def is_inf(
        self, x: Tensor, *, detect_negative: int = 1, detect_positive: int = 1, out: Tensor | None = None
    ) -> Tensor:
        def formula(v: Array) -> Array:
            return self.xp.isinf(v) & (((v < 0) & bool(detect_negative)) | ((v > 0) & bool(detect_positive)))

        return self._elementwise(formula, (x,), out, bool)
