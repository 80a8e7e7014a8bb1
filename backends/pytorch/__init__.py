"""The torch backend, on torch's own operators. A handle is a plain `torch.Tensor`."""

from ..counters import CounterKernels
from .activation import ActivationKernels
from .arithmetic import ArithmeticKernels
from .logic import LogicKernels
from .reshape import ReshapeKernels
from .variables import VariableKernels

__all__ = ["TorchBackend"]


class TorchBackend(
    ActivationKernels,
    ArithmeticKernels,
    CounterKernels,
    LogicKernels,
    ReshapeKernels,
    VariableKernels,
):
    """Every operator, on any torch device."""
