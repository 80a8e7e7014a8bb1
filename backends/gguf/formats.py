"""The layout of each format. The numbers that are passed to `Blocks` start with an offset in bytes.

Every product is exact in float32 but the last, so a weight is rounded once, and once more if a minimum is added.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .blocks import Array, Blocks, flat, grouped
from .codebooks import codebook

_NONLINEAR = np.array([-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113], np.int32)
_TWICE_FLOAT4 = np.array([sign * size for sign in (1, -1) for size in (0, 1, 2, 3, 4, 6, 8, 12)], np.int32)
_HALF_E8M0 = np.ldexp(np.float32(1), np.arange(256) - 128)
_HALF_E4M3 = np.array(
    [(byte != 127) * (byte % 8 + 8 * (byte & 120 > 0)) * 2.0 ** (max(byte >> 3 & 15, 1) - 11) for byte in range(256)],
    np.float32,
)
"""The sign bit is ignored. The byte 127, a NaN in float8_e4m3fn, stands for zero."""
_SIGNS = np.array([[1 - 2 * (byte >> bit & 1) for bit in range(8)] for byte in range(256)], np.int32)
_EVEN_SIGNS = _SIGNS[[seven | seven.bit_count() % 2 << 7 for seven in range(128)]]
"""The eighth sign makes the number of negative ones even."""
_TERNARY = [
    (start + place, 3**digit)
    for start, run, digits in ((0, 32, 5), (32, 16, 5), (48, 4, 4))
    for digit in range(digits)
    for place in range(run)
]
"""For each weight of TQ1_0, its byte, and the factor that brings its digit to the top of that."""


class Format(NamedTuple):
    elements: int
    size: int
    """Of a block, in bytes."""
    decode: Callable[[Blocks], Array]


def _five_bits(b: Blocks, start: int) -> Array:
    return b.codes(start, 32, 1) << 4 | b.codes(start + 4, 32, 4, 16)


def _less_minima(values: Array, minima: Array) -> Array:
    return flat(grouped(values, minima.shape[1]) - minima[:, :, None])


def _q2_k(b: Blocks) -> Array:
    pairs = b.bytes(0, 16)
    return _less_minima(b.scaled(b.half(80), pairs & 15, b.codes(16, 256, 2, 32)), b.scaled(b.half(82), pairs >> 4))


def _q3_k(b: Blocks) -> Array:
    scales = b.codes(104, 16, 2, 4) << 4 | b.codes(96, 16, 4, 8)
    return b.scaled(b.half(108), scales - 32, (b.codes(0, 256, 1, 32) << 2 | b.codes(32, 256, 2, 32)) - 4)


def _with_six_bit_scales(b: Blocks, codes: Array) -> Array:
    """Q4_K and Q5_K. The last four scales and minima have their top bits above the first four."""
    late, twice = b.constant([0] * 4 + [1] * 4), b.constant([0, 1, 2, 3] * 2)
    nibbles = b.bytes(12, 4)[:, twice]
    scales, minima = (
        (early & 63) * (1 - late) + (early >> 6 << 4 | low) * late
        for early, low in ((b.bytes(4, 4)[:, twice], nibbles & 15), (b.bytes(8, 4)[:, twice], nibbles >> 4))
    )
    return _less_minima(b.scaled(b.half(0), scales, codes), b.scaled(b.half(2), minima))


def _q6_k(b: Blocks) -> Array:
    codes = b.codes(128, 256, 2, 32) << 4 | b.codes(0, 256, 4, 64)
    return b.scaled(b.half(208), b.signed_bytes(192, 16), codes - 32)


def _from_codebook(b: Blocks, name: str, unit: float, scales: Array, rows: Array, signs: Array) -> Array:
    """Each of `scales` stands for an odd multiple of the unit."""
    return b.scaled(b.half(0) * unit, 2 * scales + 1, b.look_up(codebook(name), rows) * signs)


def _iq2_xxs(b: Blocks) -> Array:
    pairs = b.double_words(2, 16)
    rows, tails = b.fields(pairs[:, ::2], 4, 8), pairs[:, 1::2]
    return _from_codebook(b, "iq2_xxs", 1 / 8, tails >> 28 & 15, rows, b.look_up(_EVEN_SIGNS, b.fields(tails, 4, 7)))


def _iq2_xs(b: Blocks) -> Array:
    words = b.words(2, 32)
    return _from_codebook(b, "iq2_xs", 1 / 8, b.codes(66, 16, 4), words & 511, b.look_up(_EVEN_SIGNS, words >> 9))


def _iq2_s(b: Blocks) -> Array:
    rows = b.codes(66, 32, 2) << 8 | b.bytes(2, 32)
    return _from_codebook(b, "iq2_s", 1 / 8, b.codes(74, 16, 4), rows, b.look_up(_SIGNS, b.bytes(34, 32)))


def _iq3_xxs(b: Blocks) -> Array:
    tails = b.double_words(66, 8)
    signs = b.look_up(_EVEN_SIGNS, b.fields(tails, 4, 7))
    return _from_codebook(b, "iq3_xxs", 1 / 4, tails >> 28 & 15, b.bytes(2, 64), signs)


def _iq3_s(b: Blocks) -> Array:
    rows = b.codes(66, 64, 1) << 8 | b.bytes(2, 64)
    return _from_codebook(b, "iq3_s", 1, b.codes(106, 8, 4), rows, b.look_up(_SIGNS, b.bytes(74, 32)))


def _shifted_ternary(b: Blocks, scale: Array, scales: Array, rows: Array, down: Array) -> Array:
    """IQ1_S and IQ1_M. Each run of weights is moved by an eighth, up or `down`."""
    eighths = grouped(8 * b.look_up(codebook("iq1"), rows), down.shape[1]) + (1 - 2 * down)[:, :, None]
    return b.scaled(scale / 8, 2 * scales + 1, flat(eighths))


def _iq1_s(b: Blocks) -> Array:
    words = b.words(34, 8)
    return _shifted_ternary(b, b.half(0), words >> 12 & 7, b.fields(words, 4, 3) << 8 | b.bytes(2, 32), words >> 15)


def _iq1_m(b: Blocks) -> Array:
    words, nibbles = b.words(48, 4), b.codes(32, 32, 4)
    scale = b.device.halves((words >> 12 << b.constant([0, 4, 8, 12])).sum(1)[:, None])
    return _shifted_ternary(b, scale, b.fields(words, 4, 3), (nibbles & 7) << 8 | b.bytes(0, 32), nibbles >> 3)


def _iq4_xs(b: Blocks) -> Array:
    scales = b.codes(2, 8, 2) << 4 | b.codes(4, 8, 4)
    return b.scaled(b.half(0), scales - 32, b.look_up(_NONLINEAR, b.codes(8, 256, 4, 16)))


def _tq1_0(b: Blocks) -> Array:
    """A byte is a fraction of 256, whose digits in base 3 are the codes."""
    places, factors = map(b.constant, zip(*_TERNARY, strict=True))
    return b.scaled(b.half(52), ((b.bytes(0, 52)[:, places] * factors & 255) * 3 >> 8) - 1)


def _mxfp4(b: Blocks) -> Array:
    return b.scaled(b.look_up(_HALF_E8M0, b.bytes(0, 1)), b.look_up(_TWICE_FLOAT4, b.codes(1, 32, 4, 16)))


def _nvfp4(b: Blocks) -> Array:
    return b.scaled(b.look_up(_HALF_E4M3, b.bytes(0, 4)), b.look_up(_TWICE_FLOAT4, b.codes(4, 64, 4, 8)))


FORMATS = {
    "gguf:q4_0": Format(32, 18, lambda b: b.scaled(b.half(0), b.codes(2, 32, 4, 16) - 8)),
    "gguf:q4_1": Format(32, 20, lambda b: b.scaled(b.half(0), b.codes(4, 32, 4, 16)) + b.half(2)),
    "gguf:q5_0": Format(32, 22, lambda b: b.scaled(b.half(0), _five_bits(b, 2) - 16)),
    "gguf:q5_1": Format(32, 24, lambda b: b.scaled(b.half(0), _five_bits(b, 4)) + b.half(2)),
    "gguf:q8_0": Format(32, 34, lambda b: b.scaled(b.half(0), b.signed_bytes(2, 32))),
    "gguf:q8_1": Format(32, 36, lambda b: b.scaled(b.half(0), b.signed_bytes(4, 32))),
    "gguf:q2_k": Format(256, 84, _q2_k),
    "gguf:q3_k": Format(256, 110, _q3_k),
    "gguf:q4_k": Format(256, 144, lambda b: _with_six_bit_scales(b, b.codes(16, 256, 4, 32))),
    "gguf:q5_k": Format(
        256, 176, lambda b: _with_six_bit_scales(b, b.codes(16, 256, 1, 32) << 4 | b.codes(48, 256, 4, 32))
    ),
    "gguf:q6_k": Format(256, 210, _q6_k),
    "gguf:q8_k": Format(256, 292, lambda b: b.scaled(b.device.singles(b.double_words(0, 1)), b.signed_bytes(4, 256))),
    "gguf:iq2_xxs": Format(256, 66, _iq2_xxs),
    "gguf:iq2_xs": Format(256, 74, _iq2_xs),
    "gguf:iq3_xxs": Format(256, 98, _iq3_xxs),
    "gguf:iq1_s": Format(256, 50, _iq1_s),
    "gguf:iq4_nl": Format(32, 18, lambda b: b.scaled(b.half(0), b.look_up(_NONLINEAR, b.codes(2, 32, 4, 16)))),
    "gguf:iq3_s": Format(256, 110, _iq3_s),
    "gguf:iq2_s": Format(256, 82, _iq2_s),
    "gguf:iq4_xs": Format(256, 136, _iq4_xs),
    "gguf:iq1_m": Format(256, 56, _iq1_m),
    "gguf:tq1_0": Format(256, 54, _tq1_0),
    "gguf:tq2_0": Format(256, 66, lambda b: b.scaled(b.half(64), b.codes(0, 256, 2, 32) - 1)),
    "gguf:mxfp4": Format(32, 17, _mxfp4),
    "gguf:nvfp4": Format(64, 36, _nvfp4),
    "gguf:q1_0": Format(128, 18, lambda b: b.scaled(b.half(0), 2 * b.codes(2, 128, 1) - 1)),
    "gguf:q2_0": Format(64, 18, lambda b: b.scaled(b.half(0), b.codes(2, 64, 2) - 1)),
}
