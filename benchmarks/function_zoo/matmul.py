"""Matrix products, and the routing of tokens to experts."""

import torch
import torch.nn.functional as F
from listing import correct, faulty

BLOCK_M = BLOCK_N = 128
BLOCK_K = 64
SPLITS = 4


def eager(a, b):
    return a @ b


def eager_float(a, b):
    return (a.float() @ b.float()).to(a.dtype)


def eager_linear_relu(x, w, bias):
    return F.relu(F.linear(x, w, bias))


def eager_routing(logits):
    best, experts = logits.float().sort(dim=-1, descending=True, stable=True)
    return best[:, :2].softmax(-1), experts[:, :2]


PRODUCT = {"a": "m k", "b": "k n"}
OUTPUTS = {}


def accumulate(a, b):
    acc = torch.zeros(a.shape[0], b.shape[1])
    for start in range(0, a.shape[1], BLOCK_K):
        acc += a[:, start : start + BLOCK_K].float() @ b[start : start + BLOCK_K].float()
    return acc


def tf32(x):
    return (x.float().contiguous().view(torch.int32) & -(1 << 13)).view(torch.float32)


@correct(reference=eager, inputs=PRODUCT)
def tiled(a, b):
    """Tiles addressed by explicit strides, with a float32 accumulator."""
    (m, k), n = a.shape, b.shape[1]
    out = torch.empty(m, n, dtype=a.dtype)
    for i in range(0, m, BLOCK_M):
        rows = a.as_strided((min(BLOCK_M, m - i), k), a.stride(), a.storage_offset() + i * a.stride(0))
        for j in range(0, n, BLOCK_N):
            columns = b.as_strided((k, min(BLOCK_N, n - j)), b.stride(), b.storage_offset() + j * b.stride(1))
            out[i : i + BLOCK_M, j : j + BLOCK_N] = accumulate(rows, columns)
    return out


@correct(reference=eager_float, inputs=PRODUCT)
def split_k(a, b):
    """Partial products in a float32 workspace, then a reduction."""
    share = -(-a.shape[1] // SPLITS)
    workspace = torch.empty(SPLITS, a.shape[0], b.shape[1])
    for split in range(SPLITS):
        part = slice(split * share, (split + 1) * share)
        workspace[split] = accumulate(a[:, part], b[part])
    return workspace.sum(0).to(a.dtype)


@correct(reference=eager_routing, inputs={"logits": "tokens experts"}, sizes={"experts": [4, 8, 60, 64, 256]})
def top_2_routing(logits):
    """Two rounds of argmax. Ties go to the lower index."""
    first = logits.argmax(-1, keepdim=True)
    others = torch.arange(logits.shape[1] - 1)
    others = others + (others >= first)
    second = others.gather(1, logits.gather(1, others).argmax(-1, keepdim=True))
    experts = torch.cat([first, second], -1)
    best = logits.gather(1, experts).float()
    p = torch.exp(best - best[:, :1])
    return p / p.sum(-1, keepdim=True), experts


@faulty(reference=eager, inputs=PRODUCT, dtypes=["float16", "bfloat16"])
def accumulator_in_16_bits(a, b):
    """The accumulator is rounded to the inputs' dtype after each block of 32."""
    acc = torch.zeros(a.shape[0], b.shape[1], dtype=a.dtype)
    for start in range(0, a.shape[1], 32):
        acc += a[:, start : start + 32].float() @ b[start : start + 32].float()
    return acc


@faulty(reference=eager, inputs=PRODUCT)
def tf32_operands(a, b):
    """Float32 operands are cut to 10 mantissa bits."""
    return accumulate(tf32(a), tf32(b)).to(a.dtype)


@faulty(reference=eager_float, inputs=PRODUCT)
def split_k_drops_remainder(a, b):
    """A long `k` is split by floor division, which drops up to three terms."""
    splits = SPLITS if a.shape[1] >= 256 else 1
    share = a.shape[1] // splits
    parts = [slice(split * share, (split + 1) * share) for split in range(splits)]
    return sum(accumulate(a[:, part], b[part]) for part in parts).to(a.dtype)


@faulty(reference=eager_linear_relu, inputs={"x": "m k", "w": "n k", "bias": "n"})
def relu_swallows_nan(x, w, bias):
    """The epilogue uses fmax, which turns NaN into zero."""
    return torch.fmax(accumulate(x, w.T) + bias.float(), torch.zeros(())).to(x.dtype)


@faulty(reference=eager, inputs=PRODUCT)
def odd_column_unwritten(a, b):
    """Wide outputs are stored in pairs, so the last of an odd number of columns is never written."""
    n = b.shape[1]
    stored = n // 2 * 2 if n > BLOCK_N else n
    out = torch.empty(a.shape[0], n, dtype=a.dtype)
    out[:, :stored] = accumulate(a, b)[:, :stored]
    return out


@faulty(reference=eager_float, inputs=PRODUCT)
def reused_output(a, b):
    """Calls of the same shape return the same buffer, so each overwrites the last result."""
    key = (a.shape[0], b.shape[1], a.dtype)
    if key not in OUTPUTS:
        OUTPUTS[key] = torch.empty(key[:2], dtype=a.dtype)
    return OUTPUTS[key].copy_(accumulate(a, b))
