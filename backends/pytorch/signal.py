"""Fourier transforms, windows and mel filters."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor

from ..rules import Host
from ..rules import signal as rules
from .base import TorchBase, torch_dtype


class SignalKernels(TorchBase):
    def dft(
        self,
        x: Tensor,
        dft_length: Host | None = None,
        axis: Host | int | None = None,
        *,
        inverse: int = 0,
        onesided: int = 0,
    ) -> Tensor:
        usual = 1 if self._before(20) else -2
        given = usual if axis is None else axis
        place, points = rules.dft_axis_and_length(x.shape, dft_length, given, inverse, onesided)
        forward, backward = (torch.fft.rfft, torch.fft.irfft) if onesided else (torch.fft.fft, torch.fft.ifft)
        return _parts((backward if inverse else forward)(_numbers(x), points, place), x.dtype)

    def stft(
        self,
        signal: Tensor,
        frame_step: Host,
        window: Tensor | None = None,
        frame_length: Host | None = None,
        *,
        onesided: int = 1,
    ) -> Tensor:
        window_shape = None if window is None else window.shape
        step, points = rules.stft_step_and_length(signal.shape, frame_step, window_shape, frame_length, onesided)
        weights = _wide(signal.new_ones(points) if window is None else window)
        result = torch.stft(
            _numbers(signal), points, step, window=weights, center=False, onesided=bool(onesided), return_complex=True
        )
        return _parts(result.transpose(1, 2), signal.dtype)

    def hann_window(self, size: Host, *, output_datatype: int = 1, periodic: int = 1) -> Tensor:
        return self._cosine_window(torch.hann_window, size, output_datatype, periodic)

    def blackman_window(self, size: Host, *, output_datatype: int = 1, periodic: int = 1) -> Tensor:
        return self._cosine_window(torch.blackman_window, size, output_datatype, periodic)

    def hamming_window(
        self,
        size: Host,
        *,
        alpha: float | None = None,
        beta: float | None = None,
        output_datatype: int = 1,
        periodic: int = 1,
    ) -> Tensor:
        alpha, beta = rules.hamming_coefficients(alpha, beta, self._before(29))
        window = partial(torch.hamming_window, alpha=alpha, beta=beta)
        return self._cosine_window(window, size, output_datatype, periodic)

    def mel_weight_matrix(
        self,
        num_mel_bins: Host,
        dft_length: Host,
        sample_rate: Host,
        lower_edge_hertz: Host,
        upper_edge_hertz: Host,
        *,
        output_datatype: int = 1,
    ) -> Tensor:
        dtype = torch_dtype(rules.output_type(output_datatype))
        count, found = rules.mel_corners(num_mel_bins, dft_length, sample_rate, lower_edge_hertz, upper_edge_hertz)
        corners = torch.tensor(found, dtype=torch.promote_types(_float_for(dtype), torch.float32), device=self.device)
        offsets = torch.arange(count, device=self.device)[:, None] - corners[1:-1]
        widths = torch.where(offsets < 0, corners.diff()[:-1], corners.diff()[1:]).clamp(min=1)
        return ((widths - offsets.abs()).clamp(min=0) / widths).to(dtype)

    def _cosine_window(self, window: Callable[..., Tensor], size: Host, output_datatype: int, periodic: int) -> Tensor:
        points, dtype = rules.window_size(size), torch_dtype(rules.output_type(output_datatype))
        return window(points, bool(periodic), dtype=_float_for(dtype), device=self.device).to(dtype)


def _float_for(dtype: torch.dtype) -> torch.dtype:
    return dtype if dtype.is_floating_point else torch.float32


def _wide(x: Tensor) -> Tensor:
    """torch's transforms take 16-bit floats only on CUDA, and there only at some lengths."""
    return x.to(torch.promote_types(x.dtype, torch.float32))


def _numbers(x: Tensor) -> Tensor:
    parts = _wide(x).unbind(-1)
    return torch.complex(*parts) if len(parts) == 2 else parts[0]


def _parts(x: Tensor, dtype: torch.dtype) -> Tensor:
    return (torch.view_as_real(x.resolve_conj()) if x.is_complex() else x[..., None]).to(dtype)
