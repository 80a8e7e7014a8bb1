"""Operators that treat each sequence of a batch in its own way."""

import torch
from torch import Tensor

from ..rules import Host
from ..rules import sequences as rules
from .base import TorchBase
from .indexing import bounds


class SequenceKernels(TorchBase):
    def reverse_sequence(self, x: Tensor, sequence_lens: Host, *, batch_axis: int = 1, time_axis: int = 0) -> Tensor:
        steps = self.from_numpy(rules.reversed_steps(x.shape, sequence_lens, batch_axis, time_axis))
        samples = torch.arange(len(sequence_lens), device=self.device)
        return x[samples[:, None], steps] if time_axis else x[steps, samples]

    def tensor_scatter(
        self,
        past_cache: Tensor,
        update: Tensor,
        write_indices: Tensor | None = None,
        *,
        axis: int = -2,
        mode: str = "linear",
    ) -> Tensor:
        starts_shape = None if write_indices is None else write_indices.shape
        axis = rules.cache_axis(past_cache.shape, update.shape, starts_shape, axis, mode)
        capacity, length = past_cache.shape[axis], update.shape[axis]
        cache = past_cache.clone()
        if write_indices is None:
            cache.narrow(axis, 0, length).copy_(update)
            return cache
        rules.check_starts(bounds(write_indices), capacity - length, mode)
        if update.numel():
            places = (write_indices[:, None] % capacity + torch.arange(length, device=self.device)) % capacity
            samples = torch.arange(len(cache), device=self.device)[:, None]
            cache.transpose(1, axis).index_put_((samples, places), update.transpose(1, axis))
        return cache
