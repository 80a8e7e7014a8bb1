"""A backend's Python warnings reach the record and the report."""

from opconform.conformance import run
from opconform.reports.text import caveats

BACKEND = """
import warnings
from opconform.backends.numpy_backend import NumpyBackend

class Noisy(NumpyBackend):
    def neg(self, x):
        warnings.warn("falling back to the CPU\\nand here is why")
        return super().neg(x)

    def abs(self, x):
        warnings.warn(f"recompiling for {x.data.shape}", RuntimeWarning)
        return super().abs(x)
"""


def test_a_worker_s_warnings_are_shown_once_each_and_only_a_few(project):
    (project.path / "noisy.py").write_text(BACKEND)
    record = run("noisy.py:Noisy", ops=["Abs", "Neg", "Exp"], signatures=15, jobs=1)
    warnings = {result.op: result.warnings for result in record.results}
    assert (warnings["Neg"], warnings["Exp"]) == (["UserWarning: falling back to the CPU"], [])
    assert len(set(warnings["Abs"])) == len(warnings["Abs"]) == 5
    assert "noisy.py:Noisy  UserWarning: falling back to the CPU  (Neg)" in caveats(record)["warning"]
