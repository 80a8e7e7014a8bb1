"""Each proof in a shipped baseline shows its fault or runs through, where that library is installed."""

import ast
import functools
import re
import signal
import subprocess
import sys
import traceback
from pathlib import Path

import pytest
from findings_faults import COUNTED, Fault, findings, kind_of, libraries, shipped

from opconform.backends import BackendUnavailableError, load
from opconform.conformance.triage.baseline import SHIPPED, Baseline, EntryFields, applies
from opconform.spec.catalogue import Catalogue

ENTRIES = [(name, *pair) for name in libraries() for pair in shipped(name)]
SLOW = {"torch.compile": pytest.mark.slow}
PROOFS = {
    (entry.proof, entry.raises): pytest.param(versions, entry, id=f"{name}-{entry.id}", marks=SLOW.get(name, ()))
    for name, versions, entry in ENTRIES
    if entry.proof
}
RAN_THROUGH = "the proof ran through: the fault does not show with this build and processor"


@functools.cache
def installed(name):
    try:
        return load(name).versions()
    except BackendUnavailableError:
        return None


@pytest.mark.parametrize("library", libraries())
def test_every_entry_names_a_clause_and_has_a_condition_that_compiles(library):
    for path in (SHIPPED / library).glob("*.yaml"):
        assert Baseline(path, Catalogue()).unfounded() == []
    unproved = [entry.id for name, _, entry in ENTRIES if name == library and not entry.proof]
    assert [id_ for id_ in unproved if not id_.endswith("/unsupported")] == []


def test_entries_that_share_a_proof_agree_on_its_ending():
    assert len({proof for proof, _ in PROOFS}) == len(PROOFS)


def made(id_, when=True, **fields):
    return EntryFields(id=id_, backend="mine", reason="", when=when, **fields)


@pytest.mark.parametrize(
    ("entries", "kind"),
    [
        ([made("Add/values")], "wrong"),
        ([made("graph/values")], "wrong"),
        ([made("Add/shape"), made("Add/accepts-valid")], "wrong"),
        ([made("Add/shape", raises="ValueError"), made("Add/accepts-valid", raises="ValueError")], "refused"),
        ([made("Add/values", raises="SIGSEGV"), made("Add/crash", raises="SIGSEGV")], "crash"),
        ([made("Add/crash", raises="SIGSEGV"), made("Add/broadcastable", raises="SIGSEGV")], "unchecked"),
        ([made("Split/divisible")], "unchecked"),
        ([made("Add/unsupported")], "missing"),
        ([made("Relu/values", symptoms=["lost nan"])], "ours"),
        ([made("Sqrt/values", symptoms=["lost nan"])], "wrong"),
        ([made("Exp/values", error={"relative": 1e-5})], "accuracy"),
        ([made("Exp/values", error={"relative": 1e-5}, symptoms=["nan"])], "wrong"),
        ([made("Transpose/values", error={"relative": 1e-5})], "wrong"),
        ([made("Add/values"), made("Sub/values", kind="flushing")], "flushing"),
    ],
)
def test_a_fault_s_kind_follows_from_its_entries(entries, kind):
    assert kind_of(entries) == kind


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([made("graph/values"), made("Add/values", '"B" in constants')], True),
        ([made("graph/values"), made("Add/values")], False),
        ([made("Add/values", '"B" not in constants')], False),
        ([made("Add/values", "not constants")], False),
    ],
)
def test_a_fault_needs_a_graph_only_if_each_entry_does(entries, expected):
    assert Fault(entries, "wrong").needs_a_graph == expected


def test_the_entries_of_a_fault_state_one_kind_at_most():
    faults = [fault.entries for library in findings() for fault in library.faults]
    assert [each[0].id for each in faults if len({entry.kind for entry in each} - {None}) > 1] == []


def test_each_counted_fault_has_a_standalone_proof_and_the_readme_claims_no_more():
    counted = [fault.entries[0] for library in findings() for fault in library.faults if fault.kind in COUNTED]
    assert [entry.id for entry in counted if "import " not in entry.proof or "opconform" in entry.proof] == []
    readme = (Path(__file__).parents[1] / "README.md").read_text()
    assert int(re.search(r"over (\d+) wrong results and crashes", readme)[1]) < len(counted)


def check(proof, raises=""):
    """Return if the proof shows its fault, skip if the fault does not show here, and fail if the proof is broken."""
    if raises == "hang" or raises in signal.Signals.__members__:
        return check_in_a_process(proof, raises)
    try:
        exec(compile(proof, "<proof>", "exec"), {})
    except Exception as error:
        line = own_assertion(error)
        if line and line < ast.parse(proof).body[-1].lineno:
            pytest.skip(f"the precondition on line {line} does not hold: {error}")
        if not line and type(error).__name__ != raises:
            pytest.fail(f"the proof ends with {error!r}, not with {raises or 'its own assertion'}")
    else:
        pytest.skip(RAN_THROUGH)


def own_assertion(error):
    """The proof's line, if the error is from an assertion or a call of np.testing there."""
    helpers = ("numpy.testing", "unittest")
    frames = traceback.walk_tb(error.__traceback__)
    *_, (frame, line) = (each for each in frames if not each[0].f_globals.get("__name__", "").startswith(helpers))
    return line if isinstance(error, AssertionError) and frame.f_code.co_filename == "<proof>" else None


def check_in_a_process(proof, raises, seconds=60):
    try:
        done = subprocess.run([sys.executable, "-c", proof], capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        ending = "hang"
    else:
        if done.returncode == 0:
            pytest.skip(RAN_THROUGH)
        if done.returncode > 0:
            pytest.fail(f"the proof does not end with {raises}:\n{done.stderr}")
        ending = signal.Signals(-done.returncode).name
    if ending != raises:
        pytest.skip(f"the fault shows as {ending} here, not as {raises}")


@pytest.mark.parametrize(("versions", "entry"), PROOFS.values())
def test_the_proof_shows_the_fault(versions, entry):
    backend = entry.backend
    if not applies(versions, installed(backend) or {}):
        pytest.skip(f"needs {backend} with {versions}")
    check(entry.proof, entry.raises)


def outcome(checker, *arguments):
    try:
        checker(*arguments)
    except pytest.skip.Exception:
        return "skipped"
    except pytest.fail.Exception:
        return "failed"
    return "shown"


LIBRARY_ASSERTS = "exec('assert False', {'__name__': 'library'})"
KILLED = "import os, signal; os.kill(os.getpid(), signal.SIGKILL)"


@pytest.mark.parametrize(
    ("proof", "raises", "expected"),
    [
        ("assert 1 == 2", "", "shown"),
        ("import numpy as np\nnp.testing.assert_allclose(1, 2)", "", "shown"),
        ("import numpy as np\nwith np.testing.assert_raises(Exception):\n    pass", "", "shown"),
        ("assert 1 / 0", "ZeroDivisionError", "shown"),
        (LIBRARY_ASSERTS, "AssertionError", "shown"),
        (KILLED, "SIGKILL", "shown"),
        ("assert 1 == 1", "", "skipped"),
        ("pass", "ValueError", "skipped"),
        ("pass", "SIGSEGV", "skipped"),
        ("pass", "hang", "skipped"),
        (KILLED, "SIGSEGV", "skipped"),
        ("assert False, 'needs another processor'\nassert 1 == 2", "", "skipped"),
        ("assert False, 'needs another processor'\n" + LIBRARY_ASSERTS, "AssertionError", "skipped"),
        ("import math\nassert math.sqirt(4) == 3", "", "failed"),
        ("import math\nassert math.sqirt(-1)", "ValueError", "failed"),
        ("import math\nmath.sqirt(4)", "SIGFPE", "failed"),
        ("import math\nmath.sqirt(4)", "hang", "failed"),
        ("assert 1 / 0", "", "failed"),
        ("assert 1 / 0", "Exception", "failed"),
        ("assert (", "", "failed"),
        (LIBRARY_ASSERTS, "", "failed"),
    ],
)
def test_a_proof_counts_only_by_its_own_assertion_or_its_stated_ending(proof, raises, expected):
    assert outcome(check, proof, raises) == expected


def test_a_proof_that_never_ends_shows_a_hang():
    assert outcome(check_in_a_process, "while True: pass", "hang", 0.1) == "shown"
