"""The causal depthwise convolution that carries its history from call to call."""

import torch
from torch import Tensor
from torch.nn import functional

from ..rules import causal_conv as rules
from .base import TorchBase


class CausalConvKernels(TorchBase):
    def causal_conv_with_state(
        self,
        x: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        past_state: Tensor | None = None,
        *,
        activation: str = "none",
        dilation: int = 1,
    ) -> tuple[Tensor, Tensor]:
        bias_shape, past_shape = (None if each is None else each.shape for each in (bias, past_state))
        state = rules.history(x.shape, weight.shape, bias_shape, past_shape, activation, dilation)
        joined = torch.cat([x.new_zeros(state) if past_state is None else past_state, x], 2)
        if x.numel():
            y = torch.conv1d(joined, weight, bias, dilation=dilation if state[2] else 1, groups=x.shape[1])
        else:
            y = x.new_empty(x.shape)
        return y if activation == "none" else functional.silu(y), joined[..., x.shape[2] :].clone()
