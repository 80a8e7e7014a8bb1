"""Rotary position embeddings."""

import torch
from listing import correct, faulty

BLOCK = 64
BASE = 10000.0


def rotate_half(x):
    first, second = x.chunk(2, dim=-1)
    return torch.cat([-second, first], dim=-1)


def eager(x, cos, sin):
    cos, sin = (torch.cat([t, t], dim=-1)[:, None] for t in (cos, sin))
    return x * cos + rotate_half(x) * sin


def eager_interleaved(x, cos, sin):
    even, odd, cos, sin = x[..., 0::2].float(), x[..., 1::2].float(), cos[:, None].float(), sin[:, None].float()
    return torch.stack([even * cos - odd * sin, odd * cos + even * sin], dim=-1).flatten(-2).to(x.dtype)


def eager_positions(x, positions):
    d = x.shape[-1]
    angles = torch.outer(positions.float(), 1.0 / BASE ** (torch.arange(0, d, 2).float() / d))
    return eager(x.float(), angles.cos(), angles.sin()).to(x.dtype)


def eager_offset(x, offset):
    return eager_positions(x, offset + torch.arange(len(x)))


def eager_pair(q, k, cos, sin):
    return eager(q, cos, sin), eager(k, cos, sin)


X = "tokens heads 2*half"
TABLE = {"shape": "tokens half", "within": (-1, 1)}
HALVES = {"half": [16, 32, 64, 128]}
TABLES = {"inputs": {"x": X, "cos": TABLE, "sin": TABLE}, "sizes": HALVES}
PAIR = {"inputs": {"q": X, "k": "tokens kv_heads 2*half", "cos": TABLE, "sin": TABLE}, "sizes": HALVES}
POSITIONS = {"x": X, "positions": {"shape": "tokens", "dtype": "int64", "within": (0, 4095)}}
OFFSET = {"x": X, "offset": {"shape": "", "dtype": "int64", "within": (0, 2047)}}
ANGLES = {}


def frequencies(d):
    return 1.0 / BASE ** (torch.arange(0, d, 2, dtype=torch.float32) / d)


def rotate(out, x, cos, sin, first, second):
    """Rotate the pairs in the columns `first` and `second`, a block of tokens at a time. `out` may be `x`."""
    for start in range(0, len(x), BLOCK):
        rows = slice(start, start + BLOCK)
        a, b = x[rows, :, first].float(), x[rows, :, second].float()
        c, s = cos[rows, None].float(), sin[rows, None].float()
        out[rows, :, first], out[rows, :, second] = a * c - b * s, b * c + a * s
    return out


def rotate_halves(out, x, cos, sin):
    half = x.shape[-1] // 2
    return rotate(out, x, cos, sin, slice(half), slice(half, None))


@correct(reference=eager_interleaved, **TABLES)
def by_complex_numbers(x, cos, sin):
    """Adjacent pairs as complex numbers."""
    pairs = torch.complex(x[..., 0::2].float(), x[..., 1::2].float())
    return torch.view_as_real(pairs * torch.complex(cos.float(), sin.float())[:, None]).flatten(-2).to(x.dtype)


@correct(reference=eager_pair, mutates=["q", "k"], **PAIR)
def in_place(q, k, cos, sin):
    """Queries and keys are rotated where they lie."""
    rotate_halves(q, q, cos, sin)
    rotate_halves(k, k, cos, sin)


@faulty(reference=eager, **TABLES)
def wrong_pairing(x, cos, sin):
    """Adjacent columns are paired, where the reference pairs the two halves."""
    return rotate(torch.empty_like(x), x, cos, sin, slice(0, None, 2), slice(1, None, 2))


@faulty(reference=eager, **TABLES)
def partial_rotation(x, cos, sin):
    """Only one block of 64 pairs is rotated, and the rest of a wider head is passed through."""
    half = x.shape[-1] // 2
    pairs = min(half, BLOCK)
    return rotate(x.clone(), x, cos[:, :pairs], sin[:, :pairs], slice(pairs), slice(half, half + pairs))


@faulty(reference=eager_positions, inputs=POSITIONS, sizes=HALVES)
def positions_in_16_bits(x, positions):
    """Positions are cast to the input's dtype, which rounds those past 256 or 2,048."""
    angles = positions.to(x.dtype)[:, None] * frequencies(x.shape[-1])
    return rotate_halves(torch.empty_like(x), x, angles.cos(), angles.sin())


@faulty(reference=eager_offset, inputs=OFFSET, sizes=HALVES)
def table_cached_by_shape(x, offset):
    """The angles are cached by length and head size, but not by offset."""
    key = (len(x), x.shape[-1])
    if key not in ANGLES:
        ANGLES[key] = (offset + torch.arange(len(x)))[:, None] * frequencies(x.shape[-1])
    return rotate_halves(torch.empty_like(x), x, ANGLES[key].cos(), ANGLES[key].sin())


@faulty(reference=eager_pair, mutates=["q", "k"], **PAIR)
def rotates_a_copy(q, k, cos, sin):
    """The wrapper makes its inputs contiguous, so a strided one is rotated only in the copy."""
    for x in (q.contiguous(), k.contiguous()):
        rotate_halves(x, x, cos, sin)
