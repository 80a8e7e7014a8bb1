"""Kernels written once over an array module, for NumPy and CuPy alike."""

from ..counters import CounterKernels
from .activation import ActivationKernels
from .arithmetic import ArithmeticKernels
from .attention import AttentionKernels
from .base import Tensor
from .casting import CastingKernels
from .causal_conv import CausalConvKernels
from .composite_reduction import CompositeReductionKernels
from .contractions import ContractionKernels
from .convolution import ConvolutionKernels
from .creation import CreationKernels
from .cropping import CroppingKernels
from .cumulative import CumulativeKernels
from .deformable import DeformableKernels
from .determinant import DeterminantKernels
from .dropout import DropoutKernels
from .dynamic_quantisation import DynamicQuantisationKernels
from .folding import FoldingKernels
from .grids import GridKernels
from .group_statistics import GroupStatisticsKernels
from .hardmax import HardmaxKernels
from .indexing import IndexingKernels
from .linear_attention import LinearAttentionKernels
from .logic import LogicKernels
from .losses import LossKernels
from .movement import MovementKernels
from .ngrams import NgramKernels
from .normalisation import NormalisationKernels
from .norms import NormKernels
from .packing import PackingKernels
from .pooling import PoolingKernels
from .products import ProductKernels
from .quantisation import QuantisationKernels
from .quantised_products import QuantisedProductKernels
from .recurrent import RecurrentKernels
from .reduction import ReductionKernels
from .regions import RegionKernels
from .reshape import ReshapeKernels
from .resize import ResizeKernels
from .rotary import RotaryKernels
from .sequences import SequenceKernels
from .serving import ServingKernels
from .signal import SignalKernels
from .suppression import SuppressionKernels
from .unique import UniqueKernels
from .variables import VariableKernels

__all__ = ["ArrayKernels", "Tensor"]


class ArrayKernels(
    DeterminantKernels,
    QuantisedProductKernels,  # Before the classes that it extends.
    ActivationKernels,
    ArithmeticKernels,
    AttentionKernels,
    CastingKernels,
    CausalConvKernels,
    CompositeReductionKernels,
    ContractionKernels,
    ConvolutionKernels,
    CounterKernels,
    CreationKernels,
    CroppingKernels,
    CumulativeKernels,
    DeformableKernels,
    DropoutKernels,
    FoldingKernels,
    GridKernels,
    HardmaxKernels,
    DynamicQuantisationKernels,
    GroupStatisticsKernels,
    IndexingKernels,
    LinearAttentionKernels,
    LogicKernels,
    LossKernels,
    MovementKernels,
    NgramKernels,
    NormalisationKernels,
    PackingKernels,
    NormKernels,
    PoolingKernels,
    ProductKernels,
    QuantisationKernels,
    RecurrentKernels,
    ReductionKernels,
    RegionKernels,
    ReshapeKernels,
    ResizeKernels,
    RotaryKernels,
    SequenceKernels,
    ServingKernels,
    SignalKernels,
    SuppressionKernels,
    UniqueKernels,
    VariableKernels,
):
    """Every operator. A subclass supplies the array module and the conversions."""
