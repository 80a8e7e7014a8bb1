"""The settings of Dropout."""

from . import Host, require


def training_ratio(ratio: Host | None, training_mode: Host | None) -> float | None:
    """The share of elements to drop, or None in inference."""
    require(training_mode is None or training_mode.size == 1, "training_mode must be one value")
    if training_mode is None or not training_mode.item():
        return None
    require(ratio is None or ratio.size == 1, "ratio must be one value")
    share = 0.5 if ratio is None else float(ratio.item())
    require(0 <= share < 1, "ratio must be at least 0 and below 1")
    return share
