"""The plan: signatures and their fills, pairs of choices, and the shapes of real models."""

import contextlib
import functools
import itertools
import json

import pytest

from opconform import Definition, run
from opconform.backends.numpy_backend import NumpyBackend
from opconform.conformance.case.case import Limits
from opconform.conformance.case.layouts import LAYOUTS
from opconform.conformance.case.signature import signatures
from opconform.conformance.generate.generator import Generator
from opconform.conformance.generate.plan import Plan
from opconform.conformance.oracle.oracle import Oracle
from opconform.conformance.running.ahead import CasesAhead
from opconform.spec.catalogue import Catalogue
from opconform.spec.errors import SpecError
from opconform.spec.expressions import NoCaseError

ORACLE = Oracle(Catalogue())


def plan_of(op, oracle=ORACLE, **options):
    return Plan(Generator(oracle.catalogue[op], oracle, Limits()), 0, 0, **options)


def made(plan, how):
    for number in plan.numbers():
        with contextlib.suppress(NoCaseError):
            yield how(number)


@functools.cache
def valid_calls(op):
    plan = plan_of(op)
    return [sketch.step for sketch in made(plan, plan.sketch) if sketch.step.clause is None]


class Compiling(NumpyBackend):
    """Notes each signature that it is given, as a compiler would."""

    def __init__(self):
        super().__init__()
        self.compiled, self.calls = set(), 0

    def transpose(self, data, *, perm=None):
        self.compiled.add((data.data.shape, data.data.strides, data.data.dtype, repr(perm)))
        self.calls += 1
        return super().transpose(data, perm=perm)


@pytest.mark.parametrize("budget", [1, 10, 100])
def test_a_budget_of_signatures_is_kept_and_recorded(budget):
    backend = Compiling()
    record = run(backend, ops=["Transpose"], signatures=budget)
    (result,) = record.results
    assert (result.status, record.signatures, result.effort.signatures) == ("pass", budget, budget)
    assert 0.7 * budget <= len(backend.compiled) <= result.coverage.signatures <= budget
    assert budget == 1 or backend.calls > 1.5 * len(backend.compiled)


def test_a_smaller_budget_gives_the_start_of_a_larger_one():
    small, large = (plan_of("Gemm", budget=budget) for budget in (15, 40))
    first, second = (list(map(signatures, made(plan, plan.case))) for plan in (small, large))
    assert len(first) < len(second)
    assert second[: len(first)] == first


def test_a_case_is_the_same_however_it_is_reached():
    walked, jumped = plan_of("Pad"), plan_of("Pad")
    cases = [walked.case(number) for number in range(60) if walked.has(number)]
    for number in (59, 7, 33):
        one, other = cases[number], jumped.traced(number)[0]
        assert signatures(one) == signatures(other)
        assert [v.array.tobytes() for v in one.values.values()] == [v.array.tobytes() for v in other.values.values()]


def test_pairs_of_choices_are_covered_and_counted():
    calls = [step for step in valid_calls("Add") if step.operands[0] is not step.operands[-1]]
    met = {(step.env["T"], step.operands[1].layout) for step in calls}
    assert met == set(itertools.product(ORACLE.catalogue["Add"].dtypes, LAYOUTS))
    ((covered, possible),) = (result.coverage.pairs for result in run("numpy", ops=["Add"], jobs=0).results)
    ((few, _),) = (result.coverage.pairs for result in run("numpy", ops=["Add"], jobs=0, signatures=30).results)
    assert 0 < few < covered == possible


def test_every_spec_lists_typical_calls():
    assert [spec.op for spec in ORACLE.catalogue.select() if spec.inputs and not spec.typical] == []


def test_products_have_several_large_extents_and_every_remainder():
    matrices = [step.env for step in valid_calls("MatMul") if min(step.env["A"].ndim, step.env["B"].ndim) > 1]
    extents = [(env["T"], *env["A"].shape[-2:], env["B"].shape[-1]) for env in matrices]
    assert {dtype for dtype, *sizes in extents if min(sizes) >= 128} >= {"float32", "float16", "bfloat16"}
    for name, axis, least in (("A", -2, 2), ("A", -1, 1), ("B", -1, 2)):
        sizes = {step.env[name].shape[axis] for step in valid_calls("MatMul") if step.env[name].ndim >= least}
        assert {size % 32 for size in sizes if size >= 32} == set(range(32))
    assert {each[2] for each in extents} >= {128, 512, 768}


def spec_with(**fields):
    base = {"op": "Twice", "summary": "Double.", "dtypes": ["float32"], "inputs": {"x": {"shape": "extents()"}}}
    return Definition(base | {"outputs": {"y": {"shape": "x.shape", "value": "x + x"}}} | fields)


def doubling(wrong):
    class Backend:
        def from_numpy(self, array):
            return array

        def to_numpy(self, tensor):
            return tensor

        def twice(self, x):
            return x + x + x.dtype.type(wrong(x)) if wrong(x) else x + x

    return Backend()


@pytest.mark.parametrize(
    "named",
    [
        {"specs": [spec_with(inputs={"x": {"shape": "[one_of(1, 2048), one_of(3, 4096)]"}})]},
        {"specs": [spec_with(inputs={"x": {"shape": [2048, 4096]}})]},
        {"specs": [spec_with(typical={"weights": {"x": [2048, 4096]}})]},
        {"specs": [spec_with()], "typical": "Twice: x=[2048, 4096]"},
    ],
    ids=["listed", "fixed", "typical", "by the user"],
)
def test_a_named_shape_is_always_run(named):
    seen = set()
    (result,) = run(doubling(lambda x: seen.add(x.shape)), ops=["Twice"], cases=0, sweep=False, **named).results
    if "one_of" in str(named["specs"][0].fields):
        (result,) = run(doubling(lambda x: seen.add(x.shape)), ops=["Twice"], cases=0, **named).results
    assert result.status == "pass"
    assert (2048, 4096) in seen


def test_a_typical_call_that_breaks_at_other_sizes_is_no_fault_of_the_spec():
    spec = spec_with(typical={"rows": {"n": 64, "x": "[n, 64 // (n - 65) if n == 65 else [3][n < 64]]"}})
    (result,) = run(doubling(lambda x: False), ops=["Twice"], specs=[spec], cases=0).results
    assert result.status == "pass"


@pytest.mark.slow
def test_a_failure_in_a_named_shape_is_shrunk():
    wrong = doubling(lambda x: x.ndim == 2 and x.shape[1] > 4000 and x.shape[0] > 200)
    (result,) = run(wrong, ops=["Twice"], specs=[spec_with()], typical="Twice: x=[2048, 4096]", sweep=False).results
    assert result.failures[0].case.tensors["x"].shape == [201, 4001]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("MatMul: A=[65536, 65536], B=[65536, 1]", "the limit is 134,217,728"),
        ("MatMul: A=[3, 4], B=[5, 6]", "it breaks `same-inner-extent`"),
        ("Mod: A=[3], B=[3], fmod=7", "it breaks `known-fmod`"),
        ("ReduceSum: data=[3], axes=[0, 0]", "undefined, as `repeated-axis`"),
    ],
)
def test_a_named_call_that_cannot_run_is_refused_with_its_cause(call, cause):
    with pytest.raises(SpecError, match=cause):
        run("numpy", ops=[call.partition(":")[0]], typical=call, jobs=0, signatures=20)


def test_a_named_call_that_the_run_leaves_out_is_reported_with_its_cause():
    calls = [f"Softmax: input=[8, {width}]" for width in (128, 256, 512, 50257)]
    (result,) = run("numpy", ops=["Softmax"], typical=calls, jobs=0, signatures=2, when="input.size > 1024").results
    assert {name: why for name, why in result.not_run.items() if "`input=" in name} == {
        "typical call `input=[8, 128]`": "the run's narrowing excludes it",
        "typical call `input=[8, 50257]`": "it is past the budget of signatures",
    }


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("MatMul A=[1]", "is not a call"),
        ("Matmull: A=[1]", "unknown operator"),
        ("MatMul: a=[2, 3], B=[3, 2]", "Did you mean A"),
        ("MatMul: A=[2, 3]", "must give `B` too"),
        ("MatMul: A=__import__('os'), B=[2]", "unknown function"),
    ],
)
def test_a_wrong_named_call_is_refused(call, cause):
    with pytest.raises(SpecError, match=cause):
        run("numpy", ops=["MatMul"], typical=call, jobs=0)


def test_settings_name_calls(project):
    project.write(
        "pyproject.toml",
        '[[tool.opconform.typical]]\nop = "Conv"\nX = [1, 5, 77, 9]\nW = [6, 5, 3, 3]\nauto_pad = "SAME_UPPER"',
    )
    project.backend("""
        def conv(self, x, w, *rest, **attrs):
            y = super().conv(x, w, *rest, **attrs)
            y.data[...] *= not (x.data.shape[2:3] == (77,) and attrs.get("auto_pad") == "SAME_UPPER")
            return y
    """)
    assert project.run("Conv", "--signatures", "10")[0] == 1
    assert "77" in json.dumps(project.failures()[0]["calls"])


def test_each_listed_choice_meets_a_long_extent_in_a_spec_with_no_typical_calls():
    shape = "[extent(narrow=True), extent(), one_of(32, 64, 128)]"
    wrong = doubling(lambda x: x.shape[-1] == 128 and x.shape[1] > 128)
    (result,) = run(wrong, ops=["Twice"], specs=[spec_with(inputs={"x": {"shape": shape}})], cases=0).results
    assert result.failures[0].case.tensors["x"].shape == [1, 129, 128]


def test_shrinking_keeps_the_instance_that_has_compiled_the_case():
    class Counted(NumpyBackend):
        made = 0

        def __init__(self):
            super().__init__()
            Counted.made += 1

        def neg(self, x, *, out=None):
            y = super().neg(x, out=out)
            y.data[...] *= x.data.size < 1000
            return y

    run(Counted, ops=["Abs"], jobs=0, signatures=1)
    at_the_start, Counted.made = Counted.made, 0
    (result,) = run(Counted, ops=["Neg"], jobs=0, signatures=30).results
    assert result.status == "fail"
    assert Counted.made - at_the_start <= 10


def test_cases_that_are_made_ahead_are_the_plans_own():
    plan, ahead = plan_of("Pad"), CasesAhead(plan_of("Pad"))
    for number in (*range(100), 30, 31, 150):
        one, other = plan.case(number), ahead.case(number)
        assert signatures(one) == signatures(other)
        assert [v.array.tobytes() for v in one.values.values()] == [v.array.tobytes() for v in other.values.values()]
