"""The causal depthwise convolution that carries its history from call to call."""

from ..rules import causal_conv as rules
from .base import ArrayBase, Tensor, widen


class CausalConvKernels(ArrayBase):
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
        xp, dtype = self.xp, x.data.dtype
        bias_shape, past_shape = (None if each is None else each.data.shape for each in (bias, past_state))
        state = rules.history(x.data.shape, weight.data.shape, bias_shape, past_shape, activation, dilation)
        joined = xp.concatenate([xp.zeros(state, dtype) if past_state is None else past_state.data, x.data], axis=2)
        samples, taps, length = widen(joined), widen(weight.data), x.data.shape[2]
        y = taps[..., 0] * samples[..., :length]
        for tap in range(1, taps.shape[2]):
            y += taps[..., tap] * samples[..., tap * dilation : tap * dilation + length]
        if bias is not None:
            y += widen(bias.data)[:, None]
        if activation != "none":
            y = y * xp.exp(xp.minimum(y, 0)) / (1 + xp.exp(-abs(y)))
        return self._tensor(y, dtype), Tensor(joined[..., length:].copy())
