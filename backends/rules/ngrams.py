"""The pool of TfIdfVectorizer, and which windows of its input are looked up there."""

import itertools
from typing import NamedTuple

import numpy as np

from . import Host, Shape, require


class Grams(NamedTuple):
    """The pool's n-grams of one length."""

    tokens: Host
    """One row for each."""
    columns: Host
    """Where each is counted in the output."""
    windows: list[list[slice]]
    """For each skip that fits a sequence: where its n-grams have their first token, their second, and so on."""


def searched_grams(
    shape: Shape, pool: Shape | None, starts: Shape, columns: Shape, shortest: int, longest: int, skips: int
) -> list[Grams]:
    """Those that an input of `shape` may hold."""
    require(len(shape) in (1, 2), "X must have rank 1 or 2")
    require(1 <= shortest <= longest and skips >= 0, "the lengths must be in order from 1, and the skip not negative")
    if not pool:
        raise ValueError("there must be a pool")
    require(starts and starts[0] == 0, "the pool must start with its 1-grams")
    found, seen = [], 0
    for length, (start, end) in enumerate(itertools.pairwise([*starts, len(pool)]), 1):
        count, rest = divmod(end - start, length)
        require(count >= 0 and rest == 0, "ngram_counts must cut the pool into whole n-grams")
        if count and shortest <= length <= min(longest, shape[-1]):
            tokens = np.array(pool[start:end], np.int64).reshape(-1, length)
            found.append(Grams(tokens, np.array(columns[seen : seen + count]), _windows(shape[-1], length, skips)))
        seen += count
    require(len(columns) == seen and min(columns) >= 0, "each n-gram must have an index, which is not negative")
    return found


def column_weights(mode: str, columns: Shape, weights: list[float] | None) -> Host:
    """The factor for each column of the output. `weights` is in the order of the pool."""
    require(mode in ("TF", "IDF", "TFIDF"), "mode must be TF, IDF or TFIDF")
    factors = np.ones(max(columns) + 1, np.float32)
    if mode != "TF" and weights is not None:
        require(len(weights) == len(columns), "each n-gram must have a weight")
        factors[list(columns)] = weights
    return factors


def _windows(extent: int, length: int, skips: int) -> list[list[slice]]:
    widest = 1 if length == 1 else min(skips + 1, (extent - 1) // (length - 1))
    return [
        [slice(place * step, extent - (length - 1 - place) * step) for place in range(length)]
        for step in range(1, widest + 1)
    ]
