"""Activation functions."""

import functools

import torch
from torch import Tensor
from torch.nn import functional

from ..rules import check_broadcasts_to
from ..rules import elementwise as rules
from .base import TorchBase
from .elementwise import call, check_call, compose, unary

_SOFTPLUS_THRESHOLD = 40
"""Above this torch returns its input. Its default of 20 is too early for float64."""


class ActivationKernels(TorchBase):
    sigmoid = unary(torch.sigmoid)
    softplus = unary(functools.partial(functional.softplus, threshold=_SOFTPLUS_THRESHOLD))

    def relu(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return functional.relu(x, _in_place(x, out))

    def leaky_relu(self, x: Tensor, *, alpha: float = rules.LEAKY_RELU_ALPHA, out: Tensor | None = None) -> Tensor:
        return functional.leaky_relu(x, alpha, _in_place(x, out))

    def p_relu(self, x: Tensor, slope: Tensor, *, out: Tensor | None = None) -> Tensor:
        check_broadcasts_to(slope.shape, x.shape)
        # The kernel behind `torch.prelu`, which itself takes only one slope for each channel.
        return compose(torch._prelu_kernel, (x, slope), out)

    def elu(self, x: Tensor, *, alpha: float = 1.0, out: Tensor | None = None) -> Tensor:
        return functional.elu(x, alpha, _in_place(x, out))

    def celu(self, x: Tensor, *, alpha: float = 1.0, out: Tensor | None = None) -> Tensor:
        return functional.celu(x, alpha, _in_place(x, out))

    def selu(
        self,
        x: Tensor,
        *,
        alpha: float = rules.SELU_ALPHA,
        gamma: float = rules.SELU_GAMMA,
        out: Tensor | None = None,
    ) -> Tensor:
        """The kernel behind `torch.selu`, which itself has fixed constants."""
        result: Tensor = (torch.ops.aten.elu_ if _in_place(x, out) else torch.ops.aten.elu)(x, alpha, gamma)
        return result

    def gelu(self, x: Tensor, *, approximate: str = "none", out: Tensor | None = None) -> Tensor:
        rules.approximates(approximate)
        return call(functools.partial(functional.gelu, approximate=approximate), (x,), out)

    def hard_sigmoid(
        self,
        x: Tensor,
        *,
        alpha: float = rules.HARD_SIGMOID_ALPHA,
        beta: float = 0.5,
        out: Tensor | None = None,
    ) -> Tensor:
        """torch's own has a fixed slope and offset."""
        wide = torch.promote_types(x.dtype, torch.float32)
        return compose(lambda v: (alpha * v.to(wide) + beta).clamp(0, 1), (x,), out)

    def hard_swish(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return functional.hardswish(x, _in_place(x, out))

    def softsign(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return compose(functional.softsign, (x,), out)

    def mish(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return functional.mish(x, _in_place(x, out))

    def swish(self, x: Tensor, *, alpha: float = 1.0, out: Tensor | None = None) -> Tensor:
        if alpha == 1:
            return functional.silu(x, _in_place(x, out))
        return compose(lambda v: _swish(v, alpha), (x,), out)

    def swi_glu(self, a: Tensor, b: Tensor, *, alpha: float = 1.0, out: Tensor | None = None) -> Tensor:
        rules.check_gate(a.shape, b.shape)
        return compose(lambda gate, value: _swish(gate, alpha) * value, (a, b), out)

    def ge_glu(self, a: Tensor, b: Tensor, *, approximate: str = "none", out: Tensor | None = None) -> Tensor:
        rules.check_gate(a.shape, b.shape)
        rules.approximates(approximate)
        return compose(lambda gate, value: functional.gelu(gate, approximate=approximate) * value, (a, b), out)

    def thresholded_relu(self, x: Tensor, *, alpha: float = 1.0, out: Tensor | None = None) -> Tensor:
        return functional.threshold(x, alpha, 0.0, _in_place(x, out))

    def shrink(self, x: Tensor, *, bias: float = 0.0, lambd: float = 0.5, out: Tensor | None = None) -> Tensor:
        """torch's own take floats, and a bias of zero or of `lambd`."""
        if x.is_floating_point() and bias in (0, lambd):
            native = functional.softshrink if bias else functional.hardshrink
            return call(functools.partial(native, lambd=lambd), (x,), out)
        step = bias if x.is_floating_point() else int(bias)
        return compose(lambda v: torch.where(v < -lambd, v + step, torch.where(v > lambd, v - step, 0)), (x,), out)


def _swish(x: Tensor, alpha: float) -> Tensor:
    """torch's own has a fixed alpha of 1."""
    return functional.silu(x) if alpha == 1 else x * torch.sigmoid(alpha * x)


def _in_place(x: Tensor, out: Tensor | None) -> bool:
    check_call((x,), out)
    return out is not None
