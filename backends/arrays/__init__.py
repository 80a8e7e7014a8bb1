"""Kernels written once over an array module, for NumPy and CuPy alike."""

from ..counters import CounterKernels
from .activation import ActivationKernels
from .arithmetic import ArithmeticKernels
from .base import Tensor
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

__all__ = ["ArrayKernels", "Tensor"]


class ArrayKernels(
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
    """Every operator. A subclass supplies the array module and the conversions."""
