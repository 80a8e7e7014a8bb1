"""Bases that keep a fault to one operator."""

from opconform.backends.numpy_backend import NumpyBackend


class SoundAppend(NumpyBackend):
    """Append and ExtendTensor share `_grow`; here a fault in it reaches ExtendTensor alone."""

    append = NumpyBackend().append
