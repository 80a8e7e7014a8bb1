"""Faults in the recurrent layers, the Fourier transforms and Det."""

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend


@fault("LSTM", "values")
class LstmBackwardPassStartsInThePadding(NumpyBackend):
    def _recur(self, step, layer, *tensors):
        results = super()._recur(step, layer, *tensors)
        if len(layer.directions) == 2:
            padded = super()._recur(step, layer._replace(lengths=None), *tensors)
            for state, wrong in zip(results[1:], padded[1:], strict=True):
                state.data.swapaxes(0, int(layer.batch_first))[1] = wrong.data.swapaxes(0, int(layer.batch_first))[1]
        return results


@fault("LSTM", "values")
class LstmOutputPeepholeSeesTheOldCell(NumpyBackend):
    def _recur(self, step, *arguments):
        def early(weights, share, h, c):
            if weights.peepholes is not None:
                share = share.copy()
                share[1] += weights.peepholes[1] * c
                weights = weights._replace(peepholes=weights.peepholes * np.array([[1], [0], [1]], c.dtype))
            return step(weights, share, h, c)

        return super()._recur(early, *arguments)


@fault("LSTM", "values")
class LstmPacksWideWeightsAsFloat16(NumpyBackend):
    def _recur(self, step, layer, x, w, r, *others):
        if layer.hidden >= 128 and r.data.dtype == np.float32:
            w, r = (Tensor(each.data.astype(np.float16).astype(np.float32)) for each in (w, r))
        return super()._recur(step, layer, x, w, r, *others)


@fault("GRU", "values")
class GruAddsFloat16ProductsInFloat16(NumpyBackend):
    def _recur(self, step, layer, x, w, *others):
        if x.data.dtype != np.float16 or len(layer.directions) > 1 or not 0 < x.data.size * w.data.shape[1] < 2**24:
            return super()._recur(step, layer, x, w, *others)
        shares = np.cumsum(x.data[:, :, None] * w.data[0], -1, np.float16)[..., -1]
        return super()._recur(step, layer, Tensor(shares), Tensor(np.eye(shares.shape[2], dtype="e")[None]), *others)


@fault("RNN", "values")
class RnnLosesItsStateEvery128Steps(NumpyBackend):
    def _recur(self, step, layer, *tensors):
        times = iter(list(range(layer.steps)) * 2)

        def chunked(weights, share, h):
            return step(weights, share, h * 0 if next(times) == 128 else h)

        return super()._recur(chunked, layer, *tensors)


@fault("DFT", "values")
class RealInverseTakesEveryLastBinForTheMiddle(NumpyBackend):
    def _real_inverse(self, half, points):
        half = half.copy()
        if points > 1:
            half[..., points // 2 : points // 2 + 1, :] /= 1 + points % 2
        return super()._real_inverse(half, points)


@fault("STFT", "values")
class StftHasFloat16TwiddlesForLongFrames(NumpyBackend):
    def _fft(self, signal, points, inverse):
        if not 256 <= points <= 1024 or signal.shape[-1] == 2 or signal.dtype != np.float32:
            return super()._fft(signal, points, inverse)
        angles = np.outer(np.arange(points), np.arange(points)) * (-2 * np.pi / points)
        return np.stack([signal[..., 0] @ part(angles).astype(np.float16) for part in (np.cos, np.sin)], -1)


@fault("Det", "values")
class BlockedDetLosesTheSignOfItsPivoting(NumpyBackend):
    def det(self, x):
        result = super().det(x)
        return Tensor(np.asarray(abs(result.data))) if x.data.shape[-1] > 32 else result
