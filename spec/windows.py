"""Functions for specs whose operator slides a window over the trailing axes of a tensor."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .budget import check_elements
from .dtypes import Array


class Slide(NamedTuple):
    """The windows along one axis."""

    size: int
    kernel: int
    stride: int
    dilation: int
    begin: int
    end: int
    windows: int

    @property
    def span(self) -> int:
        return (self.kernel - 1) * self.dilation + 1

    @property
    def reach(self) -> int:
        """From the start of the padding to the end of the input or of the last window, whichever is later."""
        return max((self.windows - 1) * self.stride + self.span, self.begin + self.size)


def sliding(
    sizes: Sequence[int],
    kernel: Sequence[int],
    strides: Sequence[int] | None,
    dilations: Sequence[int] | None,
    pads: Sequence[int] | None,
    auto_pad: str,
    ceil_mode: int = 0,
) -> list[Slide]:
    """The windows over axes of these sizes. `pads` lists every beginning, then every end."""
    rank, slides = len(sizes), []
    for axis, size in enumerate(sizes):
        stride, dilation = strides[axis] if strides else 1, dilations[axis] if dilations else 1
        span = (kernel[axis] - 1) * dilation + 1
        begin, end = pads[axis::rank] if pads else (0, 0)
        if auto_pad.startswith("SAME"):
            windows = -(-size // stride)
            total = (windows - 1) * stride + span - size
            begin = (max(total, 0) + (auto_pad == "SAME_LOWER")) // 2
            end = total - begin
        else:
            whole, rest = divmod(begin + size + end - span, stride)
            windows = whole + 1
            if ceil_mode and auto_pad == "NOTSET" and rest and windows * stride < begin + size:
                windows += 1
        slides.append(Slide(size, kernel[axis], stride, dilation, begin, end, windows))
    return slides


def window_counts(slides: Sequence[Slide]) -> list[int]:
    """How many windows lie along each axis; zero or less where the kernel does not fit."""
    return [slide.windows for slide in slides]


def window_pads(slides: Sequence[Slide]) -> list[int]:
    """The padding, listed like `pads`. An end is negative where automatic padding has input to spare."""
    return [slide.begin for slide in slides] + [slide.end for slide in slides]


def window_excess(slides: Sequence[Slide]) -> float:
    """By how many strides the kernel is longer than the padded input, on the worst axis."""
    return max((slide.span - slide.begin - slide.size - slide.end) / slide.stride for slide in slides)


def window_leftover(slides: Sequence[Slide]) -> int:
    """How much of the padded input lies past the last window, on the worst axis."""
    return max(s.begin + s.size + s.end - (s.windows - 1) * s.stride - s.span for s in slides)


def window_cost(slides: Sequence[Slide]) -> int:
    """The elements of one padded plane, or of all its windows if they are more."""
    return max(math.prod([s.reach for s in slides]), math.prod([s.windows * s.kernel for s in slides]))


def window_sizes(slides: Sequence[Slide], padded: bool = False) -> Array:
    """How many elements of the input, or of the padded input, each window holds."""
    check_elements(window_counts(slides))
    sizes = np.ones((), np.int64)
    for slide in slides:
        low, high = (-slide.begin, slide.size + slide.end) if padded else (0, slide.size)
        starts = np.arange(slide.windows) * slide.stride - slide.begin
        first = np.maximum(-((starts - low) // slide.dilation), 0)
        stop = np.minimum(-((starts - high) // slide.dilation), slide.kernel)
        sizes = sizes[..., None] * np.maximum(stop - first, 0)
    return sizes


def windowed(x: Array, slides: Sequence[Slide], fill: float) -> Array:
    """Every window of `x` padded with `fill`: the kernel's axes, then those of the pooled result."""
    leading = x.shape[: -len(slides)]
    check_elements([*leading, window_cost(slides)])
    padded = np.full((*leading, *[slide.reach for slide in slides]), fill, np.result_type(x, fill))
    inside: Any = (..., *(slice(slide.begin, slide.begin + slide.size) for slide in slides))
    padded[inside] = x
    steps = list(zip(slides, padded.strides[len(leading) :], strict=True))
    shape = (*[slide.kernel for slide in slides], *leading, *window_counts(slides))
    strides = (
        *[slide.dilation * step for slide, step in steps],
        *padded.strides[: len(leading)],
        *[slide.stride * step for slide, step in steps],
    )
    # Unlike as_strided, the constructor refuses a view that leaves its buffer.
    return np.ndarray(shape, padded.dtype, padded, 0, strides) if padded.size else np.full(shape, fill)


def window_items(x: Array, slides: Sequence[Slide], fill: float) -> Array:
    """The same with the kernel's axes as one, so that it lists the elements of each window."""
    windows = windowed(x, slides, fill)
    return windows.reshape(math.prod(windows.shape[: len(slides)]), *windows.shape[len(slides) :])


WINDOW_FUNCTIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        sliding,
        window_counts,
        window_pads,
        window_excess,
        window_leftover,
        window_cost,
        window_sizes,
        windowed,
        window_items,
    )
}
