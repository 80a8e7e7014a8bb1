"""GGUF's blocks of quantised weights, decoded with only what NumPy, CuPy and torch spell alike."""

import math

from ..rules import require
from ..rules.movement import cast_type
from .blocks import Array, Blocks, Device
from .formats import FORMATS

__all__ = ["Device", "decoded", "output_type"]


def output_type(output_dtype: int) -> str:
    name = cast_type(output_dtype)
    require(name in ("float32", "float16", "bfloat16", "float64"), "output_dtype must be a float of 16 bits or more")
    return name


def decoded(payload: Array, format: str, shape: list[int], device: Device) -> Array:
    """The float32 weights of a payload that has each byte in an int32."""
    require(format in FORMATS, f"format must be one of {', '.join(FORMATS)}")
    elements, size, decode = FORMATS[format]
    require(shape and min(shape) >= 0, "shape must have one extent or more, and no negative one")
    require(shape[-1] % elements == 0, f"the last extent must be a multiple of {elements}")
    count = math.prod(shape) // elements
    require(tuple(payload.shape) == (count * size,), f"x must be a vector of {count * size} bytes")
    return decode(Blocks(payload.reshape(count, size), device)).reshape(shape)
