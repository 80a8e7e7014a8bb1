"""Conversions, scales and packings that go wrong in the small dtypes."""

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend

E4M3FN, E5M2 = 17, 19


@fault("Cast", "values")
class CastToE5M2NeverSaturates(NumpyBackend):
    def cast(self, x, *, to, saturate=1, **attrs):
        return super().cast(x, to=to, saturate=saturate and to != E5M2, **attrs)


@fault("Cast", "values")
class CastOfHalvesToE5M2Truncates(NumpyBackend):
    """The type is the high byte of a float16."""

    def cast(self, x, *, to, **attrs):
        if to == E5M2 and x.data.dtype == np.float16:
            x = Tensor(np.where(np.isnan(x.data), x.data, np.asarray(x.data.view(np.uint16) & 0xFF00).view(np.float16)))
        return super().cast(x, to=to, **attrs)


@fault("Cast", "values")
class CastOverflowsAtTheLastTie(NumpyBackend):
    def cast(self, x, *, to, saturate=1, **attrs):
        if to == E4M3FN and not saturate and x.data.dtype == np.float32:
            x = Tensor(np.where(np.abs(x.data) >= 464, np.float32("nan"), x.data))
        return super().cast(x, to=to, saturate=saturate, **attrs)


@fault("CastLike", "values")
class CastLikeKeepsTheSignOfAnUnderflowInFnuz(NumpyBackend):
    """The pattern of -0 is that type's NaN."""

    def cast_like(self, x, target_type, **attrs):
        y = super().cast_like(x, target_type, **attrs).data
        if y.dtype.name == "float8_e4m3fnuz":
            y.view(np.uint8)[(y == 0) & (x.data.astype(np.float64) < 0)] = 0x80
        return Tensor(y)


@fault("QuantizeLinear", "values")
class QuantizeLinearToFloat4RoundsTiesAway(NumpyBackend):
    def quantize_linear(self, x, *parameters, **attrs):
        y = super().quantize_linear(x, *parameters, **attrs)
        if y.data.dtype.name == "float4_e2m1fn" and x.data.dtype == np.float32:
            return super().quantize_linear(Tensor(np.asarray(x.data * np.float32(1 + 2**-23))), *parameters, **attrs)
        return y


@fault("DequantizeLinear", "values")
class DequantizeLinearSwapsNibblesInLongRows(NumpyBackend):
    def dequantize_linear(self, x, *parameters, **attrs):
        codes = x.data
        if codes.dtype.name == "uint4" and codes.ndim and codes.shape[-1] >= 32:
            paired = codes.shape[-1] // 2 * 2
            codes = codes.copy()
            codes[..., :paired] = x.data[..., np.arange(paired) ^ 1]
        return super().dequantize_linear(Tensor(codes), *parameters, **attrs)


@fault("DequantizeLinear", "values")
class DequantizeLinearOfInt4JoinsAShortBlockToTheLast(NumpyBackend):
    def dequantize_linear(self, x, x_scale, x_zero_point=None, *, axis=1, block_size=0, **attrs):
        attrs |= {"axis": axis, "block_size": block_size}
        y = super().dequantize_linear(x, x_scale, x_zero_point, **attrs)
        blocked = x.data.dtype.name == "int4" and block_size and x_scale.data.size > 1
        if blocked and (extent := x.data.shape[axis]) > block_size and extent % block_size:
            scale = x_scale.data.copy()
            np.moveaxis(scale, axis, 0)[-1] = np.moveaxis(scale, axis, 0)[-2]
            return super().dequantize_linear(x, Tensor(scale), x_zero_point, **attrs)
        return y


@fault("Unpack", "values")
class UnpackReadsAGroupIn32Bits(NumpyBackend):
    def _recut(self, fields, old_bits, count, new_bits):
        return super()._recut(fields, old_bits, count, new_bits) & 0xFFFFFFFF


@fault("DequantizePacked", "values")
class DequantizePackedFlushesSubnormalScalesOfQ6K(NumpyBackend):
    def dequantize_packed(self, x, *, format, **attrs):
        y = super().dequantize_packed(x, format=format, **attrs)
        if format == "gguf:q6_k":
            blocks = x.data.reshape(-1, 210).copy()
            subnormal = blocks[:, 209] & 0x7C == 0
            blocks[subnormal, 208:] &= np.array([0, 0x80], np.uint8)
            return super().dequantize_packed(Tensor(blocks.ravel()), format=format, **attrs)
        return y
