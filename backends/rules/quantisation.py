"""How a scale and a zero point line up with the tensor that they quantise."""

from typing import NamedTuple

from . import Shape, normalise_axis, require
from .movement import cast_type


class Granularity(NamedTuple):
    shape: Shape
    """The shape to give each parameter."""
    axis: int = 0
    block_size: int = 0
    """If positive, how many elements along `axis` share each value. Otherwise the parameters broadcast."""


def granularity(x: Shape, scale: Shape, zero_point: Shape | None, axis: int, block_size: int) -> Granularity:
    """ONNX's own examples mix scalars with one-element vectors, so both count as per-tensor."""
    require(block_size >= 0, "block_size must not be negative")
    per_tensor = scale == () or (scale == (1,) and not block_size)
    fitting = ((), (1,)) if per_tensor else (scale,)
    require(zero_point is None or zero_point in fitting, "the zero point must have the shape of the scale")
    if per_tensor:
        return Granularity(())
    axis = normalise_axis(axis, len(x))
    if block_size:
        blocks = -(-x[axis] // block_size)
        require(scale == (*x[:axis], blocks, *x[axis + 1 :]), "the scale must have one value for each block")
        return Granularity(scale, axis, block_size)
    require(scale == (x[axis],), "the scale must be a scalar, or a vector as long as the axis")
    return Granularity((*scale, *[1] * (len(x) - axis - 1)))


def quantised_dtype(output_dtype: int, zero_point: str | None) -> str:
    """The name of QuantizeLinear's result type, given the name of its zero point's."""
    if not output_dtype:
        return zero_point or "uint8"
    name = cast_type(output_dtype)
    require(zero_point in (None, name), "output_dtype must be the type of the zero point")
    return name
