"""Reductions, scans and searches that go wrong for one arrangement of kept and reduced extents."""

import math

import numpy as np
from dispatch import around, copied, has_tail, is_dense, is_half, is_last, is_single, whole, without
from registry import fault
from witnesses import Call, f16, f32, host, i8

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import widen
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules.reduction import reduced_axes


def collapsed(x, axes, attrs):
    """The kept, reduced and kept extents, if the reduced axes are adjacent; otherwise zeros."""
    shape = x.data.shape
    over = sorted(reduced_axes(len(shape), axes, attrs.get("noop_with_empty_axes", 0)))
    if not over or over[-1] - over[0] >= len(over):
        return 0, 0, 0
    first, end = over[0], over[-1] + 1
    return math.prod(shape[:first]), math.prod(shape[first:end]), math.prod(shape[end:])


@fault("ReduceSum", "values")
class ReduceSumMiddleAxesKeepAStaleTail(NumpyBackend):
    """ONNX Runtime has a path for reduced middle axes; this one clears only whole vectors of its accumulator."""

    witness = Call(f32(2, 32, 40), host([1]))

    def reduce_sum(self, data, axes=None, **attrs):
        y = super().reduce_sum(data, axes, **attrs)
        outer, reduced, inner = collapsed(data, axes, attrs)
        if is_single(data) and outer > 1 and reduced >= 32 and has_tail(inner, 16):
            y = copied(y)
            tail = y.data.reshape(outer, inner)[:, whole(inner, 16) :]
            tail[...] = tail.cumsum(0)
        return y


@fault("ReduceSum", "values")
class ReduceSumTallColumnsLoseAPartial(NumpyBackend):
    """Tall columns are summed in two stages, and the second stage misses the block that is not full."""

    witness = Call(f16(1100, 64), host([0]))

    def reduce_sum(self, data, axes=None, **attrs):
        y = super().reduce_sum(data, axes, **attrs)
        outer, reduced, inner = collapsed(data, axes, attrs)
        if is_half(data) and outer == 1 and inner >= 64 and reduced > 1024 and reduced % 256:
            y.data.flat = widen(data.data).reshape(reduced, inner)[: whole(reduced, 256)].sum(0).astype(y.data.dtype)
        return y


@fault("ReduceMean", "values")
class ReduceMeanOfPlanesDividesByThePaddedCount(NumpyBackend):
    """A mean over both spatial axes goes to the pooling kernel, which counts the lanes that it masked."""

    witness = Call(f32(1, 64, 7, 7), host([2, 3]))

    def reduce_mean(self, data, axes=None, **attrs):
        y = super().reduce_mean(data, axes, **attrs)
        outer, reduced, inner = collapsed(data, axes, attrs)
        spatial = data.data.ndim == 4 and inner == 1 and outer == math.prod(data.data.shape[:2])
        if is_single(data) and spatial and outer >= 64 and has_tail(reduced, 8):
            y.data *= reduced / whole(reduced + 7, 8)
        return y


@fault("ReduceMax", "values")
class ReduceMaxOfBytesFoldsHalfTheLanes(NumpyBackend):
    """Four byte rows at a time are reduced in 64 lanes, and the final fold takes only the lower half."""

    witness = Call(i8(16, 128), host([1]))

    def reduce_max(self, data, axes=None, **attrs):
        y = super().reduce_max(data, axes, **attrs)
        outer, reduced, inner = collapsed(data, axes, attrs)
        if data.data.dtype in (np.int8, np.uint8) and inner == 1 and outer >= 4 and reduced >= 128 and is_dense(data):
            y.data.flat = data.data.reshape(outer, reduced)[:, np.arange(reduced) % 64 < 32].max(1)
        return y


@fault("ArgMax", "values")
class ArgMaxOverClassesTakesTheLastTie(NumpyBackend):
    """A search over an inner axis is vectorised across pixels, and its blend also fires on equality."""

    witness = Call(i8(1, 21, 16, 16, between=(0, 4)), axis=1)

    def arg_max(self, data, *, axis=0, **attrs):
        y = super().arg_max(data, axis=axis, **attrs)
        _, classes, inner = around(data, axis)
        if data.data.itemsize <= 2 and classes >= 16 and inner >= 64 and not attrs.get("select_last_index"):
            return super().arg_max(data, axis=axis, **{**attrs, "select_last_index": 1})
        return y


@fault("CumSum", "values")
class CumSumExclusiveCarryLacksAnElement(NumpyBackend):
    """A batched block scan takes its carry from the block's last output, which an exclusive scan leaves short."""

    witness = Call(f32(4, 600), host(1), exclusive=1)

    def cum_sum(self, x, axis, **attrs):
        y = super().cum_sum(x, axis, **attrs)
        outer, length, inner = around(x, int(axis.item()))
        if attrs.get("exclusive") and not attrs.get("reverse") and inner == 1 and outer >= 4 and length > 512:
            short = without(Tensor(x.data.reshape(outer, length)), np.s_[:, 511::512])
            return super().cum_sum(Tensor(short.data.reshape(x.data.shape)), axis, **attrs)
        return y


@fault("TopK", "values")
class TopKSecondStageLosesTheChunkOffset(NumpyBackend):
    """A small K from long rows is found chunk by chunk, and later rows report places within the chunk."""

    witness = Call(f32(2, 8192), host([40]))

    def top_k(self, x, k, *, axis=-1, **attrs):
        values, places = super().top_k(x, k, axis=axis, **attrs)
        rows, length, _ = around(x, axis)
        if is_last(x, axis) and rows > 1 and length > 4096 and 8 <= values.data.shape[-1] <= 64:
            places.data.reshape(rows, -1)[1:] %= 4096
        return values, places
