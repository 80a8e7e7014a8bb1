"""An export in ONNX's layout, as ONNX's own loader and runner take it."""

import types

import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from onnx_runner import FolderRunner, Reference

from opconform.conformance.case.case import Expected
from opconform.conformance.oracle.tolerances import NoToleranceError, tolerance_of

OPS = ("MatMul", "Split", "Concat", "Constant", "Exp", "Where")


def export(project, *options):
    code, output = project.opconform("export", "--format", "onnx", "--out", "cases", "--signatures", 12, *options)
    assert code == 0, output
    return project.path / "cases"


def spoilt(factor):
    def prepare(model, device):
        run = Reference.prepare(model, device).run
        return types.SimpleNamespace(run=lambda inputs: [(y * factor).astype(y.dtype) for y in run(inputs)])

    return types.SimpleNamespace(prepare=prepare)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("opset", [13, 23])
def test_onnx_s_runner_passes_a_correct_runtime_and_fails_one_that_is_a_little_off(project, opset):
    folder = export(project, "--opset", opset, "--dtype", "float32", *(f"--op={op}" for op in OPS))
    for path in folder.glob("*/model.onnx"):
        onnx.checker.check_model(model := onnx.load(path), full_check=True)
        assert model.opset_import[0].version == opset
    errors = FolderRunner(Reference, folder).errors
    assert len(errors) > 50
    assert {name: error for name, error in errors.items() if error} == {}
    errors = FolderRunner(spoilt(1.0001), folder).errors
    assert {name.rpartition("_")[0] for name, error in errors.items() if error} >= {"test_exp", "test_mat_mul"}


def test_a_second_export_replaces_the_first_and_nothing_else(project):
    project.write("cases/test_mine_0/model.onnx", b"mine")
    export(project, "--op", "Neg")
    names = {path.name.rpartition("_")[0] for path in export(project, "--op", "Abs").iterdir() if path.is_dir()}
    assert names == {"test_abs", "test_mine"}


def test_an_operator_that_onnx_lacks_is_refused(project):
    code, output = project.opconform("export", "--format", "onnx", "--op", "PrependDim")
    assert (code, "not one of ONNX's" in output) == (2, True)


@given(st.lists(st.tuples(st.floats(-1e6, 1e6), st.floats(0, 1e-2)), min_size=1, max_size=20))
def test_a_tolerance_admits_all_that_the_bounds_do(pairs):
    oracle, bound = np.array(pairs).T
    want = oracle.astype(np.float32)
    try:
        rtol, atol = tolerance_of([Expected(want, oracle, bound)])
    except NoToleranceError:
        assert bound.any()
    else:
        for got in (oracle + bound, oracle - bound):
            assert np.isclose(got, want.astype(float), rtol, atol + 1e-9)[bound > 0].all()
