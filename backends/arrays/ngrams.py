"""Counting n-grams."""

import numpy as np

from ..rules import ngrams as rules
from .base import Array, ArrayBase, Tensor
from .unique import row_ranks


class NgramKernels(ArrayBase):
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
            x.data.shape, pool_int64s, ngram_counts, ngram_indexes, min_gram_length, max_gram_length, max_skip_count
        )
        xp, sequences = self.xp, self.xp.atleast_2d(x.data).astype(np.int64)
        factors = xp.asarray(rules.column_weights(mode, ngram_indexes, weights))
        counts = xp.zeros((len(sequences), len(factors)), np.float32)
        for grams in searched if sequences.size else ():
            counts[:, xp.asarray(grams.columns)] = self._occurrences(sequences, grams)
        if mode == "IDF":
            counts = xp.minimum(counts, 1)
        return Tensor((counts * factors).reshape(*x.data.shape[:-1], len(factors)))

    def _occurrences(self, sequences: Array, grams: rules.Grams) -> Array:
        """How often each sequence holds each n-gram. Windows are ranked together with the pool to match them."""
        xp, (known, length) = self.xp, grams.tokens.shape
        windows = xp.concatenate([xp.stack([sequences[:, part] for part in parts], 2) for parts in grams.windows], 1)
        ranks = row_ranks(xp, xp.concatenate([xp.asarray(grams.tokens), windows.reshape(-1, length)]))
        numbers = xp.full(len(ranks), known, np.int64)
        numbers[ranks[:known]] = xp.arange(known)
        bins = numbers[ranks[known:]].reshape(len(sequences), -1) + xp.arange(len(sequences))[:, None] * (known + 1)
        return xp.bincount(bins.ravel(), minlength=len(sequences) * (known + 1)).reshape(-1, known + 1)[:, :known]
