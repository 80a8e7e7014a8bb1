"""Each fault in a shipped baseline is confirmed by its proof, where that library is installed."""

import functools
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from opconform.backends import BackendUnavailableError, load
from opconform.conformance.baseline import Baseline, applies
from opconform.spec.catalogue import Catalogue

GENERATE = runpy.run_path(str(Path(__file__).parent.parent / "docs/generate.py"))
ENTRIES = [(name, *pair) for name in GENERATE["libraries"]() for pair in GENERATE["shipped"](name)]
PROOFS = {
    entry.proof: pytest.param(name, versions, entry, id=f"{name}-{entry.id}")
    for name, versions, entry in ENTRIES
    if entry.proof
}


@functools.cache
def installed(name):
    try:
        return load(name).versions()
    except BackendUnavailableError:
        return None


@pytest.mark.parametrize("library", GENERATE["libraries"]())
def test_every_entry_names_a_clause_and_has_a_condition_that_compiles(library):
    for path in (GENERATE["SHIPPED"] / library).glob("*.yaml"):
        assert Baseline(path, Catalogue()).unfounded() == []
    unproved = [entry.id for name, _, entry in ENTRIES if name == library and not entry.proof]
    assert [id_ for id_ in unproved if not id_.endswith("/unsupported")] == []


@pytest.mark.parametrize(("library", "versions", "entry"), PROOFS.values())
def test_the_proof_shows_the_fault(library, versions, entry):
    backend = entry.backend.rstrip("*")
    if not applies(versions, installed(backend) or {}):
        pytest.skip(f"needs {backend} with {versions}")
    if entry.id.endswith(("/crash", "/hang")):
        done = subprocess.run([sys.executable, "-c", entry.proof], capture_output=True, check=False)
        assert done.returncode != 0
        assert not any(mistake in done.stderr for mistake in (b"NameError", b"SyntaxError", b"ImportError"))
        return
    try:
        exec(entry.proof, {})
    except Exception as error:
        if "cannot show the fault" in str(error):
            pytest.skip(str(error))
        assert not isinstance(error, NameError | SyntaxError | ImportError)  # noqa: PT017
    else:
        pytest.fail("the proof raised nothing")
