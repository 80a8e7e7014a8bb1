"""Shapes for LinearAttention.

Either several query heads or several value heads share a key head. The kernels give each kind an axis of its own after
the key heads, and let broadcasting pair them.
"""

from typing import NamedTuple

from . import Shape, require

_RULES = ("linear", "gated", "delta", "gated_delta")


class Recurrence(NamedTuple):
    """The shape in which the kernels see each tensor. But for the state, they start `[batch, tokens]`."""

    query: Shape
    key: Shape
    value: Shape
    decay: Shape
    beta: Shape
    state: Shape
    output: Shape
    """As it is returned, and so is the next."""
    present_state: Shape


def recurrence(
    query: Shape,
    key: Shape,
    value: Shape,
    past_state: Shape | None,
    decay: Shape | None,
    beta: Shape | None,
    update_rule: str,
    head_counts: tuple[int, int, int],
) -> Recurrence:
    """`head_counts` are those of the queries, the keys and the values, as the attributes give them."""
    query_heads, key_heads, value_heads = head_counts
    require(update_rule in _RULES, f"update_rule must be one of {', '.join(_RULES)}")
    require(("gated" in update_rule) == (decay is not None), "decay goes with the gated rules, and only with them")
    require(("delta" in update_rule) == (beta is not None), "beta goes with the delta rules, and only with them")
    require(query_heads > 0 and key_heads > 0 and query_heads % key_heads == 0, "key heads must divide query heads")
    require(value_heads >= 0 and value_heads % key_heads == 0, "the key heads must divide the value heads")
    require(not value_heads or query_heads == key_heads, "with v_num_heads, each query head needs its own key head")
    value_heads = value_heads or key_heads
    for shape in (query, key, value, decay, beta):
        require(shape is None or (len(shape) == 3 and shape[:2] == query[:2]), "sequences are [batch, tokens, width]")
    depth, value_depth = key[2] // key_heads, value[2] // value_heads
    require(depth > 0 and value_depth > 0, "a head must not be empty")
    widths = query_heads * depth, key_heads * depth, value_heads * value_depth
    require((query[2], key[2], value[2]) == widths, "the widths must be whole heads, of one size in query and key")
    require(decay is None or decay[2] in (value_heads, value_heads * depth), "decay is for each head or each row")
    require(beta is None or beta[2] in (1, value_heads), "beta is for each head or for all")
    present = query[0], value_heads, depth, value_depth
    require(past_state is None or tuple(past_state) == present, "past_state must have a matrix for each head")
    tokens, heads = tuple(query[:2]), (key_heads, value_heads // key_heads)
    return Recurrence(
        query=(*tokens, key_heads, 1, query_heads // key_heads, depth),
        key=(*tokens, key_heads, 1, 1, depth),
        value=(*tokens, *heads, 1, value_depth),
        decay=(*tokens, *heads, decay[2] // value_heads if decay else 1, 1),
        beta=(*tokens, *(heads if beta and beta[2] > 1 else (1, 1)), 1, 1),
        state=(query[0], *heads, depth, value_depth),
        output=(*tokens, max(query_heads, value_heads) * value_depth),
        present_state=present,
    )
