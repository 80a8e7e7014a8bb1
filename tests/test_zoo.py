"""A quick part of the zoo: every check catches a fault, and says so with a small case and a true reproducer."""

import math
import subprocess
import sys
from pathlib import Path

import pytest

from opconform.backends.names import import_attribute
from opconform.conformance import run
from opconform.spec.catalogue import Catalogue
from opconform.spec.model import CHECKS

ZOO = Path(__file__).parents[1] / "benchmarks" / "zoo"
SPECIMENS = {specimen.name: specimen for specimen in import_attribute(str(ZOO / "registry.py"), "collect")()}

FAULT_BY_CHECK = {
    "missing": "MergeDimIsMissing",
    "round-trip": "FromNumpyNarrowsInt64",
    "signature": "CreateCounterMisnamesItsAttribute",
    "unsupported": "MergeDimDeclinesBool",
    "crash": "PrependDimAbortsOnANegativeSize",
    "hang": "ResourceCountUpToKeepsItsLockAfterAnError",
    "accepts-valid": "MergeDimInfersItsExtent",
    "returns": "RetrieveCountReturnsAPythonInt",
    "shape": "ReadVariableScalarBecomesAVector",
    "dtype": "DepthConcatEmptyIsFloat32",
    "values": "MergeDimIgnoresOffset",
    "inputs-unchanged": "ExtendTensorSortsItsIndices",
    "unchanged-after-error": "ResetCounterStoresBeforeChecking",
    "guard-zone": "CountUpToStoresEightBytes",
    "aliasing": "PrependDimOfOneIsAView",
    "earlier-results": "DepthConcatReusesItsHostCounts",
    "in-place": "PrependDimInPlaceReturnsANewHandle",
    "in-place-required": "ExtendTensorTakesAnyTarget",
    "no-copy": "MergeDimInPlaceCopiesHighRanks",
    "amortised": "ExtendTensorFitsExactly",
    "state": "CountDownStopsAtZero",
    "linearizable": "CountUpLosesUpdates",
    "divisible": "PrependDimUncheckedWhenEmpty",
    "merge-undoes-it": "PrependDimMislabelsItsResultAsDense",
}
"""Each built-in check, a clause and a law."""
QUICK = ("missing", "round-trip", "values", "guard-zone", "aliasing", "in-place", "state", "linearizable", "divisible")


def exit_status(script):
    return subprocess.run([sys.executable, script], capture_output=True, check=False).returncode


def test_every_built_in_check_has_a_fault():
    assert CHECKS.keys() <= FAULT_BY_CHECK.keys()


def test_tags_name_real_operators_and_checks():
    catalogue = Catalogue()
    for specimen in SPECIMENS.values():
        spec = catalogue.at(getattr(import_attribute(str(specimen.file), specimen.name), "opset", None)).select(
            specimen.ops
        )[0]
        assert set(specimen.checks) <= set(spec.checks), specimen.name


@pytest.mark.parametrize(
    "check", [check if check in QUICK else pytest.param(check, marks=pytest.mark.slow) for check in FAULT_BY_CHECK]
)
def test_fault_is_caught_shrunk_and_reproduced(check, tmp_path):
    specimen = SPECIMENS[FAULT_BY_CHECK[check]]
    backend, out = tmp_path / "backend.py", tmp_path / "report"
    backend.write_text(
        f"import sys\nsys.path.append({str(ZOO)!r})\nfrom {specimen.file.stem} import {specimen.name} as Backend\n"
    )
    jobs = int(check in ("crash", "hang"))
    record = run(f"{backend}:Backend", ops=specimen.ops, cases=0, jobs=jobs, timeout=1, strict=True, out=out)

    (result,) = record.results
    failure = {failure.id: failure for failure in result.failures}[f"{result.op}/{check}"]
    assert result.status == "fail"
    if check == "missing":
        return
    assert failure.repeats
    assert len(failure.case.calls) <= (100 if check == "amortised" else 6)
    assert all(math.prod(tensor.shape) <= 64 for tensor in failure.case.tensors.values())
    assert exit_status(out / failure.reproducer) != 0
    backend.write_text("from opconform.backends.numpy_backend import NumpyBackend as Backend\n")
    assert exit_status(out / failure.reproducer) == 0


@pytest.mark.parametrize(
    ("name", "op"),
    [
        ("Immutable", "PrependDim"),
        ("OnlyFloat32", "DepthSplit"),
        ("OwnErrors", "ResourceCountUpTo"),
        ("DeferredErrors", "CountUpTo"),
        ("Prints", "CountUp"),
        ("GrowsByAQuarter", "ExtendTensor"),
        ("PooledAllocator", "MergeDim"),
    ],
)
@pytest.mark.slow
def test_unusual_backend_passes(name, op):
    (result,) = run(SPECIMENS[name].backend, ops=[op], cases=0, jobs=int(name == "Prints")).results
    assert (result.status, result.failures) == ("pass", [])
