"""A backend of three operators on plain Python lists.

opconform run --backend examples/small/lists.py:Lists
"""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Tensor:
    dtype: str
    shape: tuple[int, ...]
    items: list


class Lists:
    dtypes = ("bool", "float32", "float64")
    inplace = False

    def from_numpy(self, array):
        return Tensor(array.dtype.name, array.shape, array.ravel().tolist())

    def to_numpy(self, tensor):
        return np.array(tensor.items, tensor.dtype).reshape(tensor.shape)

    def not_(self, x):
        return Tensor(x.dtype, x.shape, [not item for item in x.items])

    def abs(self, x):
        return Tensor(x.dtype, x.shape, [abs(item) for item in x.items])

    def merge_dim(self, x):
        if len(x.shape) < 2:
            raise ValueError("x must have two dimensions")
        return Tensor(x.dtype, (x.shape[0] * x.shape[1], *x.shape[2:]), x.items)
