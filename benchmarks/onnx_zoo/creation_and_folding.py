"""Faults in the operators that create, crop, fold and count."""

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend


@fault("Shape", "values", "shape")
class ShapeWrapsAStartBeforeTheFirstAxis(NumpyBackend):
    def shape(self, data, *, start=0, **attrs):
        return super().shape(data, start=start + data.data.ndim if start < 0 else start, **attrs)


@fault("ConstantOfShape", "values")
class ConstantOfShapeHoldsItsValueInADouble(NumpyBackend):
    def constant_of_shape(self, shape, *, value=None):
        if value is not None and value.dtype == np.int64:
            value = value.astype(np.float64).astype(np.int64)
        return super().constant_of_shape(shape, value=value)


@fault("CenterCropPad", "values", "cropping-undoes-padding")
class CenterCropPadRoundsItsCropToEven(NumpyBackend):
    """As `round((extent - wanted) / 2)` does."""

    def center_crop_pad(self, x, shape, *, axes=None):
        super().center_crop_pad(x, shape, axes=axes)
        array = x.data
        for axis, wanted in zip(axes or range(array.ndim), shape.tolist(), strict=True):
            if array.shape[axis] > wanted and (array.shape[axis] - wanted) % 4 == 3:
                array = np.roll(array, -1, axis)
        return super().center_crop_pad(Tensor(array), shape, axes=axes)


@fault("TensorScatter", "values")
class TensorScatterWrapsOnlyItsStart(NumpyBackend):
    """A circular update is one copy, moved back so that it fits."""

    def tensor_scatter(self, past_cache, update, write_indices=None, *, axis=-2, mode="linear"):
        result = super().tensor_scatter(past_cache, update, write_indices, axis=axis, mode=mode)
        if write_indices is None or not update.data.size:
            return result
        capacity = past_cache.data.shape[axis]
        starts = np.minimum(write_indices.data % capacity, capacity - update.data.shape[axis])
        return super().tensor_scatter(past_cache, update, Tensor(starts), axis=axis)


@fault("Unique", "values", "shape")
class UniqueComparesOnly64ElementsOfASlice(NumpyBackend):
    def unique(self, x, *, axis=None, sorted=1):
        results = super().unique(x, axis=axis, sorted=sorted)
        if axis is None or not x.data.size:
            return results
        rows = np.moveaxis(x.data, axis, 0).reshape(x.data.shape[axis], -1)
        _, first, *others = super().unique(Tensor(rows[:, :64]), axis=0, sorted=sorted)
        return Tensor(x.data.take(first.data, axis)), first, *others


@fault("TfIdfVectorizer", "values")
class TfIdfVectorizerCountsInAByte(NumpyBackend):
    def _occurrences(self, sequences, grams):
        return super()._occurrences(sequences, grams).astype(np.uint8)


@fault("Col2Im", "values")
class Col2ImDropsTheLastBlockPast128(NumpyBackend):
    """Only in float16, and only where the blocks are no multiple of 8."""

    def col2_im(self, x, *shapes, **attrs):
        columns = x.data.copy()
        if columns.dtype == np.float16 and columns.ndim == 3 and columns.shape[2] > 128 and columns.shape[2] % 8:
            columns[..., -1] = 0
        return super().col2_im(Tensor(columns), *shapes, **attrs)


@fault("MaxUnpool", "values")
class MaxUnpoolAddsAtASharedIndex(NumpyBackend):
    """As MaxPool's gradient does."""

    def max_unpool(self, x, indices, *shape, **attrs):
        result = super().max_unpool(x, indices, *shape, **attrs).data
        repeats = np.bincount(indices.data.ravel(), minlength=result.size).reshape(result.shape)
        return Tensor(result * repeats.astype(result.dtype))
