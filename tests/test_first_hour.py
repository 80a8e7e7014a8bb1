"""The examples, and the backend guide followed step by step."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def test_the_small_backend_passes(project):
    code, output = project.opconform("run", "--backend", f"{ROOT}/examples/small/lists.py:Lists")
    assert (code, "3 passed, 0 partial" in output) == (0, True), output


def test_the_fused_operator_is_sound_and_catches_a_fault(project):
    fused = ROOT / "examples/fused"
    assert project.opconform("lint", "--spec", fused)[0] == 0
    run = ["run", "--spec", fused, "--op", "BiasRelu", "--strict", "--backend"]
    assert project.opconform(*run, f"{fused}/fused_backend.py:Fused")[0] == 0
    project.write("wrong.py", (fused / "fused_backend.py").read_text().replace("y < 0", "y < 1e-3"))
    assert project.opconform(*run, "wrong.py:Fused")[0] == 1


@pytest.mark.slow
def test_the_guide_leads_from_a_skeleton_to_a_caught_and_fixed_bug(project):
    project.write("noxfile.py", "# Mine.")
    assert project.opconform("new-backend", "mylib")[0] == 0
    assert (project.path / "noxfile.py").read_text() == "# Mine."
    assert (project.path / ".github/workflows/conformance.yml").exists()
    code, output = project.opconform("run")
    assert (code, "1 passed" in output, "Next:" in output) == (0, True, True), output
    assert project.opconform("new-backend", "mylib")[0] == project.opconform("new-backend", "../up")[0] == 2

    source = project.path / "mylib_backend.py"
    script = project.path / "opconform-report/repro/MylibBackend/Abs-values.py"
    skeleton = source.read_text()
    wrong, right = re.findall(r"```python\n(        return .*)\n```", (ROOT / "docs/backends.md").read_text())
    for body, expected in ((wrong, 1), (right, 0)):
        source.write_text(re.sub(r"(def abs\(.*\n.*\n).*", rf"\1{body}", skeleton))
        if not expected:
            assert project.python(script)[0] == 0
        assert project.opconform("run", "--op", "Abs")[0] == expected
        assert project.python(script)[0] == 1 if expected else not script.exists()
    assert project.python("-m", "pytest", "-k", "Abs")[0] == 0
