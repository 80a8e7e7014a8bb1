"""Classification losses."""

import numpy as np

from ..rules import losses as rules
from .base import Array, Tensor, widen
from .normalisation import NormalisationKernels


class LossKernels(NormalisationKernels):
    def negative_log_likelihood_loss(
        self,
        x: Tensor,
        target: Tensor,
        weight: Tensor | None = None,
        *,
        ignore_index: int | None = None,
        reduction: str = "mean",
    ) -> Tensor:
        return self._tensor(self._loss(x.data, target.data, weight, ignore_index, reduction), x.data.dtype)

    def softmax_cross_entropy_loss(
        self,
        scores: Tensor,
        labels: Tensor,
        weights: Tensor | None = None,
        *,
        ignore_index: int | None = None,
        reduction: str = "mean",
    ) -> tuple[Tensor, Tensor]:
        log_prob = self.log_softmax(Tensor(widen(scores.data)), axis=1).data
        loss = self._loss(log_prob, labels.data, weights, ignore_index, reduction)
        return self._tensor(loss, scores.data.dtype), self._tensor(log_prob, scores.data.dtype)

    def _loss(
        self, log_prob: Array, labels: Array, weights: Tensor | None, ignore_index: int | None, reduction: str
    ) -> Array:
        xp = self.xp
        rules.check_loss(log_prob.shape, labels.shape, None if weights is None else weights.data.shape, reduction)
        labels = labels.astype(np.int64)
        kept = xp.ones(labels.shape, bool) if ignore_index is None else labels != ignore_index
        classes = xp.where(kept, labels, 0)
        if classes.size:
            rules.check_labels(int(classes.min()), int(classes.max()), log_prob.shape[1])
        picked = widen(xp.take_along_axis(log_prob, classes[:, None], 1)[:, 0])
        applied = kept.astype(picked.dtype) if weights is None else xp.where(kept, widen(weights.data)[classes], 0)
        losses = xp.where(kept, -picked * applied, 0)
        if reduction == "none":
            return losses
        return losses.sum() if reduction == "sum" else losses.sum() / applied.sum()
