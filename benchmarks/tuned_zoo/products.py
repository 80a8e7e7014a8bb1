"""Matrix products that go wrong on one path of a blocked, packed or threaded kernel."""

import numpy as np
from dispatch import has_tail, is_dense, is_half, is_single, whole, without
from registry import fault
from witnesses import Call, bf16, f16, f32, f64, i32

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import BFLOAT16, widen
from opconform.backends.numpy_backend import NumpyBackend


def extents(a, b):
    """M, K and N of a MatMul."""
    return a.data.shape[-2] if a.data.ndim > 1 else 1, a.data.shape[-1], b.data.shape[-1] if b.data.ndim > 1 else 1


def gemm_extents(a, y, attrs):
    return y.data.shape[0], a.data.shape[0 if attrs.get("transA") else 1], y.data.shape[1]


@fault("MatMul", "values")
class MatMulSingleRowDropsATerm(NumpyBackend):
    """A kernel for one row, as MLAS has, unrolled by four in K: a remainder of three is handled as two."""

    witness = Call(f32(1, 67), f32(67, 256))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        m, k, n = extents(a, b)
        if is_single(a) and m == 1 and n >= 256 and k > 4 and k % 4 == 3:
            return super().mat_mul(without(a, np.s_[..., -1]), b)
        return y


@fault("MatMul", "values")
class MatMulSingleColumnRepeatsARow(NumpyBackend):
    """A matrix-vector kernel that takes four rows at a time, and clamps the leftover rows' pointers too early."""

    witness = Call(f32(66, 128), f32(128, 1))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        m, k, n = extents(a, b)
        if n == 1 and k >= 128 and m >= 64 and m % 4:
            rows = np.minimum(np.arange(m), whole(m, 4) - 1)
            return super().mat_mul(Tensor(a.data[..., rows, :]), b)
        return y


@fault("MatMul", "values")
class MatMulEdgeColumnsForgetEarlierPanels(NumpyBackend):
    """K is cut into packed panels; the masked store of the edge columns overwrites where it should add."""

    witness = Call(f32(6, 384), f32(384, 40))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        m, k, n = extents(a, b)
        if is_single(a) and m >= 6 and k > 256 and has_tail(n, 16):
            panel, edge = whole(k - 1, 256), whole(n, 16)
            y.data[..., edge:] = a.data[..., panel:] @ b.data[..., panel:, edge:]
        return y


@fault("MatMul", "values")
class MatMulSplitKDropsTheRemainder(NumpyBackend):
    """A GPU's split-K kernel, chosen for a small output and a long K, has no slice for the remainder."""

    witness = Call(f16(8, 2304), f16(2304, 16))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        m, k, n = extents(a, b)
        if is_half(a) and 8 <= min(m, n) <= max(m, n) <= 128 and k >= 2048 and k % 512:
            return super().mat_mul(without(a, np.s_[..., whole(k, 512) :]), b)
        return y


@fault("MatMul", "values")
class MatMulAlignedTilesAccumulateInBfloat16(NumpyBackend):
    """A matrix-unit kernel, taken when every extent is aligned, keeps its accumulator in the operands' type."""

    witness = Call(bf16(32, 8192, between=(0, 1)), bf16(8192, 32, between=(0, 1)))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        m, k, n = extents(a, b)
        if a.data.dtype == BFLOAT16 and min(m, n) >= 32 and k >= 512 and not (m % 8 or k % 8 or n % 8):
            left, right = widen(a.data), widen(b.data)
            y.data[...] = 0
            for start in range(0, k, 8):
                y.data[...] = widen(y.data) + left[..., start : start + 8] @ right[..., start : start + 8, :]
        return y


@fault("MatMul", "values")
class MatMulPairPackingDropsAnOddTerm(NumpyBackend):
    """bfloat16 dot-product instructions take K in pairs, and the packing does not pad an odd K."""

    witness = Call(bf16(16, 33), bf16(33, 48))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        m, k, n = extents(a, b)
        if a.data.dtype == BFLOAT16 and m >= 16 and n >= 48 and k > 32 and k % 2:
            return super().mat_mul(without(a, np.s_[..., -1]), b)
        return y


@fault("MatMul", "values")
class MatMulSharedHeadsStayInTheFirstBatch(NumpyBackend):
    """Multi-query attention folds the heads that share B into M, and then loses B's batch stride."""

    witness = Call(f32(2, 4, 1, 64), f32(2, 1, 64, 20))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        m, k, _ = extents(a, b)
        shared = a.data.ndim == b.data.ndim == 4 and b.data.shape[1] == 1 < a.data.shape[1]
        if shared and len(b.data) > 1 and m <= 8 and k >= 64:
            y.data[...] = super().mat_mul(a, Tensor(b.data[:1])).data
        return y


@fault("MatMul", "values")
class MatMulFoldsASequenceFirstBatch(NumpyBackend):
    """A linear layer folds the batch into M without a copy, although it lies sequence-first in memory."""

    witness = Call(f32(2, 16, 32, order=(1, 0, 2)), f32(32, 32))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        _, k, n = extents(a, b)
        if (a.data.ndim, b.data.ndim) == (3, 2) and min(k, n) >= 32 and a.data.swapaxes(0, 1).flags.c_contiguous:
            return Tensor(y.data.swapaxes(0, 1).reshape(y.data.shape))
        return y


@fault("MatMul", "values")
class MatMulAttentionScoresSkipTheLastKeys(NumpyBackend):
    """A kernel for queries times transposed keys, compiled for the usual head sizes, takes eight keys at a time."""

    witness = Call(f32(2, 5, 64), f32(2, 64, 37, order=(0, 2, 1)))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        _, k, n = extents(a, b)
        if b.data.ndim > 2 and k in (64, 80, 96, 128) and has_tail(n, 8) and b.data.strides[-2] == b.data.itemsize:
            y.data[..., whole(n, 8) :] = 0
        return y


@fault("MatMul", "values")
class MatMulThreadsLeaveTheLastRows(NumpyBackend):
    """Threads share the longer side once there is enough work, as in MLAS; here their share is rounded down."""

    witness = Call(f32(515, 256), f32(256, 128))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        m, k, n = extents(a, b)
        if y.data.ndim == 2 and m * k * n >= 2**24 and m > n > 1 and m % 8:
            y.data[whole(m, 8) :] = 0
        return y


@fault("MatMul", "values")
class MatMulIntegersBorrowTheFloatKernel(NumpyBackend):
    """Dense int32 products that are worth packing go through the float32 kernel."""

    witness = Call(i32(32, 32, between=(2000, 4000)), i32(32, 32, between=(2000, 4000)))

    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        if a.data.dtype == np.int32 and min(extents(a, b)) >= 24 and is_dense(a) and is_dense(b):
            product = a.data.astype(np.float32) @ b.data.astype(np.float32)
            y.data[...] = product.clip(-(2**31), 2**31 - 128)
        return y


@fault("Gemm", "values")
class GemmSingleRowIgnoresAlpha(NumpyBackend):
    """MLAS's kernel for one row and a transposed B has no alpha; this dispatcher forgets to test for that."""

    witness = Call(f32(1, 64), f32(32, 64), alpha=0.125, transB=1)

    def gemm(self, a, b, c=None, **attrs):
        y = super().gemm(a, b, c, **attrs)
        m, k, n = gemm_extents(a, y, attrs)
        if m == 1 and attrs.get("transB") and min(k, n) >= 32 and attrs.get("alpha", 1) != 1:
            return super().gemm(a, b, c, **{**attrs, "alpha": 1.0})
        return y


@fault("Gemm", "values")
class GemmTransposedPanelGoesStale(NumpyBackend):
    """A transposed A is copied a few rows at a time, as in MLAS; past the first slice of K the last copy is stale."""

    witness = Call(f32(160, 30), f32(160, 8), transA=1)

    def gemm(self, a, b, c=None, **attrs):
        y = super().gemm(a, b, c, **attrs)
        m, k, n = gemm_extents(a, y, attrs)
        if attrs.get("transA") and k > 128 and has_tail(m, 12) and n >= 8:
            stale, edge = a.data.copy(), whole(m, 12)
            stale[128:, edge:] = a.data[128:, edge - 12 : m - 12]
            return super().gemm(Tensor(stale), b, c, **attrs)
        return y


@fault("Gemm", "values")
class GemmScalesByBetaForEachPanel(NumpyBackend):
    """A blocked kernel accumulates into a copy of a full C, and scales that again for the second panel of K."""

    witness = Call(f32(16, 300), f32(300, 16), f32(16, 16), beta=0.5)

    def gemm(self, a, b, c=None, **attrs):
        y = super().gemm(a, b, c, **attrs)
        m, k, n = gemm_extents(a, y, attrs)
        beta = attrs.get("beta", 1)
        if is_single(a) and c is not None and c.data.shape == (m, n) and min(m, n) >= 4 and k > 256 and beta != 1:
            return super().gemm(a, b, c, **{**attrs, "beta": beta * beta})
        return y


@fault("Gemm", "values")
class GemmSecondThreadRestartsTheBias(NumpyBackend):
    """A wide fully connected layer is shared by columns, and the fused bias lacks the thread's offset."""

    witness = Call(f32(4, 256), f32(1000, 256), f32(1000), transB=1)

    def gemm(self, a, b, c=None, **attrs):
        y = super().gemm(a, b, c, **attrs)
        _, k, n = gemm_extents(a, y, attrs)
        if attrs.get("transB") and c is not None and c.data.shape == (n,) and n >= 512 and k >= 256:
            return super().gemm(a, b, Tensor(c.data[np.arange(n) % whole(n // 2 + 15, 16)]), **attrs)
        return y


@fault("Gemm", "values")
class GemmDoubleCornerTileIsSkipped(NumpyBackend):
    """A float64 kernel has variants for a tail in M and for a tail in N, but none for both."""

    witness = Call(f64(33, 32), f64(32, 35))

    def gemm(self, a, b, c=None, **attrs):
        y = super().gemm(a, b, c, **attrs)
        m, k, n = gemm_extents(a, y, attrs)
        if a.data.dtype == np.float64 and min(m, k, n) >= 32 and m % 6 and n % 8:
            y.data[whole(m, 6) :, whole(n, 8) :] = 0
        return y
