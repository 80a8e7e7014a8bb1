"""The geometry of convolution and pooling: where each window lies, and how many there are."""

from typing import NamedTuple

from . import Shape, require

_SAME = ("SAME_UPPER", "SAME_LOWER")


class Axis(NamedTuple):
    """How windows slide along one spatial axis."""

    size: int
    """The input's extent."""
    kernel: int
    stride: int
    dilation: int
    begin: int
    """The padding before the input; in a transposed convolution, what is cut from the output's start."""
    end: int
    """The same at the other side. It is negative where a transposed convolution's output is extended."""
    out: int
    """The output's extent."""

    @property
    def span(self) -> int:
        """The distance that one window covers."""
        return (self.kernel - 1) * self.dilation + 1

    @property
    def after(self) -> int:
        """How far the last window reaches past the input; under `ceil_mode` that can exceed `end`."""
        return max(0, (self.out - 1) * self.stride + self.span - self.begin - self.size)


def output_shape(batch: int, channels: int, axes: list[Axis]) -> tuple[int, ...]:
    return (batch, channels, *[axis.out for axis in axes])


def cropping(axes: list[Axis]) -> tuple[tuple[slice, ...], tuple[slice, ...]]:
    """Which part of an unpadded transposed convolution is kept, and where in the output it goes."""
    whole = (slice(None), slice(None))
    source = [slice(axis.begin, axis.begin + axis.out) for axis in axes]
    target = [slice(max(0, axis.out + axis.end)) for axis in axes]
    return (*whole, *source), (*whole, *target)


def sliding(
    shape: Shape,
    kernel_shape: Shape,
    auto_pad: str,
    pads: Shape | None,
    strides: Shape | None,
    dilations: Shape | None,
    ceil_mode: int = 0,
) -> list[Axis]:
    """The windows of a convolution or a pooling over an input of `shape`."""
    axes = []
    for size, kernel, stride, dilation, begin, end in _attributes(
        shape, kernel_shape, auto_pad, pads, strides, dilations
    ):
        span = (kernel - 1) * dilation + 1
        if auto_pad in _SAME:
            out = -(-size // stride)
            begin, end = _split((out - 1) * stride + span - size, auto_pad)
        elif ceil_mode and auto_pad == "NOTSET":
            starts_before_the_end = -(-(begin + size) // stride)
            out = min(-(-(begin + size + end - span) // stride) + 1, starts_before_the_end)
        else:
            out = (begin + size + end - span) // stride + 1
        require(out >= 0, "the kernel is too large for the padded input")
        # A step that is never taken may be huge, and would overflow in a library's own arithmetic.
        stride = min(stride, begin + size + end + span)
        axes.append(Axis(size, kernel, stride, min(dilation, span), begin, end, out))
    return axes


def spreading(
    shape: Shape,
    kernel_shape: Shape,
    auto_pad: str,
    pads: Shape | None,
    strides: Shape | None,
    dilations: Shape | None,
    output_padding: Shape | None,
    extents: Shape | None,
) -> list[Axis]:
    """The windows of a transposed convolution. `extents` is its `output_shape` attribute."""
    if extents is not None and auto_pad == "NOTSET":
        pads = None
    attributes = _attributes(shape, kernel_shape, auto_pad, pads, strides, dilations)
    extras = _listed("output_padding", output_padding, len(attributes), 0)
    require(extents is None or len(extents) == len(attributes), "output_shape must list the spatial axes")
    axes = []
    for index, (size, kernel, stride, dilation, begin, end) in enumerate(attributes):
        require(extras[index] < max(stride, dilation), "output_padding must be below the stride or dilation")
        span = (kernel - 1) * dilation + 1
        full = (size - 1) * stride + span
        if extents is not None or auto_pad in _SAME:
            out = size * stride if extents is None else extents[index]
            begin, _ = _split(full + extras[index] - out, auto_pad)
        else:
            out = full + extras[index] - begin - end
        require(out >= 0, "the output would have a negative extent")
        stride = stride if size > 1 else 1
        axes.append(Axis(size, kernel, stride, min(dilation, span), begin, full - begin - out, out))
    return axes


def feature_maps(
    x: Shape, w: Shape, bias: Shape | None, group: int, kernel_shape: Shape | None, *, transposed: bool
) -> int:
    """Check the operands of a convolution against each other, and return its number of output channels."""
    require(len(x) == len(w) > 2, "X and W must have one rank, with a spatial axis")
    require(group > 0, "group must be positive")
    require(w[0] % group == 0, "group must divide the first extent of W")
    channels, maps = (w[0], w[1] * group) if transposed else (w[1] * group, w[0])
    require(x[1] == channels, "W does not fit the channels of X")
    require(bias is None or bias == (maps,), "B must be 1-D, with one value for each output channel")
    require(kernel_shape is None or tuple(kernel_shape) == w[2:], "kernel_shape must agree with W")
    return maps


def _attributes(
    shape: Shape,
    kernel_shape: Shape,
    auto_pad: str,
    pads: Shape | None,
    strides: Shape | None,
    dilations: Shape | None,
) -> list[tuple[int, ...]]:
    """For each spatial axis: its size, kernel, stride, dilation and two explicit pads."""
    rank = len(shape) - 2
    require(rank > 0, "X must have a spatial axis")
    require(auto_pad in ("NOTSET", "VALID", *_SAME), "auto_pad is not one of its four values")
    require(pads is None or auto_pad == "NOTSET", "pads cannot be combined with auto_pad")
    pads = _listed("pads", pads, 2 * rank, 0)
    kernel_shape = _listed("kernel_shape", kernel_shape, rank, 1)
    strides = _listed("strides", strides, rank, 1)
    dilations = _listed("dilations", dilations, rank, 1)
    return [(shape[2 + i], kernel_shape[i], strides[i], dilations[i], *pads[i::rank]) for i in range(rank)]


def _listed(name: str, values: Shape | None, length: int, least: int) -> Shape:
    """A list attribute whose entries default to the least that they may be."""
    if values is None:
        return (least,) * length
    if len(values) != length or min(values) < least:
        raise ValueError(f"{name} must have {length} entries, each at least {least}")
    return values


def _split(total: int, auto_pad: str) -> tuple[int, int]:
    """Share padding between the two sides. Only SAME_UPPER puts the odd element at the end."""
    total = max(total, 0)
    begin = total // 2 if auto_pad == "SAME_UPPER" else total - total // 2
    return begin, total - begin
