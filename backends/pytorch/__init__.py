"""The torch backend, on torch's own operators. A handle is a plain `torch.Tensor`."""

from ..counters import CounterKernels
from .reshape import ReshapeKernels
from .variables import VariableKernels

__all__ = ["TorchBackend"]


class TorchBackend(
    CounterKernels,
    ReshapeKernels,
    VariableKernels,
):
    """Every operator, on any torch device."""
