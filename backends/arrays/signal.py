"""Fourier transforms, windows and mel filters."""

import math
from collections.abc import Sequence

import numpy as np

from ..rules import Host
from ..rules import signal as rules
from .base import Array, ArrayBase, Tensor, widen


class SignalKernels(ArrayBase):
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
        place, points = rules.dft_axis_and_length(x.data.shape, dft_length, given, inverse, onesided)
        signal = self.xp.moveaxis(widen(x.data), place, -2)
        result = self._real_inverse(signal, points) if inverse and onesided else self._fft(signal, points, inverse)
        result = result[..., : points // 2 + 1, :] if onesided and not inverse else result
        return self._tensor(self.xp.moveaxis(result, -2, place), x.data.dtype)

    def stft(
        self,
        signal: Tensor,
        frame_step: Host,
        window: Tensor | None = None,
        frame_length: Host | None = None,
        *,
        onesided: int = 1,
    ) -> Tensor:
        xp, shape, window_shape = self.xp, signal.data.shape, None if window is None else window.data.shape
        step, points = rules.stft_step_and_length(shape, frame_step, window_shape, frame_length, onesided)
        frames = widen(signal.data)[:, xp.arange(0, shape[1] - points + 1, step)[:, None] + xp.arange(points)]
        result = self._fft(frames if window is None else frames * widen(window.data)[:, None], points, inverse=0)
        return self._tensor(result[..., : points // 2 + 1, :] if onesided else result, signal.data.dtype)

    def hann_window(self, size: Host, *, output_datatype: int = 1, periodic: int = 1) -> Tensor:
        return self._cosine_window(rules.HANN, size, output_datatype, periodic)

    def blackman_window(self, size: Host, *, output_datatype: int = 1, periodic: int = 1) -> Tensor:
        return self._cosine_window(rules.BLACKMAN, size, output_datatype, periodic)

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
        return self._cosine_window((alpha, -beta), size, output_datatype, periodic)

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
        xp, dtype = self.xp, np.dtype(rules.output_type(output_datatype))
        count, corners = rules.mel_corners(num_mel_bins, dft_length, sample_rate, lower_edge_hertz, upper_edge_hertz)
        left, peak, right = (xp.asarray(part) for part in (corners[:-2], corners[1:-1], corners[2:]))
        bins = xp.arange(count)[:, None]
        rising, falling = (bins - left) / xp.maximum(peak - left, 1), (right - bins) / xp.maximum(right - peak, 1)
        weights = xp.where(bins == peak, 1, xp.maximum(xp.where(bins < peak, rising, falling), 0))
        return self._tensor(weights.astype(dtype))

    def _cosine_window(self, coefficients: Sequence[float], size: Host, output_datatype: int, periodic: int) -> Tensor:
        points, dtype = rules.window_size(size), np.dtype(rules.output_type(output_datatype))
        angles = self.xp.arange(points) * (math.tau / max(points if periodic else points - 1, 1))
        window: Array = sum(each * self.xp.cos(multiple * angles) for multiple, each in enumerate(coefficients))
        return self._tensor(window.astype(dtype))

    def _fft(self, signal: Array, points: int, inverse: int) -> Array:
        """Along the last axis but one."""
        if not signal.size:
            return self.xp.zeros((*signal.shape[:-2], points, 2), signal.dtype)
        numbers = signal[..., 0] + 1j * signal[..., 1] if signal.shape[-1] == 2 else signal[..., 0]
        result = (self.xp.fft.ifft if inverse else self.xp.fft.fft)(numbers, points)
        return self.xp.stack([result.real, result.imag], -1)

    def _real_inverse(self, half: Array, points: int) -> Array:
        """Every bin but the first and the middle one stands for its conjugate too."""
        half = half[..., : points // 2 + 1, :].copy()
        half[..., 1 : (points + 1) // 2, :] *= 2
        return self._fft(half, points, inverse=1)[..., :1]
