"""Operators that treat each sequence of a batch in its own way."""

import numpy as np

from ..rules import Host
from ..rules import sequences as rules
from .base import ArrayBase, Tensor
from .indexing import bounds


class SequenceKernels(ArrayBase):
    def reverse_sequence(self, x: Tensor, sequence_lens: Host, *, batch_axis: int = 1, time_axis: int = 0) -> Tensor:
        steps = self.xp.asarray(rules.reversed_steps(x.data.shape, sequence_lens, batch_axis, time_axis))
        samples = self.xp.arange(len(sequence_lens))
        return Tensor(x.data[samples[:, None], steps] if time_axis else x.data[steps, samples])

    def tensor_scatter(
        self,
        past_cache: Tensor,
        update: Tensor,
        write_indices: Tensor | None = None,
        *,
        axis: int = -2,
        mode: str = "linear",
    ) -> Tensor:
        xp, cache = self.xp, past_cache.data.copy()
        starts = xp.zeros(cache.shape[:1], np.int64) if write_indices is None else write_indices.data
        axis = rules.cache_axis(cache.shape, update.data.shape, starts.shape, axis, mode)
        capacity, length = cache.shape[axis], update.data.shape[axis]
        rules.check_starts(bounds(starts), capacity - length, mode)
        if update.data.size:
            places = (starts[:, None] % capacity + xp.arange(length)) % capacity
            cache.swapaxes(1, axis)[xp.arange(len(cache))[:, None], places] = update.data.swapaxes(1, axis)
        return Tensor(cache)
