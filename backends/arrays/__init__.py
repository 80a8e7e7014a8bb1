"""Kernels written once over an array module, for NumPy and CuPy alike."""

from ..counters import CounterKernels
from .base import Tensor
from .reshape import ReshapeKernels
from .variables import VariableKernels

__all__ = ["ArrayKernels", "Tensor"]


class ArrayKernels(
    CounterKernels,
    ReshapeKernels,
    VariableKernels,
):
    """Every operator. A subclass supplies the array module and the conversions."""
