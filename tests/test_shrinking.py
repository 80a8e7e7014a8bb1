"""A reported case is the smallest."""

import math

import pytest

from opconform import run


@pytest.mark.parametrize(
    ("op", "body", "shapes"),
    [
        ("Abs", "def abs(self, x): return Tensor(np.asarray(np.where(x.data < 0, -x.data, x.data)))", [[]]),
        (
            "RMSNormalization",
            "def rms_normalization(self, x, scale, **attrs):\n"
            "    y = super().rms_normalization(x, scale, **attrs)\n"
            "    y.data[np.isfinite(y.data) & (x.data > 200) & (x.data < 300)] += 1\n"
            "    return y",
            [[1], []],
        ),
        (
            "Add",
            "def add(self, a, b):\n"
            "    c = super().add(a, b)\n"
            "    return Tensor(c.data * 0) if a.data.shape == b.data.shape and a.data.size > 1000 else c",
            None,
        ),
    ],
    ids=["one value", "one value in a long row", "a size"],
)
def test_no_extent_is_larger_than_the_fault_needs(project, op, body, shapes):
    (result,) = run(project.backend(f"dtypes = ['float32']\n{body}"), ops=op, jobs=0, cases=0).results
    tensors = list(result.failures[0].case.tensors.values())
    if shapes:
        assert [tensor.shape for tensor in tensors] == shapes
    for tensor in [] if shapes else tensors:
        size = math.prod(tensor.shape)
        assert all(size // extent * (extent - 1) <= 1000 < size for extent in tensor.shape)
