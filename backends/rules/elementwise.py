"""Defaults and checks for the arithmetic, activation and logic operators."""

from collections.abc import Sequence

import numpy as np

from . import Shape, require

LEAKY_RELU_ALPHA = float(np.float32(0.01))
HARD_SIGMOID_ALPHA = float(np.float32(0.2))
SELU_ALPHA = float(np.float32(1.6732632))
SELU_GAMMA = float(np.float32(1.050701))


def check_fits(shape: Shape, dtype: object, target_shape: Shape, target_dtype: object) -> None:
    """A result may replace the first input only if neither its shape nor its dtype would change."""
    require(shape == target_shape, "in place, the result must have the shape of the first input")
    require(dtype == target_dtype, "in place, the result must have the dtype of the first input")


def check_some(inputs: Sequence[object]) -> None:
    require(inputs, "there must be an input")


def check_bound(shape: Shape) -> None:
    require(len(shape) == 0, "min and max must be scalars")


def check_gate(gate: Shape, value: Shape) -> None:
    require(tuple(gate) == tuple(value), "the gate and the value must have the same shape")


def truncates(fmod: int) -> bool:
    """Whether Mod's remainder takes the sign of the dividend, and not of the divisor."""
    require(fmod in (0, 1), "fmod must be 0 or 1")
    return fmod == 1


def approximates(approximate: str) -> bool:
    require(approximate in ("none", "tanh"), "approximate must be none or tanh")
    return approximate == "tanh"


def shifts_left(direction: str | None) -> bool:
    require(direction in ("LEFT", "RIGHT"), "direction must be LEFT or RIGHT")
    return direction == "LEFT"
