"""`run --model`: which calls are made, and that a node which is not tested never leaves the run green."""

import runpy
from pathlib import Path

import numpy as np
import onnx
import onnx.parser
import pytest
from onnx.external_data_helper import set_external_data

from opconform import run
from opconform.backends.numpy_backend import NumpyBackend
from opconform.conformance.running.options import UsageError
from opconform.reports.verdict import exit_code

BENCHMARK = Path(__file__).parents[1] / "benchmarks/models.py"
HEADS = """
g (float[batch, length, 24] x) => (float[] y) {
    shape = Shape<end = 2>(x)
    tail = Constant<value = int64[2] {3, 8}>()
    split = Concat<axis = 0>(shape, tail)
    [heads] parts = Reshape(x, split)
    [peak] y = ReduceMax<axes = [3]>(parts)
}"""


def saved(project, graph, opset=17, change=lambda model: None):
    model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": {opset}, "other": 1]>{graph}')
    change(model)
    return project.write("model/m.onnx", model.SerializeToString())


def outcome(path, backend="numpy", **options):
    record = run(backend, model=path, jobs=0, **options)
    return exit_code(record), {result.op: result for result in record.results}


def recorder():
    class Recorder(NumpyBackend):
        calls = []  # noqa: RUF012

        def reduce_max(self, data, axes=None, **attrs):
            self.calls.append((data.data.dtype.name, data.data.shape, axes, self.opset))
            return super().reduce_max(data, axes, **attrs)

    return Recorder


def test_each_node_gets_the_model_s_own_call_at_several_extents_and_then_others_near_them(project):
    backend = recorder()
    code, results = outcome(saved(project, HEADS), backend)
    assert (code, sorted(results)) == (0, ["Concat", "Constant", "ReduceMax", "Reshape", "Shape"])
    shapes = [shape for _, shape, _, _ in backend.calls]
    assert shapes[:4] == [(1, 128, 3, 8), (2, 37, 3, 8), (3, 3, 3, 8), (1, 1, 3, 8)]
    assert (1, 129, 3, 9) in shapes
    assert {(dtype, *axes, opset) for dtype, _, axes, opset in backend.calls} == {("float32", 3, 17)}


def test_the_user_can_choose_the_extents(project):
    backend, path = recorder(), saved(project, HEADS)
    assert outcome(path, backend, extents={"length": [1000, 5], "batch": 7})[0] == 0
    assert [shape for _, shape, _, _ in backend.calls[:2]] == [(7, 1000, 3, 8), (7, 5, 3, 8)]
    with pytest.raises(UsageError, match="Did you mean length"):
        outcome(path, extents={"lenght": 1})


def test_a_fault_at_the_model_s_shape_names_its_node_and_has_a_reproducer(project):
    project.backend("""
        def reduce_max(self, data, axes=None, **attrs):
            if data.data.shape[1:] == (37, 3, 8):
                data = Tensor(data.data[..., :-1])
            return super().reduce_max(data, axes, **attrs)
    """)
    code, output = project.opconform("run", "--backend", "mine.py:Mine", "--model", saved(project, HEADS))
    assert (code, "first seen at node peak with batch=2, length=37" in output) == (1, True), output
    assert [failure["reproduces"] for failure in project.failures()] == [True]
    assert project.opconform("replay", "opconform-report", "--backend", "mine.py:Mine")[0] == 1


def test_a_fault_in_a_dtype_that_the_model_lacks_is_not_its_concern(project):
    class Mine(NumpyBackend):
        def reduce_max(self, data, axes=None, **attrs):
            return (super().reduce_min if data.data.dtype == np.float16 else super().reduce_max)(data, axes, **attrs)

    assert outcome(saved(project, HEADS), Mine)[0] == 0


def declining(self, data, axes=None, **attrs):
    if data.data.shape[0] == 3:
        raise NotImplementedError("no batch of three")
    return NumpyBackend.reduce_max(self, data, axes, **attrs)


@pytest.mark.parametrize(
    ("members", "options", "why"),
    [
        ({"reduce_max": None}, {}, "does not implement"),
        ({"reduce_max": declining}, {}, "no batch of three"),
        ({"dtypes": ["float16", "int64"]}, {}, "lacks a dtype"),
        ({}, {"when": "ReduceMax: data.ndim == 2"}, "narrowing"),
    ],
)
def test_a_node_that_the_backend_does_not_run_withholds_the_verdict(project, members, options, why):
    code, results = outcome(saved(project, HEADS), type("Mine", (NumpyBackend,), members)(), **options)
    assert (code, results["ReduceMax"].status) == (2, "inconclusive")
    assert why in results["ReduceMax"].not_run["node peak"]


def test_a_budget_that_leaves_a_node_out_withholds_the_verdict(project):
    graph = "g (float[2] x, float[3] z) => (float[] y, float[] w) { y = Relu(x)  [late] w = Relu(z) }"
    code, results = outcome(saved(project, graph), signatures=1)
    assert (code, "budget" in results["Relu"].not_run["node late"]) == (2, True)


@pytest.mark.parametrize(
    ("node", "op", "why"),
    [
        ("other.Fused(r)", "other.Fused", "no spec"),
        ("RandomNormalLike(r)", "RandomNormalLike", "no spec"),
        ("Reshape(r, s)", "Reshape", "not known before"),
        ("Softmax<axis = 5>(r)", "Softmax", "axis-in-range"),
        ("Softmax<novel = 5>(r)", "Softmax", "no attribute"),
        ("Gelu(r)", "Gelu", "opset 17"),
        ("Neg(vast)", "Neg", "the limit"),
    ],
)
def test_a_node_that_cannot_be_tested_is_listed(project, node, op, why):
    graph = f"g (float[4] x, int64[2] s, float[99999, 99999] vast) => (float[] y) {{ r = Relu(x) [odd] y = {node} }}"
    code, results = outcome(saved(project, graph))
    assert (code, results["Relu"].status, results[op].status) == (2, "pass", "inconclusive")
    assert why in results[op].not_run["node odd"]


def test_a_node_that_is_valid_only_at_some_extents_says_so(project):
    graph = "g (float[n, a] x, float[b, 4] w) => (float[] y) { [product] y = MatMul(x, w) }"
    code, results = outcome(saved(project, graph))
    assert (code, "a=128, b=1" in results["MatMul"].not_run["node product at some extents"]) == (0, True)
    graph = "g (float[n, a] x, float[1, 4] w) => (float[] y) { y = MatMul(x, w) }"
    assert outcome(saved(project, graph))[0] == 2


def test_choosing_an_operator_does_not_hide_its_nodes_in_a_subgraph(project):
    branch = "b () => (float[] z) { z = Relu(r) }"
    fork = f"[fork] y = If<then_branch = {branch}, else_branch = {branch}>(c)"
    graph = f"g (float[2] x, bool c) => (float[] y) {{ r = Relu(x) {fork} }}"
    code, results = outcome(saved(project, graph), ops=["Relu"])
    assert (code, results["Relu"].not_run["node inside fork"]) == (2, "it is in a subgraph")


def test_the_nodes_after_one_that_is_too_large_are_still_tested(project):
    graph = "g (float[150000, 4096] table, int64[1, 4] ids) => (float[] y) { r = Gather(table, ids) y = Relu(r) }"
    code, results = outcome(saved(project, graph))
    assert (code, results["Gather"].status, results["Relu"].status) == (2, "inconclusive", "pass")


@pytest.mark.parametrize(("location", "code"), [("s.bin", 0), ("../s.bin", 2), ("link.bin", 2), ("{}/s.bin", 2)])
def test_external_data_is_read_only_inside_the_model_s_folder(project, location, code):
    def externalise(model):
        shape, weights = np.array([2, 3]), np.ones((6, 6), np.float32)
        for name, array, file in (("s", shape, location.format(project.path)), ("w", weights, "absent.bin")):
            set_external_data(tensor := onnx.numpy_helper.from_array(array, name), file)
            tensor.ClearField("raw_data")
            model.graph.initializer.append(tensor)

    for name in ("s.bin", "model/s.bin"):
        project.write(name, np.array([2, 3]).tobytes())
    (project.path / "model/link.bin").symlink_to(project.path / "s.bin")
    path = saved(project, "g (float[6] x) => (float[] y) { p = MatMul(x, w) y = Reshape(p, s) }", change=externalise)
    found, results = outcome(path)
    assert (found, results["MatMul"].status) == (code, "pass")


@pytest.mark.parametrize(
    ("content", "why"), [(b"", "not an ONNX model"), (b"hello", "not an ONNX"), (None, "opset 11")]
)
def test_a_file_that_cannot_be_used_is_refused(project, content, why):
    path = saved(project, HEADS, opset=11) if content is None else project.write("m.onnx", content)
    with pytest.raises(UsageError, match=why):
        outcome(path)


def test_models_from_torch_pass_whole(project):
    for path in runpy.run_path(str(BENCHMARK))["export_models"](project.path, width=16, pixels=16):
        assert outcome(path, extents={"batch": 2}, sweep=False)[0] == 0, path.name
