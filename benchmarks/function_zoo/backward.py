"""Hand-written backward passes."""

import math

import torch
import torch.nn.functional as F
from listing import correct, faulty
from torch.autograd import Function

BLOCK = 64
EPS = 1e-6


def eager_rms(x, w):
    h = x.float()
    return (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + EPS) * w.float()).to(x.dtype)


def eager_layer_norm(x, w):
    return F.layer_norm(x, x.shape[-1:], w, eps=EPS)


def eager_swiglu(gate, up):
    return F.silu(gate) * up


def eager_attention(q, k, v):
    return torch.softmax(q @ k.transpose(-2, -1) / math.sqrt(q.shape[-1]), dim=-1) @ v


NORM = {"inputs": {"x": "rows d", "w": "d"}, "grad": ["x", "w"]}
SWIGLU = {"reference": eager_swiglu, "inputs": {"gate": "rows d", "up": "rows d"}, "grad": ["gate", "up"]}
ATTENTION = {
    "reference": eager_attention,
    "inputs": {"q": "b h m d", "k": "b h n d", "v": "b h n d"},
    "sizes": {"d": [32, 64]},
    "grad": ["q", "k", "v"],
}


def partial_sums(terms):
    """The column sums of each block of rows."""
    return torch.stack([block.sum(0) for block in terms.split(BLOCK)])


class RMSNorm(Function):
    @staticmethod
    def forward(ctx, x, w):
        rstd = torch.rsqrt(x.float().square().mean(-1, keepdim=True) + EPS)
        ctx.save_for_backward(x, w, rstd)
        return (x.float() * rstd * w.float()).to(x.dtype)

    @staticmethod
    def backward(ctx, dy):
        dx, partials = rms_gradients(*ctx.saved_tensors, dy)
        return dx, partials.sum(0).to(dy.dtype)


def rms_gradients(x, w, rstd, dy):
    normed, weighted = x.float() * rstd, dy.float() * w.float()
    dx = rstd * (weighted - normed * (weighted * normed).mean(-1, keepdim=True))
    return dx.to(x.dtype), partial_sums(dy.float() * normed)


class RMSNormOfFourPartials(RMSNorm):
    @staticmethod
    def backward(ctx, dy):
        dx, partials = rms_gradients(*ctx.saved_tensors, dy)
        return dx, partials[:4].sum(0).to(dy.dtype)


class LayerNormWithoutMeanTerm(Function):
    @staticmethod
    def forward(ctx, x, w):
        centred = x.float() - x.float().mean(-1, keepdim=True)
        rstd = torch.rsqrt(centred.square().mean(-1, keepdim=True) + EPS)
        ctx.save_for_backward(centred, w, rstd)
        return (centred * rstd * w.float()).to(x.dtype)

    @staticmethod
    def backward(ctx, dy):
        dx, partials = rms_gradients(*ctx.saved_tensors, dy)
        return dx.to(dy.dtype), partials.sum(0).to(dy.dtype)


class SwiGLU(Function):
    @staticmethod
    def forward(ctx, gate, up):
        ctx.save_for_backward(gate, up)
        return (gate.float() * gate.float().sigmoid() * up.float()).to(gate.dtype)

    @staticmethod
    def backward(ctx, dy):
        gate, up = (t.float() for t in ctx.saved_tensors)
        sigmoid = gate.sigmoid()
        dgate = dy.float() * up * sigmoid * (1 + gate * (1 - sigmoid))
        return dgate.to(dy.dtype), (dy.float() * gate * sigmoid).to(dy.dtype)


class SwiGLUOfDenseGradient(SwiGLU):
    @staticmethod
    def backward(ctx, dy):
        return SwiGLU.backward(ctx, dy.as_strided(dy.shape, (dy.shape[1], 1)))


class SwiGLUIntoGradient(SwiGLU):
    @staticmethod
    def backward(ctx, dy):
        dy = dy.contiguous()
        dgate, dup = SwiGLU.backward(ctx, dy)
        return dgate, dy.copy_(dup)


def key_blocks(k):
    return [slice(start, start + BLOCK) for start in range(0, k.shape[-2], BLOCK)]


class Attention(Function):
    @staticmethod
    def forward(ctx, q, k, v):
        dtype, scale = q.dtype, q.shape[-1] ** -0.5
        q, k, v = q.float(), k.float(), v.float()
        scores = [q @ k[:, :, keys].mT * scale for keys in key_blocks(k)]
        peak = torch.stack([s.amax(-1, keepdim=True) for s in scores]).amax(0)
        total, acc = torch.zeros_like(peak), torch.zeros(q.shape)
        for s, keys in zip(scores, key_blocks(k), strict=True):
            p = torch.exp(s - peak)
            total += p.sum(-1, keepdim=True)
            acc += p @ v[:, :, keys]
        ctx.save_for_backward(q, k, v, acc / total, peak, total)
        return (acc / total).to(dtype)

    @staticmethod
    def backward(ctx, dy):
        dq, dk, dv = attention_gradients(*ctx.saved_tensors, dy)
        return dq.sum(0).to(dy.dtype), dk, dv


def attention_gradients(q, k, v, out, peak, total, dy):
    """Each key block's share of the gradient of `q`, and the gradients of `k` and `v`."""
    scale, dout = q.shape[-1] ** -0.5, dy.float()
    delta = (dout * out).sum(-1, keepdim=True)
    dq, dk, dv = [], torch.empty(k.shape, dtype=dy.dtype), torch.empty(v.shape, dtype=dy.dtype)
    for keys in key_blocks(k):
        p = torch.exp(q @ k[:, :, keys].mT * scale - peak) / total
        ds = p * (dout @ v[:, :, keys].mT - delta) * scale
        dq.append(ds @ k[:, :, keys])
        dk[:, :, keys], dv[:, :, keys] = ds.mT @ q, p.mT @ dout
    return torch.stack(dq), dk, dv


class AttentionWithoutAtomics(Attention):
    @staticmethod
    def backward(ctx, dy):
        dq, dk, dv = attention_gradients(*ctx.saved_tensors, dy)
        return dq[-1].to(dy.dtype), dk, dv


class SoftCapWithoutSlope(Function):
    @staticmethod
    def forward(ctx, logits):
        p = (50 * torch.tanh(logits.float() / 50)).softmax(-1)
        ctx.save_for_backward(p)
        return p.to(logits.dtype)

    @staticmethod
    def backward(ctx, dy):
        (p,) = ctx.saved_tensors
        return (p * (dy.float() - (dy.float() * p).sum(-1, keepdim=True))).to(dy.dtype)


def eager_capped_softmax(logits):
    return torch.softmax(50 * torch.tanh(logits / 50), dim=-1)


@correct(reference=eager_rms, **NORM)
def rms_norm(x, w):
    """The weight's gradient is reduced from float32 partial sums."""
    return RMSNorm.apply(x, w)


@correct(**SWIGLU)
def swiglu(gate, up):
    """The sigmoid is recomputed in the backward pass."""
    return SwiGLU.apply(gate, up)


@correct(**ATTENTION)
def flash_attention(q, k, v):
    """The probabilities are recomputed for each block of keys."""
    return Attention.apply(q, k, v)


@faulty(reference=eager_layer_norm, **NORM)
def layer_norm_misses_mean_term(x, w):
    """The backward pass is RMSNorm's, without the term for the mean."""
    return LayerNormWithoutMeanTerm.apply(x, w)


@faulty(reference=eager_rms, **NORM)
def weight_gradient_of_part(x, w):
    """Only four partial sums are reduced, so the weight's gradient covers the first 256 rows."""
    return RMSNormOfFourPartials.apply(x, w)


@faulty(**SWIGLU)
def upstream_assumed_contiguous(gate, up):
    """The strides of the upstream gradient are ignored."""
    return SwiGLUOfDenseGradient.apply(gate, up)


@faulty(**SWIGLU)
def upstream_overwritten(gate, up):
    """The upstream gradient's memory is reused for the gradient of `up`."""
    return SwiGLUIntoGradient.apply(gate, up)


@faulty(**ATTENTION)
def query_gradient_stored_not_added(q, k, v):
    """Each block of keys stores its share of the gradient of `q` over the last one."""
    return AttentionWithoutAtomics.apply(q, k, v)


@faulty(reference=eager_capped_softmax, inputs={"logits": "rows d"}, grad=["logits"])
def soft_cap_misses_slope(logits):
    """The backward pass omits the slope of the soft cap, which is near 1 for small logits."""
    return SoftCapWithoutSlope.apply(logits)
