"""Activation functions, in forms that neither overflow nor cancel."""

import math

import numpy as np

from ..rules import check_broadcasts_to
from ..rules import elementwise as rules
from .base import FLOATS, Array, Tensor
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
        return self._elementwise(lambda v: self._elu(v, alpha), (x,), out)

    def celu(self, x: Tensor, *, alpha: float = 1.0, out: Tensor | None = None) -> Tensor:
        xp = self.xp
        return self._elementwise(lambda v: xp.where(v < 0, alpha * xp.expm1(v / alpha), v), (x,), out)

    def selu(
        self,
        x: Tensor,
        *,
        alpha: float = rules.SELU_ALPHA,
        gamma: float = rules.SELU_GAMMA,
        out: Tensor | None = None,
    ) -> Tensor:
        return self._elementwise(lambda v: gamma * self._elu(v, alpha), (x,), out)

    def gelu(self, x: Tensor, *, approximate: str = "none", out: Tensor | None = None) -> Tensor:
        formula = self._tanh_gelu if rules.approximates(approximate) else self._gelu
        return self._elementwise(formula, (x,), out)

    def softplus(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return self._elementwise(self._softplus, (x,), out)

    def softsign(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return self._elementwise(lambda v: v / (1 + abs(v)), (x,), out)

    def mish(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return self._elementwise(lambda v: v * self.xp.tanh(self._softplus(v)), (x,), out)

    def swish(self, x: Tensor, *, alpha: float = 1.0, out: Tensor | None = None) -> Tensor:
        return self._elementwise(lambda v: self._swish(v, alpha), (x,), out)

    def swi_glu(self, a: Tensor, b: Tensor, *, alpha: float = 1.0, out: Tensor | None = None) -> Tensor:
        rules.check_gate(a.data.shape, b.data.shape)
        return self._elementwise(lambda gate, value: self._swish(gate, alpha) * value, (a, b), out)

    def ge_glu(self, a: Tensor, b: Tensor, *, approximate: str = "none", out: Tensor | None = None) -> Tensor:
        rules.check_gate(a.data.shape, b.data.shape)
        gelu = self._tanh_gelu if rules.approximates(approximate) else self._gelu
        return self._elementwise(lambda gate, value: gelu(gate) * value, (a, b), out)

    def thresholded_relu(self, x: Tensor, *, alpha: float = 1.0, out: Tensor | None = None) -> Tensor:
        return self._elementwise(lambda v: self.xp.where(v > alpha, v, 0), (x,), out)

    def shrink(self, x: Tensor, *, bias: float = 0.0, lambd: float = 0.5, out: Tensor | None = None) -> Tensor:
        """Integers move by the whole part of the bias, in their own dtype, so that large ones keep their low bits."""
        xp, dtype = self.xp, x.data.dtype
        step = bias if dtype in FLOATS else np.int64(bias).astype(dtype)
        return self._elementwise(lambda v: xp.where(v < -lambd, v + step, xp.where(v > lambd, v - step, 0)), (x,), out)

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

    def _elu(self, x: Array, alpha: float) -> Array:
        return self.xp.where(x < 0, alpha * self.xp.expm1(x), x)

    def _softplus(self, x: Array) -> Array:
        return self.xp.maximum(x, 0) + self.xp.log1p(self.xp.exp(-abs(x)))

    def _swish(self, x: Array, alpha: float) -> Array:
        return x * self._logistic(alpha * x)

    def _leak(self, x: Array, slope: Array) -> Array:
        return self.xp.where(x < 0, slope * x, x)

    def _gelu(self, x: Array) -> Array:
        return x * (0.5 * self._special.erfc(x * -math.sqrt(0.5)))

    def _tanh_gelu(self, x: Array) -> Array:
        """`(1 + tanh(u)) / 2` is the logistic function of `2u`."""
        return x * self._logistic(math.sqrt(8 / math.pi) * (x + 0.044715 * x * x * x))

    def _clamp_to_unit(self, x: Array) -> Array:
        return self.xp.maximum(self.xp.minimum(x, 1), 0)
