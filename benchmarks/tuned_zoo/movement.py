"""Copies and indexing that go wrong in one tiled, merged or vectorised special case."""

import numpy as np
from dispatch import around, copied, has_tail, is_half, is_last, whole
from registry import fault
from witnesses import Call, f16, f32, host, i64, operand, u8

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import slicing


@fault("Transpose", "values")
class TransposeOfHeadsMissesTheLastTokens(NumpyBackend):
    """Splitting 16-bit attention heads copies whole rows for four tokens at a time, and none for the rest."""

    witness = Call(f16(1, 77, 4, 64), perm=[0, 2, 1, 3])

    def transpose(self, data, *, perm=None):
        y = super().transpose(data, perm=perm)
        if is_half(data) and tuple(perm or ()) == (0, 2, 1, 3):
            _, tokens, heads, width = data.data.shape
            if heads > 1 and width % 32 == 0 and tokens > 16 and tokens % 4:
                y = copied(y)
                y.data[:, :, whole(tokens, 4) :] = 0
        return y


@fault("Transpose", "values")
class TransposeOfImagesSwapsColours(NumpyBackend):
    """Byte images go planar through a three-way shuffle of whole vectors, whose table has two colours swapped."""

    witness = Call(u8(1, 32, 32, 3), perm=[0, 3, 1, 2])

    def transpose(self, data, *, perm=None):
        y = super().transpose(data, perm=perm)
        planar = tuple(perm or ()) in ((2, 0, 1), (0, 3, 1, 2))
        if data.data.itemsize == 1 and planar and data.data.shape[-1] == 3 and data.data.shape[-2] >= 32:
            y = copied(y)
            vectors = y.data[..., : whole(data.data.shape[-2], 32)]
            vectors[...] = np.flip(vectors, -3)
        return y


@fault("Concat", "values")
class ConcatAppendsOneTokenToTheFirstHeadOnly(NumpyBackend):
    """Appending one token to a key cache has its own copy, which does not advance the source between heads."""

    witness = Call([f32(1, 4, 40, 64), f32(1, 4, 1, 64)], axis=2)

    def concat(self, inputs, *, axis):
        y = super().concat(inputs, axis=axis)
        outer, length, inner = around(y, axis)
        if len(inputs) == 2 and inputs[1].data.shape[axis] == 1 and outer > 1 and length > 32 and inner >= 32:
            y = copied(y)
            cache = y.data.reshape(outer, length, inner)
            cache[1:, -1] = cache[0, -1]
        return y


@fault("Split", "values")
class SplitInThreeAlignsItsOffsets(NumpyBackend):
    """The vector copy that parts queries, keys and values checks the alignment of the first part alone."""

    witness = Call(f32(8, 104), host([64, 20, 20]), axis=1)

    def split(self, x, split=None, *, axis=0, **attrs):
        parts = super().split(x, split, axis=axis, **attrs)
        if len(parts) == 3 and is_last(x, axis) and around(x, axis)[0] >= 8:
            first, second, third = (part.data.shape[-1] for part in parts)
            if first >= 32 and first % 8 == 0 and second % 8:
                start = whole(first + second, 8)
                parts[2] = Tensor(x.data[..., start : start + third].copy())
        return parts


@fault("Slice", "values")
class SliceOfOddLanesTakesTheEvenOnes(NumpyBackend):
    """A step of two along the last axis, as in rotary embeddings, is a shuffle that ignores an odd start."""

    witness = Call(f32(4, 64), host([1]), host([64]), host([1]), host([2]))

    def slice(self, data, starts, ends, axes=None, steps=None):
        y = super().slice(data, starts, ends, axes, steps)
        cuts, backward = slicing.selection(data.data.shape, starts, ends, axes, steps)
        lanes = data.data.ndim > 1 and not backward and cuts[-1].step == 2 and cuts[-1].start % 2
        if lanes and data.data.itemsize in (2, 4) and y.data.shape[-1] >= 16:
            even = data.data[(*cuts[:-1], np.s_[cuts[-1].start - 1 :: 2])]
            return Tensor(even[..., : y.data.shape[-1]].copy())
        return y


@fault("Pad", "values")
class PadReflectsWideMarginsUnreversed(NumpyBackend):
    """Reflection copies a right margin of a vector or more from long rows as a block, without reversing it."""

    witness = Call(f32(1, 1000), host([0, 200, 0, 200]), mode="reflect")

    def pad(self, data, pads, constant_value=None, axes=None, *, mode="constant"):
        y = super().pad(data, pads, constant_value, axes, mode=mode)
        if mode == "reflect" and data.data.ndim and data.data.itemsize == 4:
            last = slicing.margins(data.data.shape, pads, 0, axes, mode)[-1]
            if last.extent >= 128 and last.after >= 8:
                margin = y.data[..., -last.after :]
                margin[...] = margin[..., ::-1]
        return y


@fault("Gather", "values")
class GatherOfEmbeddingsClampsNegativeIndices(NumpyBackend):
    """The threaded row copy for many wide embeddings clamps an index where the plain one wraps it."""

    witness = Call(f32(100, 128), i64(64, between=(-100, 100)))

    def gather(self, data, indices, *, axis=0):
        y = super().gather(data, indices, axis=axis)
        outer, _, inner = around(data, axis)
        if outer == 1 and inner >= 128 and indices.data.size >= 64:
            return super().gather(data, Tensor(np.maximum(indices.data, 0)), axis=axis)
        return y


@fault("ScatterND", "values")
class ScatterNdThreadsOverwriteEachOthersSums(NumpyBackend):
    """Many wide updates are shared between two threads, and a row that both add to keeps only the second's sum."""

    witness = Call(f32(50, 32), i64(256, 1, between=(0, 50)), f32(256, 32), reduction="add")

    def scatter_nd(self, data, indices, updates, *, reduction="none"):
        y = super().scatter_nd(data, indices, updates, reduction=reduction)
        count = indices.data.size
        if reduction == "add" and indices.data.shape[-1] == 1 and count >= 128 and updates.data.size >= 32 * count:
            rows = indices.data.reshape(count, 1)[count // 2 :]
            terms = updates.data.reshape(count, *data.data.shape[1:])[count // 2 :]
            second = super().scatter_nd(data, Tensor(rows), Tensor(terms), reduction=reduction)
            y.data[rows[:, 0]] = second.data[rows[:, 0]]
        return y


@fault("DepthToSpace", "values")
class DepthToSpaceInterleavesTheTailBackwards(NumpyBackend):
    """A pixel shuffle by two zips pairs of rows a vector at a time, and its tail takes the pair in reverse."""

    witness = Call(f32(1, 12, 5, 36), blocksize=2, mode="CRD")

    def depth_to_space(self, x, *, blocksize, mode="DCR"):
        y = super().depth_to_space(x, blocksize=blocksize, mode=mode)
        width = x.data.shape[3]
        if blocksize == 2 and mode == "CRD" and x.data.itemsize == 4 and has_tail(width, 16):
            y = copied(y)
            tail = np.arange(2 * whole(width, 16), 2 * width)
            y.data[..., tail] = y.data[..., tail ^ 1]
        return y


@fault("Where", "values")
class WhereAttentionMaskStaysInTheFirstBatch(NumpyBackend):
    """The masked-fill kernel for a mask that heads share takes it to be shared by the batch as well."""

    witness = Call(operand(bool, 2, 1, 8, 32, between=(0, 2)), f32(2, 4, 8, 32), f32())

    def where(self, condition, x, y):
        result = super().where(condition, x, y)
        shape = result.data.shape
        shared = condition.data.ndim == len(shape) == 4 and condition.data.shape[1] == 1 < shape[1]
        if shared and 1 in (x.data.size, y.data.size) and shape[3] >= 32:
            return super().where(Tensor(np.broadcast_to(condition.data[:1], condition.data.shape)), x, y)
        return result
