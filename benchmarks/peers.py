"""The peers of the speed benchmark. Each checks cases of one operator on torch, and yields their sizes."""

import itertools
import warnings
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
import torch
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

OPINFO = {
    "Concat": "cat",
    "Reshape": "reshape",
    "Add": "add",
    "ReduceSum": "sum",
    "Gather": "index_select",
    "MatMul": "matmul",
}
LIKE = OPINFO | {
    **{op: op.lower() for op in ("Sub", "Mul", "Div", "Abs", "Exp", "Sigmoid", "Softmax", "Where", "Split", "Tile")},
    "Gemm": "addmm",
    "ReduceMean": "mean",
    "ReduceMax": "amax",
    "ArgMax": "argmax",
    "CumSum": "cumsum",
    "TopK": "topk",
    "Transpose": "permute",
    "LogSoftmax": "log_softmax",
    "Cast": "to",
    **{
        op: f"nn.functional.{name}"
        for op, name in {
            "Conv": "conv2d",
            "ConvTranspose": "conv_transpose2d",
            "MaxPool": "max_pool2d",
            "AveragePool": "avg_pool2d",
            "LayerNormalization": "layer_norm",
            "RMSNormalization": "rms_norm",
            "InstanceNormalization": "instance_norm",
            "BatchNormalization": "batch_norm",
            "Gelu": "gelu",
            "PRelu": "prelu",
            "DepthToSpace": "pixel_shuffle",
        }.items()
    },
}
"""The nearest OpInfo, for the zoos' operators that have one."""


def _opinfo(name: str) -> Any:
    from torch.testing._internal.common_methods_invocations import op_db

    warnings.simplefilter("ignore", UserWarning)
    return min((info for info in op_db if info.name == name), key=lambda info: len(info.variant_test_name))


@cache
def opinfo_signatures(op: str) -> int:
    """The distinct shapes, strides, dtypes and other arguments of its samples, over all its dtypes."""

    def key(value: Any) -> Any:
        if isinstance(value, torch.Tensor):
            return value.shape, value.stride(), value.dtype
        return list(map(key, value)) if isinstance(value, list | tuple) else value

    info = _opinfo(LIKE[op])
    samples = (
        each for dtype in info.supported_dtypes("cpu") for each in info.sample_inputs_func(info, "cpu", dtype, False)
    )
    return len({repr(key([each.input, each.args, list(each.kwargs.items())])) for each in samples})


def opinfo_round(op: str) -> Iterator[int]:
    """OpInfo at its best: the bare generator for every dtype, each sample run twice and compared."""
    from torch.testing._internal.common_utils import TestCase

    info, test = _opinfo(OPINFO[op]), TestCase()
    for dtype in sorted(info.supported_dtypes("cpu"), key=str):
        for sample in info.sample_inputs_func(info, "cpu", dtype, False):
            test.assertEqual(*(info.op(sample.input, *sample.args, **sample.kwargs) for _ in range(2)))  # noqa: PT009
            operands = itertools.chain(sample.input if isinstance(sample.input, list) else [sample.input], sample.args)
            yield max(operand.numel() for operand in operands if isinstance(operand, torch.Tensor))


_DTYPES = st.sampled_from(["float32", "float64", "int32", "int64"])
_SHAPES = hnp.array_shapes(max_dims=4, max_side=5)


def _array(draw: Any, dtype: str, shape: Any) -> Any:
    return draw(hnp.arrays(dtype, shape, elements=st.integers(-100, 100)))


def _concat(draw: Any, dtype: str) -> Any:
    shape = draw(_SHAPES)
    axis = draw(st.integers(0, len(shape) - 1))
    lengths = draw(st.lists(st.integers(0, 5), min_size=1, max_size=3))
    parts = [_array(draw, dtype, (*shape[:axis], length, *shape[axis + 1 :])) for length in lengths]
    return parts, lambda *xs: np.concatenate(xs, axis), lambda *xs: torch.cat(xs, axis)


def _reshape(draw: Any, dtype: str) -> Any:
    x = _array(draw, dtype, draw(_SHAPES))
    shape = draw(st.permutations(x.shape))
    return [x], lambda x: x.reshape(shape), lambda x: x.reshape(shape)


def _add(draw: Any, dtype: str) -> Any:
    shapes = draw(hnp.mutually_broadcastable_shapes(num_shapes=2, max_dims=4, max_side=5)).input_shapes
    return [_array(draw, dtype, shape) for shape in shapes], np.add, torch.add


def _reduce_sum(draw: Any, dtype: str) -> Any:
    x = _array(draw, dtype, draw(_SHAPES))
    axes = draw(hnp.valid_tuple_axes(x.ndim, min_size=1))
    return [x], lambda x: x.sum(axes), lambda x: x.sum(axes)


def _gather(draw: Any, dtype: str) -> Any:
    x = _array(draw, dtype, draw(_SHAPES))
    axis = draw(st.integers(0, x.ndim - 1))
    indices = draw(hnp.arrays("int64", st.integers(0, 5), elements=st.integers(0, x.shape[axis] - 1)))
    return [x, indices], lambda x, i: x.take(i, axis), lambda x, i: x.index_select(axis, i)


def _mat_mul(draw: Any, dtype: str) -> Any:
    shapes = draw(hnp.mutually_broadcastable_shapes(signature=np.matmul.signature, max_dims=2, max_side=5))
    return [_array(draw, dtype, shape) for shape in shapes.input_shapes], np.matmul, torch.matmul


_DRAWS: dict[str, Callable[[Any, str], Any]] = dict(
    zip(OPINFO, (_concat, _reshape, _add, _reduce_sum, _gather, _mat_mul), strict=True)
)


def hypothesis_round(op: str) -> Iterator[int]:
    """A plain test with `hypothesis.extra.numpy`, against NumPy."""
    sizes = []

    @settings(max_examples=200, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.data(), _DTYPES)
    def agrees(data: st.DataObject, dtype: str) -> None:
        arrays, with_numpy, with_torch = _DRAWS[op](data.draw, dtype)
        got = with_torch(*(torch.from_numpy(array.copy()) for array in arrays))
        np.testing.assert_array_equal(got.numpy(), with_numpy(*arrays))
        sizes.append(max(array.size for array in arrays))

    agrees()
    yield from sizes
