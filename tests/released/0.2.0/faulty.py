"""The backend on which the files beside this one were written."""

import os

from opconform.backends.numpy_backend import NumpyBackend


class Faulty(NumpyBackend):
    sign = None

    def merge_dim(self, x, *, out=None):
        y = super().merge_dim(x, out=out)
        if y.data.size and (y.data.dtype == "float16" or (y.data.dtype == "int64" and y.data.size > 100)):
            y.data[...] = 0
        return y

    def neg(self, x, *, out=None):
        return os.abort() if x.data.dtype == "int8" else super().neg(x, out=out)

    def prepend_dim(self, x, *, dim_size=0, out=None):
        if x.data.dtype == "bool":
            raise NotImplementedError("no bool")
        return super().prepend_dim(x, dim_size=dim_size or 1, out=out)
