"""The torch backend, on torch's own operators. A handle is a plain `torch.Tensor`."""

from ..counters import CounterKernels
from .activation import ActivationKernels
from .arithmetic import ArithmeticKernels
from .casting import CastingKernels
from .composite_reduction import CompositeReductionKernels
from .convolution import ConvolutionKernels
from .creation import CreationKernels
from .cropping import CroppingKernels
from .cumulative import CumulativeKernels
from .deformable import DeformableKernels
from .dropout import DropoutKernels
from .folding import FoldingKernels
from .grids import GridKernels
from .hardmax import HardmaxKernels
from .indexing import IndexingKernels
from .logic import LogicKernels
from .movement import MovementKernels
from .ngrams import NgramKernels
from .normalisation import NormalisationKernels
from .packing import PackingKernels
from .pooling import PoolingKernels
from .products import ProductKernels
from .quantisation import QuantisationKernels
from .recurrent import RecurrentKernels
from .reduction import ReductionKernels
from .regions import RegionKernels
from .reshape import ReshapeKernels
from .resize import ResizeKernels
from .sequences import SequenceKernels
from .suppression import SuppressionKernels
from .unique import UniqueKernels
from .variables import VariableKernels

__all__ = ["TorchBackend"]


class TorchBackend(
    ActivationKernels,
    ArithmeticKernels,
    CastingKernels,
    CompositeReductionKernels,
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
    IndexingKernels,
    LogicKernels,
    MovementKernels,
    NgramKernels,
    NormalisationKernels,
    PackingKernels,
    PoolingKernels,
    ProductKernels,
    QuantisationKernels,
    RecurrentKernels,
    ReductionKernels,
    RegionKernels,
    ReshapeKernels,
    ResizeKernels,
    SequenceKernels,
    SuppressionKernels,
    UniqueKernels,
    VariableKernels,
):
    """Every operator, on any torch device."""
