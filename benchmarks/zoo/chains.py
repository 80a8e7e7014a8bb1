"""Results that read back well, but mislead the operator that takes them next."""

import numpy as np
from pointers import as_dense, misread, strides_of
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import require


class _Derived(Tensor):
    """A result that remembers something of how it was made."""

    def __init__(self, data, memo=None):
        super().__init__(data)
        self.memo = memo


@fault("PrependDim", "merge-undoes-it")
class PrependDimMislabelsItsResultAsDense(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        y = super().prepend_dim(x, dim_size=dim_size, out=out)
        return _Derived(np.asfortranarray(y.data)) if out is None else y

    def merge_dim(self, x, *, out=None):
        return super().merge_dim(as_dense(x) if out is None and isinstance(x, _Derived) else x, out=out)


@fault("DepthSplit", "concat-undoes-it")
class DepthSplitPartsKeepTheParentsStrides(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        return [_Derived(part.data, strides_of(x.data)) for part in super().depth_split(x, dimensions, order=order)]

    def depth_concat(self, inputs, *, order="NHWC"):
        return super().depth_concat([misread(x, x.memo) if isinstance(x, _Derived) else x for x in inputs], order=order)


@fault("MergeDim", "prepend-undoes-it")
class MergeDimLeavesAStaleExtent(NumpyBackend):
    def merge_dim(self, x, *, out=None):
        y = super().merge_dim(x, out=out)
        return _Derived(y.data, x.data.shape[1]) if out is None else y

    def prepend_dim(self, x, *, dim_size=0, out=None):
        require(not isinstance(x, _Derived) or x.memo % max(dim_size, 1) == 0, "dim_size must divide the first extent")
        return super().prepend_dim(x, dim_size=dim_size, out=out)


@fault("Transpose", "values", "shape")
class TransposeTwiceComposesBackwards(NumpyBackend):
    def transpose(self, data, *, perm=None):
        y = super().transpose(data, perm=perm)
        if isinstance(data, _Derived) and data.memo and perm:
            y = super().transpose(Tensor(data.data.transpose(np.argsort(data.memo))), perm=perm)
            y = super().transpose(y, perm=data.memo)
        return _Derived(y.data, perm)


@fault("Neg", "values")
class NegTwiceStaysNegated(NumpyBackend):
    def neg(self, x, *, out=None):
        if out is not None:
            return super().neg(x, out=out)
        return _Derived(x.data.copy() if isinstance(x, _Derived) else super().neg(x).data)
