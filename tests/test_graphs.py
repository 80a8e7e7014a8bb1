"""Graphs and deployed forms: what they catch, what they let pass, and how their failures are named."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from opconform import run
from opconform.backends.numpy_backend import NumpyBackend
from opconform.conformance.case.codec import freeze
from opconform.conformance.interfaces.baseline_writing import update_baseline
from opconform.conformance.judge.comparing import wrong_elements
from opconform.conformance.running.job import Job
from opconform.conformance.running.options import Options
from opconform.conformance.running.runner import Runner
from opconform.reports.failure_changes import Side, failure_changes
from opconform.reports.frozen import FrozenCall, FrozenCase, FrozenTensor
from opconform.spec.expressions import NoCaseError
from opconform.spec.graphs import graph_rules

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks" / "zoo"))
from rewrites import Faithful

FEW = ("relu", "clip", "add", "mul", "neg", "mat_mul")


class Few:
    """A compiler with six operators, so that its whole sweep is short."""

    _whole = Faithful()
    from_numpy, to_numpy = _whole.from_numpy, _whole.to_numpy

    def __getattr__(self, name):
        if name not in FEW:
            raise AttributeError(name)
        return getattr(self._whole, name)

    def compile(self, graph):
        self._rewrite(graph)
        return self._whole.compile(graph)

    def _rewrite(self, graph):
        pass


class DropsReluBeforeClip(Few):
    def _rewrite(self, graph):
        relus = {node.outputs[0]: node.inputs[0] for node in graph.nodes if node.op == "Relu"}
        for node in (node for node in graph.nodes if node.op == "Clip"):
            node.inputs[0] = relus.get(node.inputs[0], node.inputs[0])


class AlsoDropsNegBeforeRelu(DropsReluBeforeClip):
    def _rewrite(self, graph):
        super()._rewrite(graph)
        negs = {node.outputs[0]: node.inputs[0] for node in graph.nodes if node.op == "Neg"}
        for node in (node for node in graph.nodes if node.op == "Relu"):
            node.inputs[0] = negs.get(node.inputs[0], node.inputs[0])


class PacksWeightsBackwards(Few):
    def _rewrite(self, graph):
        for node in graph.nodes:
            if node.op == "MatMul" and node.inputs[1] in graph.constants:
                graph.constants[node.inputs[1]] = np.ascontiguousarray(graph.constants[node.inputs[1]][::-1])


class EagerWithWrongNeg(Few):
    compile = None

    def neg(self, X):
        return self._whole.abs(X)


def failures(backend, op="graph", **options):
    (result,) = run(backend, ops=[op], **{"signatures": 120} | options).results
    assert result.cases
    return [failure for failure in result.failures if failure.known is None]


@pytest.fixture(scope="module")
def generator():
    with Runner(Options(backends=[Faithful], ops=["graph"])) as runner:
        runner.open()
    (target,), (spec,) = runner.targets, runner.specs
    return Job(spec.op, target.graph_limits(spec, runner.oracle.catalogue)).generator(runner.oracle)


def test_every_pattern_gives_graphs_that_survive_freezing(generator):
    for name in graph_rules().patterns:
        for seed in range(4):
            try:
                case = generator.made(lambda graph, name=name: generator.pattern(name, graph), seed).finish()
            except NoCaseError:
                continue
            again = generator.thaw(freeze(case))
            assert 2 <= len(case.calls) == len(again.calls) <= 8
            assert len(again.steps[0].constants) == len(case.steps[0].constants)
            for first, second in zip(*(each.steps[0].predictions[0].expected for each in (case, again)), strict=True):
                assert not wrong_elements(first.array, second).any()
            break
        else:
            pytest.fail(f"{name} gives no graph")


def expected_of(generator, data, *ops):
    names = ["x", *(f"y{n}" for n in range(len(ops)))]
    calls = [FrozenCall(op, [names[n]], outputs=[names[n + 1]]) for n, op in enumerate(ops)]
    case = generator.thaw(FrozenCase(calls, {"x": FrozenTensor("float32", [len(data)], data)}))
    return case.steps[0].predictions[0].expected[0]


def test_bounds_are_sharp_and_grow_with_what_follows(generator):
    assert expected_of(generator, [0.3, -2.0], "Neg", "Abs").bound is None
    mild, steep = (expected_of(generator, [3.0], "Exp", op) for op in ("Neg", "Exp"))
    assert 0 < mild.bound[0] / abs(mild.oracle[0]) < 5e-6
    assert steep.bound[0] / steep.oracle[0] > 10 * mild.bound[0] / abs(mild.oracle[0])


def test_an_element_at_a_jump_or_a_pole_is_not_judged(generator):
    assert np.isinf(expected_of(generator, [9.0, 0.5], "Tanh", "Floor").bound).tolist() == [True, False]
    assert np.isinf(expected_of(generator, [0.0, 0.5], "Reciprocal", "Atan").bound).tolist() == [True, False]


def test_graphs_run_by_default_only_on_a_backend_that_compiles():
    for backend, expected in ((Few, True), (EagerWithWrongNeg, False)):
        with Runner(Options(backends=[backend])) as runner:
            runner.open()
            assert any(spec.is_graph for _, spec in runner.units()) == expected


@pytest.mark.parametrize("backend", [Few, pytest.param(NumpyBackend, marks=pytest.mark.slow)])
def test_a_right_backend_passes(backend):
    assert not failures(backend, signatures=100)


def test_a_wrong_rewrite_shrinks_to_its_two_nodes_and_a_baseline_covers_no_other(tmp_path):
    record = run(DropsReluBeforeClip, ops=["graph"], signatures=120)
    (failure,) = record.results[0].failures
    assert (failure.id, failure.condition) == ("graph/values", '"Relu>Clip" in edges')
    assert [call.op for call in failure.case.calls] == ["Relu", "Clip"]
    update_baseline(baseline := tmp_path / "known.yaml", record)
    assert not failures(DropsReluBeforeClip, baseline=baseline)
    baseline.write_text(baseline.read_text().replace("DropsReluBeforeClip", "AlsoDropsNegBeforeRelu"))
    assert [each.condition for each in failures(AlsoDropsNegBeforeRelu, baseline=baseline)] == ['"Neg>Relu" in edges']


def test_compare_tells_one_wrong_rewrite_from_another():
    class Other(DropsReluBeforeClip):
        def _rewrite(self, graph):
            for node in (node for node in graph.nodes if node.op == "Relu"):
                node.inputs[0] = next(
                    (n.inputs[0] for n in graph.nodes if n.op == "Neg" and n.outputs == node.inputs), node.inputs[0]
                )

    was, now = (run(each, ops=["graph"], signatures=120).results[0] for each in (DropsReluBeforeClip, Other))
    changes = failure_changes(Side(was, was.effort), Side(now, now.effort), same_cases=False)
    assert [failure.condition for failure in changes.fresh] == ['"Neg>Relu" in edges']


def test_the_reproducer_of_a_graph_fails_while_its_fault_exists(tmp_path):
    (failure,) = failures(f"{__file__}:DropsReluBeforeClip", out=tmp_path, jobs=1)
    assert failure.reproduces
    script = tmp_path / failure.reproducer
    script.write_text(script.read_text().replace("DropsReluBeforeClip", "Few"))
    assert subprocess.run([sys.executable, script], capture_output=True).returncode == 0


def test_a_fault_of_one_operator_is_named_so_and_excused_once_it_is_known(tmp_path):
    (failure,) = failures(EagerWithWrongNeg)
    assert "Neg as the only node" in failure.message
    entry = "{id: Neg/values, backend: '*', when: true, reason: It is Abs.}"
    (baseline := tmp_path / "known.yaml").write_text(f"known: [{entry}]")
    (result,) = run(EagerWithWrongNeg, ops=["graph"], signatures=120, baseline=baseline).results
    assert (result.status, list(result.not_run)[-1]) == ("pass", "some graphs with Neg")


def test_a_fault_that_needs_a_constant_is_found_and_keeps_only_that():
    failure, *_ = failures(PacksWeightsBackwards, "MatMul", signatures=30)
    (call,) = failure.case.calls
    assert (call.constants, call.static) == ([call.inputs[1]], False)


def test_a_backend_has_its_own_budget_and_may_need_static_extents():
    graphs = []

    class Strict(Few):
        signatures, static_only, validates, inplace = 12, True, False, False

        def _rewrite(self, graph):
            graphs.append(graph)

        def mat_mul(self, A, B):
            raise AssertionError("it must be compiled")

    (result,) = run(Strict, ops=["MatMul"]).results
    assert (result.status, result.effort.signatures) == ("pass", 12)
    assert 0 < len(graphs) <= 12
    assert all(graph.static for graph in graphs)
