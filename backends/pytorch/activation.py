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


def _in_place(x: Tensor, out: Tensor | None) -> bool:
    check_call((x,), out)
    return out is not None
