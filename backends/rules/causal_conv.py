"""Shapes for CausalConvWithState."""

from . import Shape, require


def history(
    x: Shape, weight: Shape, bias: Shape | None, past_state: Shape | None, activation: str, dilation: int
) -> tuple[int, int, int]:
    """The shape of the state."""
    require(activation in ("none", "silu", "swish"), "activation must be none, silu or swish")
    require(len(x) == len(weight) == 3, "input and weight must have rank 3")
    require(tuple(weight[:2]) == (x[1], 1), "weight must have one filter for each channel")
    require(weight[2] > 0 and dilation > 0, "the kernel's size and dilation must be positive")
    state = x[0], x[1], (weight[2] - 1) * dilation
    require(state[2] + 1 < 2**63, "the dilated kernel's size must fit in 64 bits")
    require(bias is None or tuple(bias) == (x[1],), "bias must have one element for each channel")
    require(past_state is None or tuple(past_state) == state, "past_state must hold all that the kernel reaches")
    return state
