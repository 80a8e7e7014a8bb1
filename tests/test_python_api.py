"""The Python API, and the checks as pytest items."""

import numpy as np
import pytest
from hypothesis import find, given

from opconform import Definition
from opconform.backends.numpy_backend import NumpyBackend
from opconform.conformance import check, run, strategy
from opconform.conformance.running.not_run import checks_of
from opconform.spec.catalogue import Catalogue


class Forgetful(NumpyBackend):
    def count_down(self, counter):
        return np.bool_(counter.count <= 0 or counter.add(-1) <= 0)


@given(strategy("DepthSplit"))
def test_the_strategy_gives_cases_that_the_reference_passes(case):
    check("numpy", case)


@pytest.mark.parametrize("op", ["Not", "MergeDim", "Append", "CountUpTo"])
@pytest.mark.slow
def test_the_record_shows_every_check_that_applies_as_exercised(op):
    (result,) = run("numpy", ops=op, cases=0, jobs=0).results
    assert set(checks_of(Catalogue()[op])) <= result.coverage.checks.keys()


def test_hypothesis_finds_and_shrinks_a_fault_through_the_strategy():
    def fails(case):
        try:
            check(Forgetful, case)
        except AssertionError:
            return True
        return False

    assert "count_down" in repr(find(strategy("CountDown"), fails))


@pytest.mark.parametrize("backend", [Forgetful, Forgetful()], ids=["class", "instance"])
def test_run_takes_a_class_or_an_instance_and_writes_nothing(project, backend):
    (result,) = run(backend, ops="CountDown").results
    assert (result.status, result.failures[0].id) == ("fail", "CountDown/state")
    assert not list(project.path.iterdir())


@pytest.mark.parametrize("workers", ["0", "2"])
def test_one_line_gives_pytest_items(project, workers):
    project.backend("""
        view = None
        def merge_dim(self, x, *, out=None):
            return x if x.data.ndim < 2 else super().merge_dim(x, out=out)
    """)
    project.write("test_mine.py", 'from opconform.conformance import suite\nTestMine = suite("mine.py:Mine")')
    code, output = project.python("-m", "pytest", "-n", workers, "-k", "MergeDim and not given", "-v")
    assert code == 1, output
    assert "FAILED test_mine.py::TestMine::test_check[Mine-MergeDim/two-dimensions]" in output
    assert "merge_dim(x=float32[" in output
    assert "1 failed, 11 passed, 2 skipped" in output


def test_the_given_test_obeys_hypothesis_profiles(project):
    project.backend("def count_up(self, counter): return np.int64(counter.add(1) + 1)")
    project.write(
        "test_mine.py", 'from opconform.conformance import suite\nTestMine = suite("mine.py:Mine", ops="CountUp")'
    )
    code, output = project.python("-m", "pytest", "-k", "given", "--hypothesis-seed=0")
    assert (code, "CountUp/values" in output) == (1, True), output
    project.write(
        "conftest.py",
        "import hypothesis\nhypothesis.settings.register_profile('none', phases=[hypothesis.Phase.explicit])",
    )
    code, output = project.python("-m", "pytest", "-k", "given", "--hypothesis-profile=none")
    assert (code, "1 skipped" in output) == (0, True), output


def test_the_package_itself_gives_the_api(project):
    import opconform

    assert (opconform.run, opconform.check, opconform.strategy) == (run, check, strategy)
    assert project.python("-c", "import opconform, sys; sys.exit('numpy' in sys.modules)")[0] == 0
    assert project.python("-m", "opconform.conformance", "--help") == project.python("-m", "opconform", "--help")


@pytest.mark.parametrize("jobs", [0, 1])
def test_a_spec_can_be_built_in_memory_with_any_callable_as_its_reference(project, jobs):
    fields = {
        "op": "Scale",
        "summary": "Multiply by a factor.",
        "dtypes": ["int32"],
        "inputs": {"x": {"shape": "extents()"}, "b": {"shape": "x.shape"}},
        "outputs": {"y": {"shape": "x.shape"}},
        "undefined": {"other-shape": "b.shape != x.shape"},
    }
    name = project.plain("def scale(self, x, b): return np.asarray(3 * x - b)")
    for factor, status in ((3, "pass"), (2, "fail")):
        scale = Definition(fields, reference=lambda x, b, factor=factor: factor * x - b)
        (result,) = run(name, specs=[scale], ops="Scale", jobs=jobs, sweep=False, cases=20, out="out").results
        assert result.status == status
    assert result.failures[0].reproduces
