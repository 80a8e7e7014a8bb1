"""The torch backend, on torch's own operators. A handle is a plain `torch.Tensor`."""

from ..counters import CounterKernels
from .activation import ActivationKernels
from .arithmetic import ArithmeticKernels
from .casting import CastingKernels
from .convolution import ConvolutionKernels
from .indexing import IndexingKernels
from .logic import LogicKernels
from .movement import MovementKernels
from .normalisation import NormalisationKernels
from .pooling import PoolingKernels
from .products import ProductKernels
from .quantisation import QuantisationKernels
from .reduction import ReductionKernels
from .reshape import ReshapeKernels
from .resize import ResizeKernels
from .variables import VariableKernels

__all__ = ["TorchBackend"]


class TorchBackend(
    ActivationKernels,
    ArithmeticKernels,
    CastingKernels,
    ConvolutionKernels,
    CounterKernels,
    IndexingKernels,
    LogicKernels,
    MovementKernels,
    NormalisationKernels,
    PoolingKernels,
    ProductKernels,
    QuantisationKernels,
    ReductionKernels,
    ReshapeKernels,
    ResizeKernels,
    VariableKernels,
):
    """Every operator, on any torch device."""
