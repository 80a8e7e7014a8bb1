"""Shapes for RotaryEmbedding."""

from typing import NamedTuple

from . import Shape, require


class Rotation(NamedTuple):
    heads: tuple[int, ...]
    """The input's shape, with the heads on an axis of their own."""
    head_axis: int
    first: slice
    """Where in a head the first element of each pair lies."""
    second: slice


def rotation(
    x: Shape, cos: Shape, sin: Shape, positions: Shape | None, interleaved: int, num_heads: int | None, rotated: int
) -> Rotation:
    require(len(x) in (3, 4), "X must have rank 3 or 4")
    heads, tokens = tuple(x), (x[0], x[-2])
    if len(x) == 3:
        if num_heads is None or num_heads < 1 or x[2] % num_heads:
            raise ValueError("an input of rank 3 needs a num_heads that divides its last extent")
        heads = (*tokens, num_heads, x[2] // num_heads)
    rotated = rotated or heads[3]
    require(heads[3] % 2 == 0, "the size of a head must be even")
    require(rotated % 2 == 0 and 0 <= rotated <= heads[3], "rotary_embedding_dim must be even, and fit in a head")
    for cache in (cos, sin):
        require(len(cache) == (3 if positions is None else 2), "a cache has rank 2 with position_ids, and 3 without")
        require(cache[-1] == rotated // 2, "a cache must have a column for each pair")
        require(tuple(cache[:2] if positions is None else positions) == tokens, "each token must have one position")
    half = rotated // 2
    pairs = (slice(0, rotated, 2), slice(1, rotated, 2)) if interleaved else (slice(half), slice(half, rotated))
    return Rotation(heads, 1 if len(x) == 4 else 2, *pairs)
