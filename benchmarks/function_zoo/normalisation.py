"""RMSNorm and LayerNorm."""

import torch
import torch.nn.functional as F
from listing import correct, faulty
from torch import nn

BLOCK = 128
EPS = 1e-5
WIDTH = 384


def eager_rms(x, w):
    h = x.float()
    return w * (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + EPS)).to(x.dtype)


def eager_layer_norm(x, w, b):
    return F.layer_norm(x, x.shape[-1:], w, b, EPS)


def eager_add_rms(x, residual, w):
    total = x + residual
    return eager_rms(total, w), total


class EagerRMSNorm(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(WIDTH))

    def forward(self, x):
        h = x.float()
        return (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + EPS) * self.weight).to(x.dtype)


RMS = {"reference": eager_rms, "inputs": {"x": "rows d", "w": "d"}}
LAYER_NORM = {"reference": eager_layer_norm, "inputs": {"x": "rows d", "w": "d", "b": "d"}}
ADD_RMS = {"reference": eager_add_rms, "inputs": {"x": "rows d", "residual": "rows d", "w": "d"}}
MODULE = {"inputs": {"x": "batch seq d"}, "sizes": {"d": WIDTH}}


def sum_of_squares(x):
    return sum(block.float().square().sum(-1, keepdim=True) for block in x.split(BLOCK, -1))


def inverse_rms(x):
    return torch.rsqrt(sum_of_squares(x) / x.shape[-1] + EPS)


def scaled(x, rstd, w):
    out = torch.empty(x.shape, dtype=x.dtype)
    for start in range(0, x.shape[-1], BLOCK):
        columns = slice(start, start + BLOCK)
        out[..., columns] = x[..., columns].float() * rstd * w[columns].float()
    return out


def affine(x, mean, variance, w, b):
    return ((x.float() - mean) * torch.rsqrt(variance + EPS) * w.float() + b.float()).to(x.dtype)


@correct(reference=eager_rms, inputs={"x": "*batch d", "w": "d"})
def fused_rms(x, w):
    """Two blocked passes in float32, rounded once."""
    return scaled(x, inverse_rms(x), w)


@correct(**LAYER_NORM)
def welford_layer_norm(x, w, b):
    """The mean and variance of each block, merged by Welford's update."""
    count, mean, m2 = 0, torch.zeros(len(x), 1), torch.zeros(len(x), 1)
    for block in x.float().split(BLOCK, -1):
        n, block_mean = block.shape[-1], block.mean(-1, keepdim=True)
        delta, share = block_mean - mean, n / (count + n)
        m2 += (block - block_mean).square().sum(-1, keepdim=True) + delta * (count * share) * delta
        mean += delta * share
        count += n
    return affine(x, mean, m2 / count, w, b)


@correct(mutates=["x", "residual"], **ADD_RMS)
def add_rms_in_place(x, residual, w):
    """Leaves the sum in `residual`, and its norm in `x`."""
    residual.copy_(x.float() + residual.float())
    x.copy_(scaled(residual, inverse_rms(residual), w))


@correct(reference=EagerRMSNorm(), **MODULE)
class FusedRMSNorm(EagerRMSNorm):
    """A module around the blocked kernel."""

    def forward(self, x):
        return scaled(x, inverse_rms(x), self.weight)


@faulty(reference=EagerRMSNorm(), **MODULE)
class WeightlessRMSNorm(EagerRMSNorm):
    """The weight, which starts as ones, is never applied."""

    def forward(self, x):
        return (x.float() * inverse_rms(x)).to(x.dtype)


@faulty(**RMS)
def rms_16_bit_accumulator(x, w):
    """The sum of squares is carried from block to block in the input's dtype."""
    acc = torch.zeros(len(x), 1, dtype=x.dtype)
    for block in x.split(32, -1):
        acc += (block * block).sum(-1, keepdim=True)
    return scaled(x, torch.rsqrt(acc.float() / x.shape[-1] + EPS), w)


@faulty(**LAYER_NORM)
def one_pass_variance(x, w, b):
    """The variance is E[x^2] - E[x]^2, which cancels when the mean is large."""
    mean = x.float().mean(-1, keepdim=True)
    return affine(x, mean, (sum_of_squares(x) / x.shape[-1] - mean * mean).clamp(min=0), w, b)


@faulty(**RMS)
def epsilon_outside_root(x, w):
    """Epsilon is added after the square root."""
    return scaled(x, 1 / (torch.sqrt(sum_of_squares(x) / x.shape[-1]) + EPS), w)


@faulty(**LAYER_NORM)
def unmasked_variance_tail(x, w, b):
    """The padding of the last block is centred too, and adds mean^2 to the variance for each lane."""
    d = x.shape[-1]
    lanes = F.pad(x.float(), (0, -d % 32))
    mean = lanes.sum(-1, keepdim=True) / d
    return affine(x, mean, sum_of_squares(lanes - mean) / d, w, b)


@faulty(**RMS)
def rms_of_first_1024(x, w):
    """The statistic is taken by at most 1,024 threads with one column each."""
    threads = min(x.shape[-1], 1024)
    return scaled(x, inverse_rms(x[:, :threads]), w)


@faulty(**RMS)
def rows_assumed_dense(x, w):
    """Rows are taken to lie `d` apart, though only the last stride is checked."""
    if x.stride(-1) != 1:
        x = x.contiguous()
    x = x.as_strided(x.shape, (x.shape[-1], 1))
    return scaled(x, inverse_rms(x), w)


@faulty(**ADD_RMS)
def add_rms_changes_residual(x, residual, w):
    """The sum is built in the caller's `residual`."""
    residual += x
    return scaled(residual, inverse_rms(residual), w), residual


@faulty(**RMS)
def rms_returns_float32(x, w):
    """The result is not cast back to the input's dtype."""
    return x.float() * inverse_rms(x) * w
