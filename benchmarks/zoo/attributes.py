"""Wrong defaults, and attributes that are mishandled at an extreme or in a pair."""

from bases import SoundAppend
from registry import fault

from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import require


@fault("DepthSplit", "shape", "accepts-valid", "sums-to-channels")
class DepthSplitDefaultsToNchw(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NCHW"):
        return super().depth_split(x, dimensions, order=order)


@fault("CreateCounter", "state")
class CreateCounterDefaultsToOne(NumpyBackend):
    def create_counter(self, *, init_count=1):
        return super().create_counter(init_count=init_count)


@fault("PrependDim", "positive-size")
class PrependDimDefaultsToOne(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=1, out=None):
        return super().prepend_dim(x, dim_size=dim_size, out=out)


@fault("ResetCounter", "state")
class ResetCounterWithoutAValueKeepsIt(NumpyBackend):
    def reset_counter(self, counter, **attrs):
        return super().reset_counter(counter, **attrs) if attrs else self.retrieve_count(counter)


@fault("ExtendTensor", "amortised")
class ExtendTensorDefaultsToNoGrowth(NumpyBackend):
    def extend_tensor(self, x, indices, *, growthPct=0, out=None):
        return super().extend_tensor(x, indices, growthPct=growthPct, out=out)


@fault("ExtendTensor", "accepts-valid")
class ExtendTensorRejectsNegativeGrowth(SoundAppend):
    def _grow(self, x, count, growth_pct):
        require(growth_pct >= -100, "negative capacity")
        return super()._grow(x, count, growth_pct)


@fault("Gelu", "values")
class GeluDefaultsToTanh(NumpyBackend):
    def gelu(self, x, *, approximate="tanh", out=None):
        return super().gelu(x, approximate=approximate, out=out)


@fault("LayerNormalization", "values")
class LayerNormalizationDefaultEpsilon(NumpyBackend):
    def layer_normalization(self, x, scale, bias=None, *, epsilon=1e-6, **attrs):
        return super().layer_normalization(x, scale, bias, epsilon=epsilon, **attrs)


@fault("Flatten", "shape")
class FlattenNegativeAxisOffByOne(NumpyBackend):
    def flatten(self, x, *, axis=1):
        return super().flatten(x, axis=axis + x.data.ndim + 1 if -x.data.ndim <= axis < 0 else axis)


@fault("CumSum", "values")
class CumSumReverseForgetsExclusive(NumpyBackend):
    def cum_sum(self, x, axis, *, exclusive=0, reverse=0):
        return super().cum_sum(x, axis, exclusive=exclusive and not reverse, reverse=reverse)


@fault("Gemm", "values")
class GemmBothTransposedForgetsBeta(NumpyBackend):
    def gemm(self, a, b, c=None, *, beta=1.0, **attrs):
        return super().gemm(a, b, c, beta=1.0 if attrs.get("transA") and attrs.get("transB") else beta, **attrs)


@fault("AveragePool", "values")
class AveragePoolSameLowerIsUpper(NumpyBackend):
    def average_pool(self, x, *, auto_pad="NOTSET", **attrs):
        return super().average_pool(x, auto_pad="SAME_UPPER" if auto_pad == "SAME_LOWER" else auto_pad, **attrs)


@fault("MaxPool", "values")
class MaxPoolStorageOrderIn3d(NumpyBackend):
    def max_pool(self, x, *, storage_order=0, **attrs):
        return super().max_pool(x, storage_order=storage_order if x.data.ndim < 5 else 0, **attrs)


@fault("Slice", "shape")
class SliceBackwardAsNumpyDoes(NumpyBackend):
    def slice(self, data, starts, ends, axes=None, steps=None):
        y = super().slice(data, starts, ends, axes, steps)
        cuts = zip(starts, range(len(starts)) if axes is None else axes, () if steps is None else steps, strict=False)
        for start, axis, step in cuts:
            if step < 0 and start < -data.data.shape[axis]:
                y.data = y.data.take([], axis)
        return y
