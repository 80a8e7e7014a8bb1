"""Counting n-grams."""

import torch
from torch import Tensor

from ..rules import ngrams as rules
from .base import TorchBase


class NgramKernels(TorchBase):
    def tf_idf_vectorizer(
        self,
        x: Tensor,
        *,
        max_gram_length: int,
        max_skip_count: int,
        min_gram_length: int,
        mode: str,
        ngram_counts: list[int],
        ngram_indexes: list[int],
        pool_int64s: list[int] | None = None,
        weights: list[float] | None = None,
    ) -> Tensor:
        searched = rules.searched_grams(
            x.shape, pool_int64s, ngram_counts, ngram_indexes, min_gram_length, max_gram_length, max_skip_count
        )
        sequences = (x if x.ndim == 2 else x[None]).long()
        factors = self.from_numpy(rules.column_weights(mode, ngram_indexes, weights))
        counts = factors.new_zeros(len(sequences), len(factors))
        for grams in searched:
            columns, found = self._look_up(sequences, grams)
            counts.scatter_add_(1, columns, found.float())
        if mode == "IDF":
            counts = counts.clamp(max=1)
        return (counts * factors).reshape(*x.shape[:-1], len(factors))

    def _look_up(self, sequences: Tensor, grams: rules.Grams) -> tuple[Tensor, Tensor]:
        """For each window, a column and whether it counts there. Each token takes it one level down a prefix tree."""
        pool = self.from_numpy(grams.tokens)
        windows = [torch.cat([sequences[:, part] for part in parts], 1) for parts in zip(*grams.windows, strict=True)]
        pool_nodes, nodes = torch.zeros_like(pool[:, 0]), torch.zeros_like(windows[0])
        found = torch.ones_like(nodes, dtype=torch.bool)
        for pool_tokens, tokens in zip(pool.unbind(1), windows, strict=True):
            pool_numbers, numbers, is_token = _numbered(pool_tokens, tokens)
            pool_nodes, nodes, is_node = _numbered(pool_nodes * len(pool) + pool_numbers, nodes * len(pool) + numbers)
            found &= is_token & is_node
        return self.from_numpy(grams.columns)[pool_nodes.argsort()][nodes], found


def _numbered(known: Tensor, sought: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The ranks of both among the distinct values of `known`, and which of `sought` are there at all."""
    values, ranks = torch.unique(known, return_inverse=True)
    places = torch.searchsorted(values, sought).clamp(max=len(values) - 1)
    return ranks, places, values[places] == sought
