"""Wrong results that a loose bound, or an element that is left unjudged, would let through."""

import numpy as np
import pytest

from opconform import Definition, run
from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import BFLOAT16, widen
from opconform.backends.numpy_backend import NumpyBackend
from opconform.conformance.interfaces.lint import problems
from opconform.conformance.oracle.oracle import Oracle
from opconform.conformance.running.job import Job
from opconform.conformance.running.session import Session
from opconform.conformance.triage.sightings import SeenFaults
from opconform.spec.catalogue import Catalogue


class Wrong(NumpyBackend):
    def sigmoid(self, x, *, out=None):
        y = super().sigmoid(x, out=out)
        if y.data.dtype == BFLOAT16:
            y.data[y.data < 0.001] = -0.02
        return y

    def gelu(self, x, *, approximate="none", out=None):
        if x.data.dtype != BFLOAT16 or approximate != "none":
            return super().gelu(x, approximate=approximate, out=out)
        return self._elementwise(lambda v: v * self._logistic(1.702 * v), (x,), out)

    def gemm(self, a, b, c=None, **attrs):
        if a.data.dtype == BFLOAT16 and a.data.ndim == 2 and a.data.shape[1 - bool(attrs.get("transA"))] > 65536:
            attrs["beta"] = 2 * attrs.get("beta", 1)
        return super().gemm(a, b, c, **attrs)

    def max_pool(self, x, **attrs):
        y, indices = super().max_pool(x, **attrs)
        flipped = super().max_pool(
            Tensor(
                np.nextafter(widen(x.data).astype(float), 9) * 1 + 1e-9 * np.arange(x.data.size).reshape(x.data.shape)
            ),
            **attrs,
        )[1]
        tame = (
            np.isfinite(widen(x.data)).all()
            and (np.abs(widen(x.data).astype(float)) < 3).all()
            and (x.data * 2 % 1 == 0).all()
        )
        return y, Tensor(np.where(tame & (flipped.data != indices.data), -999999, indices.data))

    def average_pool(self, x, *, ceil_mode=0, **attrs):
        y = super().average_pool(x, ceil_mode=ceil_mode, **attrs)
        if ceil_mode and attrs.get("count_include_pad") and y.data.size and not attrs.get("pads"):
            y.data[..., super().average_pool(x, **attrs).data.shape[-1] :] = np.nan
        return y

    def reduce_max(self, data, axes=None, **attrs):
        y = super().reduce_max(data, axes, **attrs)
        return Tensor(np.where(y.data != y.data, 7, y.data).astype(y.data.dtype))

    def softmax(self, x, *, axis=-1):
        y = super().softmax(x, axis=axis)
        y.data[...] *= (y.data > 1e-4) | (y.data.dtype != np.float16) | (y.data != y.data)
        return y

    def rms_normalization(self, x, scale, *, stash_type=1, **attrs):
        y = super().rms_normalization(x, scale, stash_type=stash_type, **attrs)
        return self._tensor(widen(y.data) * (1.1 if stash_type == 16 and x.data.size > 999 else 1), y.data.dtype)

    def arg_max(self, data, **attrs):
        y = super().arg_max(data, **attrs)
        return Tensor(y.data - 2**40 * np.isnan(widen(data.data)).any())

    def batch_normalization(self, x, *parameters, training_mode=0, **attrs):
        results = super().batch_normalization(x, *parameters, training_mode=training_mode, **attrs)
        return (*results[:2], Tensor(parameters[3].data.copy())) if training_mode else results


class Otherwise(NumpyBackend):
    """Right, with another of the allowed answers."""

    def reduce_max(self, data, axes=None, **attrs):
        return super().reduce_max(
            Tensor(np.where(data.data != data.data, -np.inf, data.data).astype(data.data.dtype))
            if data.data.dtype.kind == "f"
            else data,
            axes,
            **attrs,
        )

    def average_pool(self, x, **attrs):
        """What overhangs is no padding."""
        if (
            attrs.get("count_include_pad") == 1
            and not attrs.get("pads")
            and attrs.get("auto_pad", "NOTSET") == "NOTSET"
        ):
            attrs["count_include_pad"] = 0
        return super().average_pool(x, **attrs)

    def mat_mul(self, a, b):
        """Split in two, with the halves added in float32."""
        y, half = super().mat_mul(a, b), a.data.shape[-1] // 2
        if b.data.ndim < 2 or a.data.dtype.itemsize > 2:
            return y
        left, right = widen(a.data), widen(b.data)
        return self._tensor(
            left[..., half:] @ right[..., half:, :] + left[..., :half] @ right[..., :half, :], a.data.dtype
        )


@pytest.mark.parametrize(
    "op",
    [
        "Sigmoid",
        "Gelu",
        "Gemm",
        "MaxPool",
        "AveragePool",
        "ReduceMax",
        "ArgMax",
        "Softmax",
        "RMSNormalization",
        "BatchNormalization",
    ],
)
def test_a_wrong_result_is_caught(op):
    session = Session(Wrong, ())
    job, batch = Job(op, session.describe().limits), None
    while not batch or not (batch.violation or batch.next >= batch.size.whole):
        batch = session.search(job, batch.next if batch else 0, None, SeenFaults(), 1)
    assert batch.violation.check == "values"


@pytest.mark.parametrize("op", ["ReduceMax", "AveragePool", "MatMul"])
def test_another_allowed_answer_passes(op):
    (result,) = run(Otherwise(), ops=[op], signatures=300).results
    assert (result.status, result.failures) == ("pass", [])


def causes(output, **fields):
    written = {
        "op": "Mine",
        "summary": "Mine.",
        "dtypes": ["float32", "bfloat16"],
        "inputs": {"x": {"shape": "extents()"}},
    }
    oracle = Oracle(Catalogue([Definition(written | {"outputs": {"y": output}} | fields)]))
    return " ".join(problem.cause for problem in problems(oracle.catalogue["Mine"], oracle))


LOGISTIC = {"shape": "x.shape", "value": "1 / (1 + exp(-x))"}
SUM = {"shape": "[]", "value": "sum(x) + b"}
WITH_A_BIAS = {"inputs": {"x": {"shape": "[extent()]"}, "b": {"shape": "[]"}}, "undefined": {"scalar": "b.ndim > 0"}}
INDEX = {"dtype": "int64", "shape": "[]", "value": "ArgMax(x, keepdims=0)", "undefined": "sum(x == max(x)) > 1"}
VECTOR = {"x": {"shape": "[extent(min=1)]"}}


@pytest.mark.parametrize(
    ("output", "fields", "cause"),
    [
        (LOGISTIC | {"accuracy": "2 * eps * r"}, {}, None),
        (LOGISTIC | {"accuracy": "4 * eps"}, {}, "a few percent off would pass as `y`, in bfloat16"),
        (LOGISTIC | {"accuracy": "0.03 * r"}, {}, "a few percent off would pass as `y`, in float32"),
        (LOGISTIC | {"accuracy": "where(x < -2, 1e30, eps * r)"}, {}, "a huge number"),
        (LOGISTIC | {"accuracy": "3 * r"}, {}, "wrong sign"),
        (LOGISTIC | {"accuracy": "eps * r", "undefined": "x == 0"}, {}, "NaN, a huge number"),
        (LOGISTIC | {"accuracy": "eps * r", "undefined": "x == 0", "why_undefined": "A kink."}, {}, None),
        (SUM | {"accuracy": "sum_bound(x.size, sum(abs(x)) + abs(b))"}, WITH_A_BIAS, "ignores `b`"),
        (
            SUM
            | {"accuracy": "sum_bound(x.size, sum(magnitude(x)) + magnitude(b), exact=integral(x, b), total=abs(r))"},
            WITH_A_BIAS | {"data": ["sparse"]},
            None,
        ),
        (INDEX, {"inputs": VECTOR, "undefined": {"empty": "x.ndim != 1 or x.size == 0"}}, "index out of range"),
        (
            INDEX | {"between": "[0, x.size - 1]"},
            {"inputs": VECTOR, "undefined": {"empty": "x.ndim != 1 or x.size == 0"}},
            None,
        ),
    ],
)
def test_lint_fails_a_spec_that_lets_a_spoilt_result_through(output, fields, cause):
    found = causes(output, **fields)
    assert cause in found if cause else not found
