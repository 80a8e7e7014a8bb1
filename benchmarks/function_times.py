"""Times `check_function` on correct kernels, with torch already imported: `python benchmarks/function_times.py`."""

import argparse
import os
import sys
import time
from pathlib import Path

import torch
import torch.nn.functional as F

from opconform import check_function

sys.path.insert(0, str(Path(__file__).with_name("function_zoo")))
from attention import OnlineSoftmax, eager_grouped, flash, score_blocks


def rms_norm(x, w):
    return (x * torch.rsqrt(x.float().pow(2).sum(-1, keepdim=True) / x.shape[-1] + 1e-6) * w).to(x.dtype)


def eager_rms_norm(x, w):
    return (x.float() * torch.rsqrt(x.float().pow(2).mean(-1, keepdim=True) + 1e-6)).to(x.dtype) * w


class Flash(torch.autograd.Function):
    """Blocks of 128 keys, in float32. The backward pass computes the weights again."""

    @staticmethod
    def forward(ctx, q, k, v):
        state = OnlineSoftmax(q)
        for _, scores, values in score_blocks(q, k, v, block=128):
            state.add(scores, values)
        ctx.save_for_backward(q, k, v, out := state.result(q.dtype), state.peak, state.total)
        return out

    @staticmethod
    def backward(ctx, dout):
        q, k, v, out, peak, total = ctx.saved_tensors
        delta, (dq, dk, dv) = (dout * out).sum(-1, keepdim=True), map(torch.zeros_like, (q, k, v))
        for keys, scores, values in score_blocks(q, k, v, block=128):
            p = torch.exp(scores - peak) / total
            ds = p * (dout @ values.mT - delta) * q.shape[-1] ** -0.5
            dq += ds @ k[:, :, keys]
            dk[:, :, keys], dv[:, :, keys] = ds.mT @ q, p.mT @ dout
        return dq, dk, dv


def grouped(kernel):
    def attention(q, k, v):
        keys, values = (each.float().repeat_interleave(q.shape[1] // k.shape[1], dim=1) for each in (k, v))
        return kernel(q.float(), keys, values).to(q.dtype)

    return attention


def fused_attention(q, k, v):
    return F.scaled_dot_product_attention(q, k, v, enable_gqa=True)


ATTENTION = {
    "reference": eager_grouped,
    "inputs": {"q": "b h*g s d", "k": "b h s d", "v": "b h s d"},
    "sizes": {"d": [32, 64, 128], "g": [1, 4], "s": range(1, 4097)},
    "dtypes": ["float16", "bfloat16"],
    "always": [{"b": 1, "h": 8, "g": 4, "s": 2048, "d": 128}],
    "grad": ["q", "k", "v"],
}
CHECKS = {
    "rms_norm": (rms_norm, {"reference": eager_rms_norm, "inputs": {"x": "rows d", "w": "d"}}),
    "attention": (grouped(Flash.apply), ATTENTION),
    "attention_by_autograd": (grouped(flash), ATTENTION),
    "sdpa": (fused_attention, ATTENTION | {"finite": True}),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["rms_norm", "attention"], help=f"of {', '.join(CHECKS)}")
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    for name in given.names:
        function, options = CHECKS[name]
        started, used = time.perf_counter(), sum(os.times()[:4])
        (result,) = check_function(function, **options, jobs=given.jobs).results
        seconds = f"{time.perf_counter() - started:.1f} s, {sum(os.times()[:4]) - used:.1f} s of CPU"
        print(f"{name}: {seconds}; {result.cases} cases, worst error {result.worst_error:.2f} of its bound")


if __name__ == "__main__":
    main()
