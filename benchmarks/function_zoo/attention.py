"""Attention: flash, causal, grouped-query and decoding."""

import math

import torch
import torch.nn.functional as F
from listing import correct, faulty

BLOCK = 64


def eager(q, k, v):
    return torch.softmax(q @ k.transpose(-2, -1) / math.sqrt(q.shape[-1]), dim=-1) @ v


def eager_float(q, k, v):
    return eager(q.float(), k.float(), v.float()).to(q.dtype)


def eager_causal(q, k, v):
    scores = q.float() @ k.float().transpose(-2, -1) / math.sqrt(q.shape[-1])
    future = torch.ones(scores.shape[-2:], dtype=torch.bool).triu(1)
    return (scores.masked_fill(future, -math.inf).softmax(-1) @ v.float()).to(q.dtype)


def eager_grouped(q, k, v):
    group = q.shape[1] // k.shape[1]
    return eager(q, k.repeat_interleave(group, dim=1), v.repeat_interleave(group, dim=1))


def eager_decode(q, k, v):
    return eager_float(q.unsqueeze(2), k, v).squeeze(2)


HEADS = {"d": [32, 64, 128]}
CROSS = {"inputs": {"q": "b h m d", "k": "b h n d", "v": "b h n d"}, "sizes": HEADS}
SELF = {"inputs": {"q": "b h s d", "k": "b h s d", "v": "b h s d"}, "sizes": HEADS}
GROUPED = {"inputs": {"q": "b h*g s d", "k": "b h s d", "v": "b h s d"}, "sizes": HEADS}
DECODE = {"inputs": {"q": "b h d", "k": "b h n d", "v": "b h n d"}, "sizes": HEADS}


def score_blocks(q, k, v, block=BLOCK):
    """For each block of keys: their positions, their scaled scores and their values, in float32."""
    q = q.float()
    for start in range(0, k.shape[-2], block):
        keys, values = (t[..., start : start + block, :].float() for t in (k, v))
        yield start + torch.arange(keys.shape[-2]), q @ keys.mT * q.shape[-1] ** -0.5, values


class OnlineSoftmax:
    """The running maximum, denominator and weighted sum of each query."""

    def __init__(self, q):
        self.peak = torch.full((*q.shape[:-1], 1), torch.finfo(torch.float32).min)
        self.total = torch.zeros_like(self.peak)
        self.acc = torch.zeros(q.shape)

    def add(self, scores, values):
        peak = torch.maximum(self.peak, scores.amax(-1, keepdim=True))
        rescale, p = torch.exp(self.peak - peak), torch.exp(scores - peak)
        self.total = self.total * rescale + p.sum(-1, keepdim=True)
        self.acc = self.acc * rescale + p @ values
        self.peak = peak

    def result(self, dtype):
        return (self.acc / self.total).to(dtype)


def flash(q, k, v, hidden=None):
    """Blocked attention. `hidden(rows, columns)` says which scores are masked."""
    state, rows = OnlineSoftmax(q), torch.arange(q.shape[-2])[:, None]
    for columns, scores, values in score_blocks(q, k, v):
        state.add(scores.masked_fill(hidden(rows, columns), -math.inf) if hidden else scores, values)
    return state.result(q.dtype)


def split_partials(q, k, v):
    """The output and the log-sum-exp of each split of the keys, stacked."""
    outputs, lses = [], []
    for _, scores, values in score_blocks(q.unsqueeze(2), k, v, block=128):
        peak = scores.amax(-1, keepdim=True).clamp(min=torch.finfo(torch.float32).min)
        p = torch.exp(scores - peak)
        total = p.sum(-1, keepdim=True)
        outputs.append(p @ values / total.clamp(min=1))
        lses.append(peak + total.log())
    return torch.stack(outputs).squeeze(3), torch.stack(lses).squeeze(3)


@correct(reference=eager_causal, **SELF)
def causal_flash(q, k, v):
    """Causal flash attention. It visits masked blocks too, so a NaN in `v` spreads as in the reference."""
    return flash(q, k, v, lambda rows, columns: columns > rows)


@correct(reference=eager_decode, **DECODE)
def split_kv_decode(q, k, v):
    """Splits of the keys, merged by their log-sum-exp."""
    outputs, lses = split_partials(q, k, v)
    return (outputs * lses.softmax(0)).sum(0).to(q.dtype)


@correct(reference=eager_grouped, finite=True, **GROUPED)
def torch_sdpa(q, k, v):
    """Torch's fused attention, for finite inputs: it can return zeros for a row of NaN scores."""
    return F.scaled_dot_product_attention(q, k, v, enable_gqa=True)


@correct(reference=eager, **CROSS)
def eager_in_own_dtype(q, k, v):
    """Products in the inputs' dtype, and only the softmax in float32."""
    scores = torch.einsum("bhmd,bhnd->bhmn", q, k) * q.shape[-1] ** -0.5
    return torch.einsum("bhmn,bhnd->bhmd", scores.softmax(-1, dtype=torch.float32).to(q.dtype), v)


@faulty(reference=eager_float, **CROSS)
def unmasked_key_tail(q, k, v):
    """The last block's missing keys are loaded as zeros, and their scores are not masked."""
    padding = (0, 0, 0, -k.shape[-2] % BLOCK)
    return flash(q, F.pad(k, padding), F.pad(v, padding))


@faulty(reference=eager_causal, **SELF)
def causal_off_by_one(q, k, v):
    """Each query also sees the next key."""
    return flash(q, k, v, lambda rows, columns: columns > rows + 1)


@faulty(reference=eager_causal, **SELF)
def causal_block_edge(q, k, v):
    """The key loop ends at cdiv(row, BLOCK), so a query at the start of a later block misses its own key."""

    def hidden(rows, columns):
        blocks = ((rows + BLOCK - 1) // BLOCK).clamp(min=1)
        return (columns > rows) | (columns // BLOCK >= blocks)

    return flash(q, k, v, hidden)


@faulty(reference=eager, **CROSS)
def missing_rescale(q, k, v):
    """The accumulator is not rescaled when a later block raises the maximum."""
    peak = torch.full((*q.shape[:-1], 1), -math.inf)
    total, acc = torch.zeros_like(peak), torch.zeros(q.shape)
    for _, scores, values in score_blocks(q, k, v, block=128):
        new_peak = torch.maximum(peak, scores.amax(-1, keepdim=True))
        p = torch.exp(scores - new_peak)
        total = total * torch.exp(peak - new_peak) + p.sum(-1, keepdim=True)
        acc += p @ values
        peak = new_peak
    return (acc / total).to(q.dtype)


@faulty(reference=eager_grouped, **GROUPED)
def heads_by_remainder(q, k, v):
    """A query head reads the key head `head % kv_heads`, and not `head // group`."""
    kv_head = torch.arange(q.shape[1]) % k.shape[1]
    return flash(q, k[:, kv_head], v[:, kv_head])


@faulty(reference=eager_float, **CROSS)
def softmax_without_maximum(q, k, v):
    """Scores are exponentiated as they are, which overflows above 88."""
    total, acc = torch.zeros(*q.shape[:-1], 1), torch.zeros(q.shape)
    for _, scores, values in score_blocks(q, k, v):
        p = scores.exp()
        total += p.sum(-1, keepdim=True)
        acc += p @ values
    return (acc / total).to(q.dtype)


@faulty(reference=eager, inputs=SELF["inputs"], sizes={"d": [32, 64, 96, 128]})
def scale_of_padded_head(q, k, v):
    """The scale comes from the head size padded to a power of two, which is wrong only for 96."""
    d = q.shape[-1]
    padding = (0, (1 << (d - 1).bit_length()) - d)
    return flash(F.pad(q, padding), F.pad(k, padding), F.pad(v, padding))[..., :d].contiguous()


@faulty(reference=eager_float, **CROSS)
def empty_row_guard_swallows_nan(q, k, v):
    """The guard for fully masked rows, `total > 0`, also turns a NaN row into zeros."""
    state = OnlineSoftmax(q)
    for _, scores, values in score_blocks(q, k, v):
        state.add(scores, values)
    return torch.where(state.total > 0, state.acc / state.total, 0).to(q.dtype)


@faulty(reference=eager_decode, **DECODE)
def split_lse_in_bfloat16(q, k, v):
    """The splits' log-sum-exp passes through a bfloat16 workspace."""
    outputs, lses = split_partials(q, k, v)
    workspace = torch.empty(lses.shape, dtype=torch.bfloat16).copy_(lses)
    return (outputs * workspace.float().softmax(0)).sum(0).to(q.dtype)


@faulty(reference=eager, **SELF)
def values_with_key_strides(q, k, v):
    """The values are read with the strides of the keys."""
    return flash(q, k, v.as_strided(v.shape, k.stride()))
