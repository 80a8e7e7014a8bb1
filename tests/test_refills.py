"""A refill takes short cuts; it must be the very case that the long way gives."""

import json

import numpy as np
import pytest

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend
from opconform.conformance import run
from opconform.conformance.cases.case import SMALL_ROOM, Limits
from opconform.conformance.cases.choices import SIMPLEST, Recorder
from opconform.conformance.cases.draws import MAX_RANK
from opconform.conformance.cases.freezing import freeze, thaw
from opconform.conformance.cases.generator import SCENARIO, STEPS, VARIATION, VARIATIONS, Generator
from opconform.conformance.cases.oracle import Oracle
from opconform.conformance.cases.plan import BURST, SOLITARY, Plan
from opconform.conformance.cases.refills import REFILL
from opconform.conformance.checks.driver import Driver
from opconform.conformance.checks.judge import judge
from opconform.spec.catalogue import Catalogue
from opconform.spec.errors import Place
from opconform.spec.expressions import Scope, compile_expression

ORACLE = Oracle(Catalogue())
OPS = [spec.op for spec in ORACLE.catalogue.select([])]


def plan_of(op, bursts, lazy=False, limits=None, oracle=ORACLE):
    generator = Generator(oracle.catalogue[op], oracle, limits or Limits())
    return Plan(generator, 0, SOLITARY + bursts * BURST, core=False, lazy=lazy)


def cases_in_bursts(plan):
    return [plan.case(index) for index in range(SOLITARY, plan.size)]


def demands(case):
    """All that a case asks of a backend."""

    def exact(array):
        return None if array is None else (array.shape, array.dtype, array.tobytes())

    return case.elements, [
        (
            step.clause,
            step.target and case.slots.index(step.target),
            step.stays,
            [(exact(e.value), exact(e.bound), e.signed_zero, e.any_order) for o in step.outcomes for e in o.expected],
        )
        for step in case.steps
    ]


@pytest.mark.parametrize("op", OPS)
def test_it_demands_what_the_spec_does(op):
    for case in cases_in_bursts(plan_of(op, 5)):
        assert demands(case) == demands(thaw(freeze(case), case.spec, ORACLE, Limits())), case


@pytest.mark.parametrize("op", ["Add", "Concat", "Gather", "Gemm", "Where", "CountUp"])
def test_its_choices_make_it_again(op):
    plan, refills = plan_of(op, 2, lazy=True), 0
    for index in range(SOLITARY, plan.size):
        traced, choices = plan.traced(index)
        remade = plan.generator.case(Recorder(SIMPLEST, {choice.key: choice.value for choice in choices}), SMALL_ROOM)
        assert freeze(plan.case(index)) == freeze(traced) == freeze(remade)
        assert demands(traced) == demands(remade)
        refills += any(choice.key[0] == REFILL and choice.value for choice in choices)
    assert refills == 0 if op == "CountUp" else refills > BURST


def test_a_burst_takes_one_shape_through_every_dtype_and_several_layouts():
    cases = cases_in_bursts(plan_of("Transpose", 8))
    for start in range(0, len(cases), BURST):
        inputs = [case.slots[0] for case in cases[start + BURST - 26 : start + BURST]]
        assert len({slot.given.shape for slot in inputs}) == 1
        assert len({slot.given.dtype for slot in inputs}) == 13
        assert len({slot.layout for slot in inputs}) > 1


class RoughSums(NumpyBackend):
    """Off by a share of each sum, which is within the bound of some and not of others."""

    def reduce_sum(self, data, axes=None, **attrs):
        exact = super().reduce_sum(data, axes, **attrs).data
        return Tensor(np.asarray(exact * 1.000002).astype(exact.dtype) if exact.dtype == np.float32 else exact)


@pytest.mark.parametrize("limits", [Limits(), Limits(factor=4.0), Limits(flushed=frozenset({"float32"}), ulps=3.0)])
def test_a_tolerance_that_waits_gives_the_same_verdict(limits):
    def violations(lazy):
        with np.errstate(all="ignore"):
            cases = cases_in_bursts(plan_of("ReduceSum", 40, lazy, limits))
            verdicts = [judge(Driver(RoughSums()), case) for case in cases]
        assert any(verdict.worst for verdict in verdicts)
        return [verdict.violation for verdict in verdicts]

    assert violations(lazy=True) == violations(lazy=False)
    assert any(violations(lazy=True))


def test_conditions_on_a_users_data_hold_for_refills(project):
    project.write(
        "specs/mine/keep.yaml",
        """
        op: Keep
        summary: Give the input back.
        dtypes: [float32, int32, int8]
        let: {peak: "max(magnitude(x), initial=0)"}
        inputs:
          x: {shape: extents(max=2)}
        outputs:
          y: {value: x}
        errors:
          small: peak > 1000
        undefined:
          short-bytes: T == "int8" and x.size == 3
        """,
    )
    cases = cases_in_bursts(plan_of("Keep", 30, oracle=Oracle(Catalogue([project.path / "specs"]))))
    steps = [step for case in cases for step in case.steps]
    large = [bool((np.isfinite(x := step.env["x"].astype(float)) & (abs(x) > 1000)).any()) for step in steps]
    assert [step.clause is not None for step in steps] == large
    assert any(large)
    assert not any(step.env["x"].dtype == np.int8 and step.env["x"].size == 3 for step in steps)


def test_a_fault_that_a_refill_meets_first_is_shrunk(monkeypatch):
    monkeypatch.setattr("opconform.conformance.cases.plan.SOLITARY", 0)

    class LosesInfinity(NumpyBackend):
        def neg(self, x, *, out=None):
            if x.data.dtype == np.float16 and x.data.size > 4 and np.isposinf(x.data).any():
                return super().abs(x, out=out)
            return super().neg(x, out=out)

    (failure,) = run(LosesInfinity(), ops=["Neg"], sweep=False, cases=3000, jobs=0).results[0].failures
    (tensor,) = failure.case.tensors.values()
    assert (failure.id, tensor.dtype, tensor.layout) == ("Neg/values", "float16", "contiguous")
    assert 5 <= len(tensor.data) <= 8


def test_an_exported_refill_has_its_bounds(project):
    assert project.opconform("export", "--op", "Exp", "--cases", SOLITARY + 2 * BURST, "--out", "cases")[0] == 0
    (path,) = (project.path / "cases").glob("**/*.jsonl")
    refills = [json.loads(line) for line in path.read_text().splitlines()[-BURST // 2 :]]
    assert all("bound" in output for case in refills for output in case["calls"][0]["outputs"])


def test_a_chain_of_calls_keeps_to_the_greatest_rank():
    pins = {(SCENARIO, 0): 1, (VARIATION, 0): VARIATIONS.index("its own result"), (STEPS, 0): 99}
    case = plan_of("PrependDim", 0).generator.case(Recorder(SIMPLEST, pins), SMALL_ROOM)
    assert max(step.env["x"].ndim for step in case.steps) == MAX_RANK


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("x.ndim > 1 and x.shape[n] == x.size", {"n"}),
        ("x is None or len(xs) == xs[0].ndim", set()),
        ("same(item.shape for item in xs)", set()),
        ("[item.ndim for item in xs if any(item > 0)]", {"xs"}),
        ("[item.size for item in [x[x > 0]]]", {"x"}),
        ("[x for x in xs]", {"x", "xs"}),
        ("x.dtype == T", {"x", "T"}),
        ("rank > 2", set()),
        ("len(positive)", {"x"}),
        ("positive.shape", {"x"}),
        ("[1 for item in positive]", {"x"}),
        ("[rank for rank in xs]", {"xs"}),
        ("NonZero(x).shape", {"x"}),
        ("sum([1], initial=x.value)", {"x"}),
    ],
)
def test_what_an_expression_reads_beyond_shapes(text, names):
    scope = Scope(["x", "xs", "n", "T"], {"rank": "x.ndim", "positive": "x[x > 0]"})
    assert compile_expression(text, scope, lambda: Place("test")).contents() & set(scope.names) == names
