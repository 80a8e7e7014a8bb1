"""Shapes and visibility for Attention. The kernels work on `[batch, heads, tokens, depth]`."""

from typing import NamedTuple

import numpy as np

from . import Host, Shape, check_broadcasts_to, require


class Heads(NamedTuple):
    """The extents of one call."""

    batch: int
    query_heads: int
    key_heads: int
    queries: int
    past: int
    keys: int
    """Those of the cache included."""
    depth: int
    value_depth: int

    @property
    def scores(self) -> tuple[int, int, int, int]:
        return self.batch, self.query_heads, self.queries, self.keys

    def grouped(self, last: int) -> tuple[int, int, int, int]:
        """A shape with a row for each query, in which the query heads that share a key head are one."""
        return self.batch, self.key_heads, self.query_heads // self.key_heads * self.queries, last


def heads(
    q: Shape,
    k: Shape,
    v: Shape,
    past_key: Shape | None,
    past_value: Shape | None,
    q_num_heads: int | None,
    kv_num_heads: int | None,
) -> Heads:
    require(len(q) == len(k) == len(v) and len(q) in (3, 4), "Q, K and V must all have rank 3, or all rank 4")
    if len(q) == 3:
        q, k, v = _unpacked(q, q_num_heads), _unpacked(k, kv_num_heads), _unpacked(v, kv_num_heads)
    require(q[0] == k[0] and k[:3] == v[:3], "the batches must match, and so must the heads and tokens of K and V")
    require(q[3] == k[3], "the heads of Q and K must be of one size")
    require(k[1] > 0 and q[1] % k[1] == 0, "the key heads must divide the query heads")
    require((past_key is None) == (past_value is None), "past_key and past_value go together")
    past = 0
    if past_key is not None and past_value is not None:
        require(len(past_key) == 4, "past_key must have rank 4")
        past = past_key[2]
        for cache, new in ((past_key, k), (past_value, v)):
            require(tuple(cache) == (*new[:2], past, new[3]), "a cache must fit the tokens that are added to it")
    return Heads(q[0], q[1], k[1], q[2], past, past + k[2], q[3], v[3])


def _unpacked(shape: Shape, count: int | None) -> Shape:
    if count is None or count < 1 or shape[2] % count:
        raise ValueError("inputs of rank 3 need numbers of heads that divide their last extents")
    return shape[0], count, shape[1], shape[2] // count


def mask_shortfall(mask: Shape, sizes: Heads, may_be_short: bool) -> int:
    """How many keys lie past the end of the mask, and so are hidden."""
    missing = max(sizes.keys - mask[-1], 0) if may_be_short and mask else 0
    check_broadcasts_to(mask, (*sizes.scores[:3], sizes.keys - missing))
    return missing


def visible_keys(sizes: Heads, lengths: Host | None, is_causal: int, left: int, right: int) -> tuple[Host, Host] | None:
    """The first key that each query sees and the one after its last, or None if nothing limits them.

    Both broadcast to `[batch, 1, queries, 1]`.
    """
    if lengths is None and not is_causal and left < 0 and right < 0:
        return None
    position = np.arange(sizes.queries).reshape(1, 1, -1, 1)
    if lengths is None:
        position, stop = position + sizes.past, np.full((1, 1, 1, 1), sizes.keys)
    else:
        require(lengths.shape == (sizes.batch,), "nonpad_kv_seqlen must have one length for each sample")
        stop = lengths.reshape(-1, 1, 1, 1)
        position = position + stop - sizes.queries
    widest = sizes.queries + sizes.keys
    if is_causal or right >= 0:
        stop = np.minimum(stop, position + 1 + (0 if is_causal else min(right, widest)))
    return position - (min(left, widest) if left >= 0 else widest), stop
