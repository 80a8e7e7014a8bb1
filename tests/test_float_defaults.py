"""The commands print a float default as the very value that a backend is given."""

import inspect
import re
import runpy

import pytest
from click.testing import CliRunner

from opconform.conformance.interfaces.cli import main
from opconform.spec.catalogue import Catalogue

DEFAULTS = [
    pytest.param(spec, attr, id=f"{spec.op}-{attr.name}")
    for spec in Catalogue().select()
    for attr in spec.attrs
    if isinstance(attr.default, float)
]


@pytest.mark.parametrize(("spec", "attr"), DEFAULTS)
def test_show_prints_the_exact_default(spec, attr):
    output = CliRunner().invoke(main, ["show", spec.op]).output
    assert float(re.search(rf"\b{attr.name}=([^,)]+)", output)[1]) == attr.default


@pytest.mark.parametrize(("spec", "attr"), DEFAULTS)
def test_the_skeleton_has_the_exact_default(project, spec, attr):
    assert CliRunner().invoke(main, ["new-backend", "mylib", "--op", spec.op]).exit_code == 0
    method = getattr(runpy.run_path("mylib_backend.py")["MylibBackend"], spec.method)
    assert inspect.signature(method).parameters[attr.name].default == attr.default


def test_a_hard_sigmoid_written_into_the_skeleton_passes(project):
    assert project.opconform("new-backend", "mylib", "--op", "HardSigmoid")[0] == 0
    source = project.path / "mylib_backend.py"
    body = "y = np.clip(alpha * X.astype(float) + beta, 0, 1); return np.positive(y.astype(X.dtype), out=out)"
    source.write_text(source.read_text().replace("raise NotImplementedError", body))
    code, output = project.opconform("run", "--op", "HardSigmoid")
    assert (code, "1 passed" in output) == (0, True), output
