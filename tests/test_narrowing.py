"""A run or an export that is confined to what a backend ships."""

import json

import numpy as np
import pytest

from opconform import run
from opconform.backends.numpy_backend import NumpyBackend
from opconform.conformance.running.options import UsageError
from opconform.spec.errors import SpecError


def watching(method, inside):
    """A backend that declines every call outside."""

    def call(self, *inputs, **attrs):
        if not inside(*(getattr(x, "data", x) if hasattr(x, "reserve") else x for x in inputs), **attrs):
            raise NotImplementedError("outside")
        return getattr(NumpyBackend, method)(self, *inputs, **attrs)

    return type("Shipped", (NumpyBackend,), {method: call})()


@pytest.mark.parametrize(
    ("op", "narrowing", "inside"),
    [
        ("Mul", {"dtypes": ["float16"]}, lambda a, b, **_: a.dtype == np.float16),
        ("Softmax", {"finite": True}, lambda x, **_: np.isfinite(x.astype(float)).all()),
        ("Gather", {"non_empty": True}, lambda x, indices, **_: x.size and indices.size),
        ("Exp", {"ranks": [2, 6]}, lambda x, **_: x.ndim in (2, 6)),
        ("Mul", {"layouts": "contiguous"}, lambda a, b, **_: a.flags.c_contiguous and b.flags.c_contiguous),
        ("Exp", {"dtypes": "float16, float64"}, lambda x, **_: x.itemsize != 4),
        ("Softmax", {"when": "input.shape in ([64, 64], [8, 128])"}, lambda x, **_: x.shape in ((64, 64), (8, 128))),
        ("Softmax", {"when": "input.shape[-1] == 3000"}, lambda x, **_: x.shape[-1] == 3000),
        (
            "Gemm",
            {"only": {"op": "Gemm", "when": "all(n % 16 == 0 for n in A.shape + B.shape) and transB == 1"}},
            lambda a, b, *_, transB=0, **__: transB == 1 and not any(n % 16 for n in a.shape + b.shape),
        ),
    ],
)
def test_the_budget_is_spent_inside(op, narrowing, inside):
    (result,) = run(watching(op.lower(), inside), ops=[op], strict=True, signatures=60, **narrowing).results
    assert (result.status, result.unsupported, len(result.excluded)) == ("pass", 0, 1)
    assert result.coverage.signatures >= 50


def test_a_helper_is_narrowed_by_its_own_table():
    backend = watching("sub", lambda a, b, **_: a.ndim <= 2)
    (result,) = run(backend, ops=["Add"], when="Sub: A.ndim <= 2", signatures=200).results
    assert result.coverage.checks["sub-undoes-it"]
    assert not [check for check in result.not_run if check.startswith("sub-undoes-it")]


@pytest.mark.slow
def test_shrinking_stays_inside():
    class Wrong(NumpyBackend):
        def exp(self, x, *, out=None):
            return self.neg(x, out=out)

    (result,) = run(Wrong(), ops=["Exp"], when="input.shape[-1] % 8 == 0", dtypes="float16", non_empty=True).results
    (tensor,) = result.failures[0].case.tensors.values()
    assert (tensor.dtype, tensor.shape) == ("float16", [8])


def test_an_operator_that_is_excluded_whole_is_no_pass():
    results = run("numpy", ops=["Bitwise*", "Exp"], dtypes="float32", strict=True, jobs=0, signatures=5).results
    assert {(r.op == "Exp", r.status, len(r.failures)) for r in results} == {
        (True, "pass", 0),
        (False, "unsupported", 0),
    }
    (named,) = run("numpy", ops=["Exp"], when="input.ndim > 99", jobs=0).results
    assert (named.status, len(named.failures)) == ("unsupported", 1)
    assert "input.ndim > 99" in named.reason


@pytest.mark.parametrize(
    ("narrowing", "cause"),
    [
        ({"dtypes": "fp16"}, "no dtype 'fp16'"),
        ({"dtypes": "float16", "only": {"dtypes": ["float32"]}}, "in common"),
        ({"when": "T == float16"}, "Quote it"),
        ({"layouts": "nhwc"}, "no layout 'nhwc'"),
        ({"when": "X.ndim > 1"}, "the condition for Exp: unknown name `X`"),
        ({"when": "Expp: True"}, "Did you mean Exp"),
        ({"only": {"backend": "nunpy", "finite": True}}, "matches no backend"),
        ({"only": {"dtype": "float32"}}, "dtype"),
    ],
)
def test_wrong_narrowing_is_refused(narrowing, cause):
    with pytest.raises((SpecError, UsageError), match=cause):
        run("numpy", ops=["Exp"], jobs=0, **narrowing)


def test_every_report_says_what_was_excluded(project):
    project.write("pyproject.toml", '[[tool.opconform.only]]\nop = "arithmetic"\nnon-empty = true')
    common = ("run", "--backend", "numpy", "--op", "Exp", "--signatures", "20")
    assert project.opconform(*common, "--out", "wide")[0] == 0
    code, output = project.opconform(*common, "--dtype", "float32", "--when", "input.ndim<3")
    assert code == 0
    files = [
        path
        for path in (project.path / "opconform-report").iterdir()
        if path.suffix in (".md", ".xml", ".html", ".json")
    ]
    assert len(files) == 4
    for text in (output, *(path.read_text() for path in files)):
        assert "every dtype but float32" in text
        assert "empty tensors" in text
    assert "excluded: every dtype but float32" in project.opconform("compare", "wide", "opconform-report")[1]


def test_an_export_is_narrowed_too(project):
    code, output = project.opconform(
        "export", "--op", "Exp", "--dtype", "float16", "--layout", "contiguous", "--finite"
    )
    assert (code, "every dtype but float16" in output, "--max-elements is 4,096" in output) == (0, True, True)
    lines = (project.path / "opconform-cases/Exp.jsonl").read_text().splitlines()
    tensors = [tensor for line in lines for tensor in json.loads(line)["tensors"].values()]
    assert len(tensors) > 100
    assert {(tensor["dtype"], "view" in tensor) for tensor in tensors} == {("float16", False)}
