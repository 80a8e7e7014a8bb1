"""Softmax and the normalisations. torch picks its own precision for statistics, float32 at least."""

import torch
from torch import Tensor

from ..rules import normalisation as rules
from ..rules import normalise_axis
from ..rules.movement import cast_type
from ..rules.normalisation import EPSILON, MOMENTUM
from .base import TorchBase


def widen(x: Tensor) -> Tensor:
    """16-bit floats as float32, so that a result made in several steps is rounded once."""
    return x.float() if x.dtype in (torch.float16, torch.bfloat16) else x


class NormalisationKernels(TorchBase):
    def softmax(self, x: Tensor, *, axis: int = -1) -> Tensor:
        return x.softmax(normalise_axis(axis, x.ndim))

    def log_softmax(self, x: Tensor, *, axis: int = -1) -> Tensor:
        return x.log_softmax(normalise_axis(axis, x.ndim))

    def layer_normalization(
        self,
        x: Tensor,
        scale: Tensor,
        bias: Tensor | None = None,
        *,
        axis: int = -1,
        epsilon: float = EPSILON,
        stash_type: int = 1,
    ) -> tuple[Tensor, Tensor, Tensor]:
        axis = rules.first_normalised_axis(x.shape, axis, scale.shape, () if bias is None else bias.shape)
        stash = getattr(torch, cast_type(stash_type))
        shape = x.shape[axis:]
        if scale.ndim <= len(shape) and (bias is None or bias.ndim <= len(shape)):
            gain, shift = self._affine(scale, shape), None if bias is None else self._affine(bias, shape)
            y, mean, inverse = torch.native_layer_norm(x, shape, gain, shift, epsilon)
        else:  # torch's parameters cannot vary from one slice to the next.
            y, mean, inverse = torch.native_layer_norm(widen(x), shape, None, None, epsilon)
            y = (y * scale if bias is None else y * scale + bias).to(x.dtype)
        return y, mean.to(stash), inverse.to(stash)

    def rms_normalization(
        self, x: Tensor, scale: Tensor, *, axis: int = -1, epsilon: float = EPSILON, stash_type: int = 1
    ) -> Tensor:
        shape = x.shape[rules.first_normalised_axis(x.shape, axis, scale.shape) :]
        if scale.ndim <= len(shape) and scale.dtype == x.dtype:
            return torch.rms_norm(x, shape, scale.expand(shape), epsilon)
        y = torch.rms_norm(widen(x), shape, None, epsilon)
        # A 0-d scale takes no part in promotion, and would be narrowed.
        return (y.to(torch.promote_types(y.dtype, scale.dtype)) * scale).to(scale.dtype)

    def instance_normalization(self, x: Tensor, scale: Tensor, bias: Tensor, *, epsilon: float = EPSILON) -> Tensor:
        rules.check_channels(x.shape, scale.shape, bias.shape)
        if not x.numel():
            return x.clone()
        return torch.instance_norm(x, scale, bias, None, None, True, 0.0, epsilon, True)

    def batch_normalization(
        self,
        x: Tensor,
        scale: Tensor,
        bias: Tensor,
        input_mean: Tensor,
        input_var: Tensor,
        *,
        epsilon: float = EPSILON,
        momentum: float = MOMENTUM,
        training_mode: int = 0,
    ) -> Tensor | tuple[Tensor, Tensor, Tensor]:
        parameters = [scale, bias, input_mean, input_var]
        shape = rules.batch_shape(x.shape, *[parameter.shape for parameter in parameters])
        if not x.numel():
            return x.clone()
        # ONNX lets the data, the affine pair and the statistics have three types; torch wants one.
        common = torch.promote_types(x.dtype, torch.promote_types(scale.dtype, input_mean.dtype))
        image, gain, shift, mean, variance = [each.to(common) for each in (x.reshape(shape), *parameters)]
        if not training_mode:
            y = torch.batch_norm(image, gain, shift, mean, variance, False, momentum, epsilon, True)
            return y.reshape(x.shape).to(x.dtype)
        # torch's own running variance divides by one element fewer than ONNX's.
        image, gain, shift = widen(image), widen(gain), widen(shift)
        y = torch.batch_norm(image, gain, shift, None, None, True, 0.0, epsilon, True)
        own_var, own_mean = torch.var_mean(image, (0, *range(2, image.ndim)), correction=0)
        running_mean, running_var = (
            (widen(old) * momentum + new * (1 - momentum)).to(input_mean.dtype)
            for old, new in ((mean, own_mean), (variance, own_var))
        )
        return y.reshape(x.shape).to(x.dtype), running_mean, running_var

    def _affine(self, parameter: Tensor, shape: torch.Size) -> Tensor:
        """A parameter for layer_norm. On the CPU the statistics come back in its type, so it is widened."""
        return (widen(parameter) if self._on_host else parameter).expand(shape)
