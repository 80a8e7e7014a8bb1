"""Kernels written once over an array module, for NumPy and CuPy alike."""

from ..counters import CounterKernels
from .activation import ActivationKernels
from .arithmetic import ArithmeticKernels
from .base import Tensor
from .logic import LogicKernels
from .reshape import ReshapeKernels
from .variables import VariableKernels

__all__ = ["ArrayKernels", "Tensor"]


class ArrayKernels(
    ActivationKernels,
    ArithmeticKernels,
    CounterKernels,
    LogicKernels,
    ReshapeKernels,
    VariableKernels,
):
    """Every operator. A subclass supplies the array module and the conversions."""
