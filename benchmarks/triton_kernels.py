"""Real Triton kernels, right and wrong: `pytest benchmarks/triton_kernels.py`.

They run on a GPU if there is one, and else in Triton's interpreter. That has no TF32, and truncates to bfloat16 where a
GPU rounds, so both are left out there.
"""

import os

import pytest
import torch

ON_A_GPU = torch.cuda.is_available() and os.environ.get("TRITON_INTERPRET") != "1"
if not ON_A_GPU:
    os.environ["TRITON_INTERPRET"] = "1"  # Triton reads it when it is imported.

import triton  # noqa: E402
import triton.language as tl  # noqa: E402

from opconform import check_function  # noqa: E402


@triton.jit
def rms_norm_kernel(X, W, Y, row, column, w_step, n, FAULT: tl.constexpr, BLOCK: tl.constexpr):
    X, Y = X + tl.program_id(0) * row, Y + tl.program_id(0) * n
    squares = tl.zeros([BLOCK], tl.float32)
    for start in range(0, n, BLOCK):
        at = start + tl.arange(0, BLOCK)
        x = tl.load(X + at * column, at < n, 1.0 if FAULT == "padding" else 0.0).to(tl.float32)
        squares += x * x
    scale = 1 / tl.sqrt(tl.sum(squares) / n + 1e-6)
    for start in range(0, n, BLOCK):
        at = start + tl.arange(0, BLOCK)
        x = tl.load(X + at * (1 if FAULT == "strides" else column), at < n, 0.0).to(tl.float32)
        w = tl.load(W + at * w_step, at < n, 0.0).to(tl.float32)
        tl.store(Y + at, x * scale * w, at < (n // 4 * 4 if FAULT == "tail" else n))


@triton.jit
def mat_mul_kernel(A, B, C, m, n, k, FAULT: tl.constexpr, BLOCK: tl.constexpr):
    rows, columns = (
        (tl.program_id(0) * BLOCK + tl.arange(0, BLOCK))[:, None],
        tl.program_id(1) * BLOCK + tl.arange(0, BLOCK),
    )
    total = tl.zeros([BLOCK, BLOCK], tl.float32)
    for start in range(0, k // BLOCK * BLOCK if FAULT == "tail" and k > BLOCK else k, BLOCK):
        inner = start + tl.arange(0, BLOCK)
        a = tl.load(A + rows * k + inner[None, :], (rows < m) & (inner[None, :] < k), 0.0)
        b = tl.load(B + inner[:, None] * n + columns[None, :], (inner[:, None] < k) & (columns[None, :] < n), 0.0)
        total += tl.dot(a, b, input_precision="tf32" if FAULT == "tf32" else "ieee")
        if FAULT == "accumulator":
            total = total.to(tl.float16).to(tl.float32)
    tl.store(C + rows * n + columns[None, :], total, (rows < m) & (columns[None, :] < n))


@triton.jit
def softmax_kernel(X, Y, n, FAULT: tl.constexpr, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    x = tl.load(X + tl.program_id(0) * n + at, at < n, 0.0 if FAULT == "padding" else -float("inf")).to(tl.float32)
    weights = tl.exp(x if FAULT == "maximum" else x - tl.max(x))
    tl.store(Y + tl.program_id(0) * n + at, weights / tl.sum(weights), at < n)


def rms_norm(x, w, fault):
    y = x.new_empty(x.shape)
    rms_norm_kernel[(len(x),)](x, w, y, *x.stride(), w.stride(0), x.shape[1], fault, 1024)
    return y


def mat_mul(a, b, fault):
    c, (m, k), n = a.new_empty(len(a), b.shape[1]), a.shape, b.shape[1]
    mat_mul_kernel[triton.cdiv(m, 64), triton.cdiv(n, 64)](a.contiguous(), b.contiguous(), c, m, n, k, fault, 64)
    return c


def softmax(x, fault):
    y = x.new_empty(x.shape)
    block = triton.next_power_of_2(x.shape[1])
    softmax_kernel[(len(x),)](x.contiguous(), y, x.shape[1], fault, block, num_warps=4 if block <= 4096 else 32)
    return y


WHERE = {"backend": "torch@cuda"} if ON_A_GPU else {"sizes": {"rows": range(1, 17)}, "dtypes": ["float32", "float16"]}
KERNELS = {
    rms_norm: (
        lambda x, w: torch.rms_norm(x, w.shape, w, 1e-6),
        {"x": "rows d", "w": "d"},
        ["padding", "strides", "tail"],
    ),
    mat_mul: (torch.matmul, {"a": "rows k", "b": "k n"}, ["tail", "accumulator", *["tf32"] * ON_A_GPU]),
    softmax: (lambda x: x.softmax(-1), {"x": "rows d"}, ["padding", "maximum"]),
}


@pytest.mark.parametrize(
    ("kernel", "fault"), [(kernel, fault) for kernel, (*_, faults) in KERNELS.items() for fault in ("", *faults)]
)
def test_each_is_judged_rightly(kernel, fault):
    reference, inputs, _ = KERNELS[kernel]
    options = {"reference": reference, "inputs": inputs, **WHERE}
    if fault:
        with pytest.raises(AssertionError, match="rerun"):
            check_function(lambda *tensors: kernel(*tensors, fault), **options)
    else:
        assert check_function(lambda *tensors: kernel(*tensors, fault), **options).results[0].cases > 100
