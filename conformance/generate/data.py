"""Test data, sliced from pools that are filled once for each dtype and profile."""

import math
from functools import cache

import numpy as np

from ...spec.dtypes import DTYPES, Array, DType

PERIOD = 4093
"""A prime, so that no shift by a power of two or by a row maps a long tensor onto itself."""

PROFILES = ("ramp", "random", "wide", "special", "lone-special", "ties", "positive", "negative", "constant", "late")
"""Every operator meets these. A spec's `data` adds those that suit sums and normalisations."""

OF_SUMS = ("whole", "half-wide")
"""For a spec that adds `sparse`: small whole numbers, and integers whose products fit their type but no float."""

POOLED = frozenset({"ramp", "random", "wide", "special", "ties", "positive", "negative", "whole", "half-wide"})
"""The profiles that are a plain slice of the pool of their name."""

LONE_SPECIALS = 8
"""How many of `specials` come first because each deserves a case of its own."""


@cache
def specials(dtype: str, flushed: bool = False, finite: bool = False) -> Array:
    values = [value for value in DTYPES[dtype].specials(flushed) if math.isfinite(value) or not finite]
    listed = np.array(values, DTYPES[dtype].numpy)
    if DTYPES[dtype].is_small and not finite:  # No Python float says which NaN it is.
        patterns = DTYPES[dtype].patterns()
        listed = np.concatenate([listed, patterns[np.isnan(patterns)]])
    return _frozen(listed)


def take(profile: str, dtype: str, count: int, offset: int, flushed: bool) -> Array:
    """`count` read-only elements of a pool, from `offset` (below PERIOD) on."""
    pool = _pool(profile, dtype, flushed)
    if count <= PERIOD:
        return pool[offset : offset + count]
    return _frozen(pool[None, offset : offset + PERIOD].repeat(-(-count // PERIOD), 0).ravel()[:count])


def cancelling(dtype: str, count: int, offset: int) -> Array:
    """Large whole numbers, their negatives in another order, then ones: the sum is exact and small."""
    half = max(count - 1, 0) // 2
    large = take("large", dtype, half, offset, False)
    ones = np.array([1] * (count - 2 * half), DTYPES[dtype].numpy)
    if not DTYPES[dtype].is_float:
        return np.concatenate([large, large, ones])
    negatives, turn = np.negative(large)[::-1], half - half // 3
    return np.concatenate([large, negatives[turn:], negatives[:turn], ones])


@cache
def uniform() -> Array:
    """PERIOD fractions in [0, 1), twice over."""
    return np.tile(np.random.default_rng(0).random(PERIOD), 2)


@cache
def _pool(profile: str, dtype: str, flushed: bool) -> Array:
    random = np.random.default_rng([ord(letter) for letter in profile + dtype])
    if profile in ("special", "finite-special"):
        every = specials(dtype, flushed, finite=profile != "special")
        foremost = every[:LONE_SPECIALS]  # Thrice as likely, so that every pair of them meets in a short tensor.
        values = random.choice(np.concatenate([every, foremost, foremost]), PERIOD)
    elif DTYPES[dtype].is_small:
        values = _small(profile, DTYPES[dtype], flushed, random)
    elif dtype == "bool":
        values = random.random(PERIOD) < (0.1 if profile == "sparse" else 0.5)
    elif profile == "half-wide" and not DTYPES[dtype].is_float:
        high = 2 ** max(DTYPES[dtype].bits // 2 - 5, 2)
        values = random.integers(high // 2, high, PERIOD)
    elif profile == "wide" and not DTYPES[dtype].is_float:
        values = random.integers(
            DTYPES[dtype].low, DTYPES[dtype].high, PERIOD, dtype=DTYPES[dtype].numpy, endpoint=True
        )
    else:
        values = _numbers(profile, dtype, random)
        if not DTYPES[dtype].is_float:
            values = np.rint(values * (12 if profile in ("random", "positive", "negative") else 1))
            values = np.clip(
                np.abs(values) if DTYPES[dtype].low == 0 else values, DTYPES[dtype].low, DTYPES[dtype].high
            )
        elif flushed:
            values = np.where(np.abs(values) < DTYPES[dtype].tiny, 0, values)
    return _frozen(np.tile(values.astype(DTYPES[dtype].numpy), 2))


def _small(profile: str, dtype: DType, flushed: bool, random: np.random.Generator) -> Array:
    """A small dtype has so few numbers that a ramp or wide data goes through them all, each time in another order."""
    numbers = dtype.patterns().astype(np.float64)
    numbers = numbers[np.isfinite(numbers)]
    if profile in ("ramp", "wide") or (profile == "random" and not dtype.is_float):
        rounds = [random.permutation(numbers) for _ in range(PERIOD // numbers.size + 1)]
        if profile == "ramp":
            rounds[0] = np.array(sorted(numbers, key=lambda x: (x < 1, x % 1 != 0, abs(x))))
        values = np.concatenate(rounds)[:PERIOD]
    else:
        values = _numbers(profile, dtype.name, random)
        values = np.clip(np.abs(values) if dtype.low >= 0 else values, dtype.low, dtype.high)
    if not dtype.is_float:
        return np.asarray(np.rint(values))
    return np.where(flushed & (np.abs(values) < dtype.tiny), 0, values)


def _numbers(profile: str, dtype: str, random: np.random.Generator) -> Array:
    signs = random.choice([-1.0, 1.0], PERIOD)
    match profile:
        case "ramp":
            return 1.0 + np.arange(PERIOD) % (127 if dtype == "int8" else 251)
        case "random":
            return 3 * random.standard_normal(PERIOD)
        case "wide":
            reach = math.log2(DTYPES[dtype].high) - 0.01
            return np.asarray(signs * 2 ** (random.uniform(-1, 1, PERIOD) * random.choice([reach, 12], PERIOD)))
        case "ties":
            return random.integers(-5, 6, PERIOD) / 2
        case "positive" | "negative":
            return 2 ** random.uniform(-1, 1, PERIOD) * (1 if profile == "positive" else -1)
        case "signs":
            return signs
        case "whole" | "half-wide":
            return np.asarray(signs * random.integers(1, 4, PERIOD))
        case "sparse":
            return np.where(random.random(PERIOD) < 1 / 64, signs, 0.0)
        case "odd":
            return 2.0 * random.integers(1024, 2048, PERIOD) + 1
        case "large":
            return 1.0 * random.integers(128, 256, PERIOD)
        case "above" | "below":
            return 4 * random.standard_normal(PERIOD) + (1000 if profile == "above" else -1000)
    raise ValueError(f"unknown profile {profile}")


def _frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array
