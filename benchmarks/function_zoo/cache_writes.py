"""Writes to flat and paged key-value caches. A slot of -1 marks a padding token."""

import torch
from listing import correct, faulty

BLOCK = 64


def eager_flat(cache, key, slot):
    keep = slot >= 0
    cache[slot[keep]] = key[keep]


def eager_paged(cache, key, slot):
    keep, page = slot >= 0, cache.shape[1]
    cache = cache.clone()
    cache[slot[keep] // page, slot[keep] % page] = key[keep]
    return cache


def slots(last):
    return {"shape": "n", "dtype": "int64", "within": (0, last), "distinct": True, "skip": -1}


FLAT = {
    "reference": eager_flat,
    "inputs": {"cache": "slots d", "key": "n d", "slot": slots("slots - 1")},
    "mutates": ["cache"],
}
PAGED = {
    "reference": eager_paged,
    "inputs": {
        "cache": {"shape": "pages page h d", "layouts": ["contiguous"]},
        "key": {"shape": "n h d", "layouts": ["rows"]},
        "slot": slots("pages*page - 1"),
    },
    "sizes": {"page": [8, 16, 32], "d": [64, 128]},
    "mutates": ["cache"],
}


def live_blocks(key, slot):
    """The keys and slots of each block of tokens, less the padding."""
    for keys, targets in zip(key.split(BLOCK), slot.split(BLOCK), strict=True):
        yield keys[targets >= 0], targets[targets >= 0]


def store(cache, offsets, keys):
    """Store each token's heads at its offset from the start of a dense cache."""
    cache.view(-1)[offsets[:, None] + torch.arange(cache.shape[2] * cache.shape[3])] = keys.flatten(1)


def store_paged(cache, key, slot):
    page, token = cache.shape[1], cache.shape[2] * cache.shape[3]
    for keys, targets in live_blocks(key, slot):
        store(cache, targets // page * (page * token) + targets % page * token, keys)


@correct(**FLAT)
def by_index_copy(cache, key, slot):
    """One index_copy of the tokens that are not padding."""
    live = (slot != -1).nonzero().squeeze(1)
    cache.index_copy_(0, slot[live], key.index_select(0, live))


@correct(**PAGED)
def paged_by_offsets(cache, key, slot):
    """Pointer arithmetic on pages."""
    store_paged(cache, key, slot)


@faulty(**FLAT)
def padding_not_skipped(cache, key, slot):
    """Slot -1 is clamped to 0 and written."""
    for keys, targets in zip(key.split(BLOCK), slot.split(BLOCK), strict=True):
        cache[targets.clamp(min=0)] = keys


@faulty(**FLAT)
def slot_zero_skipped(cache, key, slot):
    """The test for padding is `slot > 0`, so slot 0 is never written."""
    for keys, targets in zip(key.split(BLOCK), slot.split(BLOCK), strict=True):
        cache[targets[targets > 0]] = keys[targets > 0]


@faulty(**PAGED)
def offset_masked_for_16(cache, key, slot):
    """The place within a page is kept in four bits, which is too few for pages of 32."""
    page, token = cache.shape[1], cache.shape[2] * cache.shape[3]
    for keys, targets in live_blocks(key, slot):
        store(cache, targets // page * (page * token) + (targets % page & 15) * token, keys)


@faulty(**PAGED)
def key_assumed_contiguous(cache, key, slot):
    """The key's strides are ignored, though it may be a slice of a fused projection."""
    _, h, d = key.shape
    store_paged(cache, key.as_strided(key.shape, (h * d, d, 1)), slot)
