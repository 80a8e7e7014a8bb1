"""Classification losses."""

from torch import Tensor
from torch.nn import functional

from ..rules import losses as rules
from ..rules import normalise_axis
from .base import TorchBase

_NO_LABEL = -100
"""torch always ignores some label. This one has been rejected by then."""


class LossKernels(TorchBase):
    def negative_log_likelihood_loss(
        self,
        x: Tensor,
        target: Tensor,
        weight: Tensor | None = None,
        *,
        ignore_index: int | None = None,
        reduction: str = "mean",
    ) -> Tensor:
        return _loss(x, target, weight, ignore_index, reduction)

    def softmax_cross_entropy_loss(
        self,
        scores: Tensor,
        labels: Tensor,
        weights: Tensor | None = None,
        *,
        ignore_index: int | None = None,
        reduction: str = "mean",
    ) -> tuple[Tensor, Tensor]:
        """These are the two kernels that torch's `cross_entropy` calls."""
        log_prob = scores.log_softmax(normalise_axis(1, scores.ndim))
        return _loss(log_prob, labels, weights, ignore_index, reduction), log_prob


def _loss(log_prob: Tensor, labels: Tensor, weights: Tensor | None, ignore_index: int | None, reduction: str) -> Tensor:
    """The labels are checked first, since on a GPU a bad one would fault the device."""
    rules.check_loss(log_prob.shape, labels.shape, None if weights is None else weights.shape, reduction)
    labels = labels.long()
    if labels.numel():
        least, greatest = (labels if ignore_index is None else labels.masked_fill(labels == ignore_index, 0)).aminmax()
        rules.check_labels(int(least), int(greatest), log_prob.shape[1])
    ignored = _NO_LABEL if ignore_index is None else ignore_index
    return functional.nll_loss(log_prob, labels, weights, ignore_index=ignored, reduction=reduction)
