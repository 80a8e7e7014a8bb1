"""Concrete calls, described cheaply and built only on request."""

import math
import tempfile
from dataclasses import dataclass
from functools import partial

import numpy as np

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import BFLOAT16, FLOATS

CHANNELS_LAST = (0, 2, 3, 1)


@dataclass
class Operand:
    """A tensor of random values."""

    dtype: np.dtype
    shape: tuple[int, ...]
    between: tuple[float, float] = (-2, 2)
    order: tuple[int, ...] | None = None
    """The axes as they lie in memory, outermost first."""
    pitch: int | None = None
    """The stride of the first axis, in elements. The gaps are holes in a sparse file, so they may be huge."""

    def build(self, random):
        draw = random.uniform if self.dtype in FLOATS else random.integers
        array = np.asarray(draw(*self.between, self.shape)).astype(self.dtype)
        if self.order:
            return array.transpose(self.order).copy().transpose(np.argsort(self.order))
        if self.pitch:
            length = (len(array) - 1) * self.pitch + math.prod(self.shape[1:])
            with tempfile.TemporaryFile() as file:
                memory = np.memmap(file, np.uint8, "w+", shape=length * array.itemsize)
            view = np.ndarray(self.shape, self.dtype, memory, 0, (self.pitch * array.itemsize, *array.strides[1:]))
            view[...] = array
            return view
        return array


def operand(dtype, *shape, **options):
    return Operand(np.dtype(dtype), shape, **options)


f16, bf16, f32, f64 = (partial(operand, dtype) for dtype in (np.float16, BFLOAT16, np.float32, np.float64))
i8, u8, i32, i64 = (partial(operand, dtype, between=(0, 100)) for dtype in (np.int8, np.uint8, np.int32, np.int64))


def host(values):
    return np.array(values, np.int64)


class Call:
    """The inputs and attributes of one call. An input is an `Operand`, a list of them, or a host value."""

    def __init__(self, *inputs, in_place=False, **attrs):
        self.inputs, self.in_place, self.attrs = inputs, in_place, attrs

    def build(self):
        """Fresh positional and keyword arguments, with the same values each time."""
        random = np.random.default_rng(0)

        def made(value):
            if isinstance(value, list):
                return [made(item) for item in value]
            return Tensor(value.build(random)) if isinstance(value, Operand) else value

        inputs = [made(value) for value in self.inputs]
        return inputs, {**self.attrs, "out": inputs[0]} if self.in_place else self.attrs
