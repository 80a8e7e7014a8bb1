"""Checks for the classification losses."""

from . import Shape, require


def check_loss(scores: Shape, labels: Shape, weights: Shape | None, reduction: str) -> None:
    require(len(scores) >= 2, "the scores must have a batch axis and a class axis")
    require(labels == (scores[0], *scores[2:]), "there must be one label for each sample")
    require(weights is None or weights == (scores[1],), "the weights must be 1-D, with one value for each class")
    require(reduction in ("none", "sum", "mean"), "reduction must be none, sum or mean")


def check_labels(least: int, greatest: int, classes: int) -> None:
    """The extremes are those of the labels that are not ignored."""
    require(least >= 0 and greatest < classes, "a label that is not ignored must name a class")
