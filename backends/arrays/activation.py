"""Activation functions, in forms that neither overflow nor cancel."""

import math

from ..rules import check_broadcasts_to
from ..rules import elementwise as rules
from .base import Array, Tensor
from .elementwise import Elementwise


class ActivationKernels(Elementwise):
    def sigmoid(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return self._elementwise(self._logistic, (x,), out)

    def relu(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return self._elementwise(lambda v: self.xp.maximum(v, 0), (x,), out)

    def leaky_relu(self, x: Tensor, *, alpha: float = rules.LEAKY_RELU_ALPHA, out: Tensor | None = None) -> Tensor:
        return self._elementwise(lambda v: self._leak(v, alpha), (x,), out)

    def p_relu(self, x: Tensor, slope: Tensor, *, out: Tensor | None = None) -> Tensor:
        check_broadcasts_to(slope.data.shape, x.data.shape)
        return self._elementwise(self._leak, (x, slope), out)

    def elu(self, x: Tensor, *, alpha: float = 1.0, out: Tensor | None = None) -> Tensor:
        xp = self.xp
        return self._elementwise(lambda v: xp.where(v < 0, alpha * xp.expm1(v), v), (x,), out)

    def gelu(self, x: Tensor, *, approximate: str = "none", out: Tensor | None = None) -> Tensor:
        formula = self._tanh_gelu if rules.approximates(approximate) else self._gelu
        return self._elementwise(formula, (x,), out)

    def softplus(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        xp = self.xp
        return self._elementwise(lambda v: xp.maximum(v, 0) + xp.log1p(xp.exp(-abs(v))), (x,), out)

    def hard_sigmoid(
        self,
        x: Tensor,
        *,
        alpha: float = rules.HARD_SIGMOID_ALPHA,
        beta: float = 0.5,
        out: Tensor | None = None,
    ) -> Tensor:
        return self._elementwise(lambda v: self._clamp_to_unit(alpha * v + beta), (x,), out)

    def hard_swish(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return self._elementwise(lambda v: v * self._clamp_to_unit((v + 3) / 6), (x,), out)

    def _logistic(self, x: Array) -> Array:
        decay = self.xp.exp(-abs(x))
        return self.xp.where(x < 0, decay, 1) / (1 + decay)

    def _leak(self, x: Array, slope: Array) -> Array:
        return self.xp.where(x < 0, slope * x, x)

    def _gelu(self, x: Array) -> Array:
        return x * (0.5 * self._special.erfc(x * -math.sqrt(0.5)))

    def _tanh_gelu(self, x: Array) -> Array:
        """`(1 + tanh(u)) / 2` is the logistic function of `2u`."""
        return x * self._logistic(math.sqrt(8 / math.pi) * (x + 0.044715 * x * x * x))

    def _clamp_to_unit(self, x: Array) -> Array:
        return self.xp.maximum(self.xp.minimum(x, 1), 0)
