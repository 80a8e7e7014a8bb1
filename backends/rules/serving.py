"""Shapes for the operators that serve language models."""

import math
from collections.abc import Sequence

from . import Shape, require
from .movement import cast_type


def check_cache_write(key: Shape, value: Shape, key_cache: Shape, value_cache: Shape, slots: Shape) -> None:
    require((len(key), len(key_cache), len(slots)) == (3, 4, 1), "key, key_cache and the slots have ranks 3, 4 and 1")
    require(value == key and value_cache == key_cache, "the values must have the shapes of the keys")
    require(key[1:] == key_cache[2:], "the tokens and the caches must have the same heads")
    require(slots[0] <= key[0], "there are more slots than tokens")


def grouped_queries(
    query: Shape, key_cache: Shape, value_cache: Shape, tables: Shape, lengths: Shape
) -> tuple[int, int, int, int]:
    """The queries' shape as sequences, heads of the caches, queries that share such a head, and depth."""
    ranks = len(query), len(key_cache), len(tables), len(lengths)
    require(ranks == (3, 4, 2, 1), "query, key_cache, block_tables and seq_lens have ranks 3, 4, 2 and 1")
    require(value_cache == key_cache, "the two caches must have the same shape")
    sequences, heads, depth = query
    require(depth == key_cache[3], "the queries and the keys must have the same head size")
    require(key_cache[2] and heads % key_cache[2] == 0, "the heads of the caches must divide those of the queries")
    require(sequences == tables[0] == lengths[0], "each query must have a block table and a length")
    return sequences, key_cache[2], heads // key_cache[2], depth


def rotary_pairs(cache: Shape, head_size: int, is_neox: int) -> tuple[slice, slice]:
    """Where in a head the first and the second element of each pair lie."""
    require(len(cache) == 2, "cos_sin_cache must have rank 2")
    width = cache[1]
    require(width % 2 == 0 and width <= head_size, "the width of cos_sin_cache must be even, and fit in a head")
    return (slice(width // 2), slice(width // 2, width)) if is_neox else (slice(0, width, 2), slice(1, width, 2))


def by_head(x: Shape, positions: Shape, head_size: int) -> tuple[int, ...]:
    """The shape of the queries or the keys, with the heads on an axis of their own."""
    rank = len(positions)
    require(rank in (1, 2) and len(x) - rank in (1, 2), "one or two axes of tokens come before one or two of heads")
    require(x[:rank] == positions, "each token must have one position")
    width = math.prod(x[rank:])
    require(head_size > 0 and width % head_size == 0, "head_size must divide a token's elements")
    require(len(x) == rank + 1 or x[-1] == head_size, "the last extent must be head_size")
    return (*positions, width // head_size, head_size)


def check_add_norm(x: Shape, residual: Shape, weight: Shape) -> None:
    require(x == residual, "the input and the residual must have the same shape")
    require(x and weight == x[-1:], "there must be a weight for each column")


def check_routing(logits: Shape, topk: int) -> None:
    require(len(logits) == 2, "gating_output must have rank 2")
    require(0 <= topk <= logits[1], "topk must be from 0 to the number of experts")


def check_block_scales(a: Shape, b: Shape, a_scales: Shape, b_scales: Shape, block_size: Sequence[int]) -> None:
    require(a and len(b) == 2, "A must have a dimension, and B two")
    require(len(block_size) == 2 and min(block_size) > 0, "block_size must be two positive extents")
    require(a[-1] == b[1], "the rows of A and B must have the same length")
    blocks = tuple(-(-extent // size) for extent, size in zip(b, block_size, strict=True))
    require(tuple(a_scales) == (*a[:-1], blocks[1]), "As must have a scale for each group in each row of A")
    require(tuple(b_scales) == blocks, "Bs must have a scale for each block of B")


def product_type(code: int) -> str:
    name = cast_type(code)
    require(name in ("float32", "float16", "bfloat16", "float64"), "output_dtype must name a float of 16 bits or more")
    return name
