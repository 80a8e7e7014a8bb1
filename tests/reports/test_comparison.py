import pytest
from click.testing import CliRunner
from report_records import HOSTILE, failure, hostile_run, missing, night, result, run

from opconform.conformance.interfaces.cli.compare import compare
from opconform.reports.comparison import ChangeKind, compare_runs
from opconform.reports.escaping import printable
from opconform.reports.matrix import RunSource
from opconform.reports.record import BackendInfo
from opconform.reports.store import write_run

HALF = failure(calls=["add(float16)"], condition="x.dtype == 'float16'")
BYTE = failure(calls=["add(int8)"], condition="x.dtype == 'int8'")
KNOWN_HALF = failure(calls=["add(float16[9])"], known="accepted")


def failing(*failures):
    return result(status="fail" if any(not found.known for found in failures) else "known", failures=[*failures])


def compared(old, new, **options):
    return compare_runs(RunSource(old), RunSource(new), **options)


CHANGES = {
    "same": (failing(HALF), failing(HALF), []),
    "reworded": (failing(failure(message="at 0x1")), failing(failure(message="at 0x2")), []),
    "breaks": (result(), failing(HALF), [ChangeKind.NEW_FAILURE]),
    "fails without detail": (result(), result(status="fail", failures=[]), [ChangeKind.NEW_FAILURE]),
    "second clause": (failing(HALF), failing(HALF, failure("Add/shape")), [ChangeKind.NEW_FAILURE]),
    "second fault in a clause": (failing(HALF), failing(BYTE, HALF), [ChangeKind.NEW_FAILURE]),
    "another fault in a clause": (failing(HALF), failing(BYTE), [ChangeKind.NEW_FAILURE, ChangeKind.FIX]),
    "fault beside a known one": (failing(KNOWN_HALF), failing(KNOWN_HALF, BYTE), [ChangeKind.NEW_FAILURE]),
    "fault beside a newly known one": (failing(HALF), failing(KNOWN_HALF, BYTE), [ChangeKind.NEW_FAILURE]),
    "no longer known": (failing(KNOWN_HALF), failing(failure(calls=KNOWN_HALF.calls)), [ChangeKind.NEW_FAILURE]),
    "now known": (failing(HALF), failing(KNOWN_HALF), []),
    "new and known": (result(), failing(KNOWN_HALF), [ChangeKind.KNOWN]),
    "fixed": (failing(HALF), result(), [ChangeKind.FIX]),
    "check dropped": (failing(HALF), result(not_run={"value": "no view"}), [ChangeKind.STANDING, ChangeKind.UNCHECKED]),
    "relaxed": (result(), result(relaxed=["bounds doubled"]), [ChangeKind.UNCHECKED]),
    "removed": (result(), missing("Add"), [ChangeKind.LOST]),
    "removed, not fixed": (failing(HALF), missing("Add"), [ChangeKind.LOST]),
    "vanished": (result(), None, [ChangeKind.LOST]),
    "never there": (missing("Add"), None, []),
    "no longer strict": (result(status="fail", cases=0), missing("Add"), []),
    "declines more": (result(unsupported=1), result(cases=95, unsupported=6), [ChangeKind.LOST]),
    "declines fewer": (result(cases=95, unsupported=5), result(), [ChangeKind.GAINED]),
    "searched further": (result(unsupported=5), result(cases=200, unsupported=10), []),
    "added": (missing("Add"), result(), [ChangeKind.GAINED]),
    "added and broken": (None, failing(HALF), [ChangeKind.NEW_FAILURE, ChangeKind.GAINED]),
    "drifts": (result(worst_error=0.2), result(worst_error=0.9), [ChangeKind.DRIFT]),
    "jitters": (result(worst_error=0.2), result(worst_error=0.21), []),
}


@pytest.mark.parametrize(("old", "new", "kinds"), CHANGES.values(), ids=CHANGES)
def test_each_change_has_its_kind(old, new, kinds):
    comparison = compared(*(run(result("Other"), *filter(None, [side])) for side in (old, new)))
    assert [kind for kind, changes in comparison.changes.items() for _ in changes] == kinds
    assert comparison.exit_code == (ChangeKind.NEW_FAILURE in kinds or ChangeKind.LOST in kinds)


def test_the_second_fault_is_the_one_named():
    [text] = compared(run(failing(HALF)), run(failing(BYTE, HALF))).changes[ChangeKind.NEW_FAILURE]
    assert "int8" in text


@pytest.mark.parametrize(
    ("change", "note"),
    [
        ({"seed": 1}, "seeds differ"),
        ({"specs": {"Add": "b"}}, "specs differ (Add)"),
        ({"versions": {"opconform": "9"}}, "opconform"),
    ],
)
def test_other_cases_are_noted_and_do_not_make_a_regression(change, note):
    old = run(failing(HALF), specs={"Add": "a"})
    new = run(result(status="fail", failures=[BYTE], unsupported=5), **{"specs": old.specs} | change)
    comparison = compared(old, new)
    assert comparison.exit_code == 0
    assert note in comparison.notes[0]


def test_a_backend_that_stops_loading_is_one_loss():
    new = run(backends=[BackendInfo(name="mine", unavailable="no GPU")])
    changes = compared(run(result(), result("Mul")), new).changes
    assert changes == {ChangeKind.LOST: ["mine  2 operators  unavailable: no GPU"]}


def test_a_change_of_device_is_noted():
    assert compared(night(1, result()), night(2, result(), device="H100")).notes == ["mine: device cpu -> H100"]


@pytest.fixture
def invoke(tmp_path):
    def call(old, new, *options):
        write_run(old, tmp_path / "old")
        write_run(new, tmp_path / "new")
        return CliRunner().invoke(compare, [str(tmp_path / "old/run.json"), str(tmp_path / "new"), *options])

    return call


@pytest.mark.parametrize(
    ("new", "code", "shown"),
    [
        (run(result()), 0, "NO REGRESSION"),
        (run(failing(HALF)), 1, "FAIL mine  Add/value"),
        (run(result(), complete=False), 2, "incomplete"),
        (run(result(), format=2), 2, "newer format"),
        (run(result(backend="other")), 2, "in common"),
        (run(result("Mul")), 2, "in common"),
    ],
)
def test_exit_codes(invoke, new, code, shown):
    outcome = invoke(run(result()), new)
    assert outcome.exit_code == code
    assert shown in outcome.output


def test_two_devices_of_one_record(invoke):
    gpu = BackendInfo(name="gpu", device="H100")
    record = run(result(), result(status="fail", backend="gpu"), backends=[gpu])
    outcome = invoke(record, record, "--old-backend", "mine", "--new-backend", "H100")
    assert outcome.exit_code == 1
    assert "FAIL mine -> gpu  Add/value" in outcome.output
    assert invoke(record, record, "--old-backend", "absent").exit_code == 2


def test_hostile_text_stays_text(invoke, tmp_path):
    old = run(result(HOSTILE, backend=HOSTILE), result("Gone", backend=HOSTILE))
    outcome = invoke(old, hostile_run(), "--out", str(tmp_path))
    page, markdown = ((tmp_path / name).read_text("utf-8") for name in ("compare.html", "compare.md"))
    assert "<img" not in page
    assert f"FAIL {printable(HOSTILE)}" in outcome.output
    assert f"FAIL {printable(HOSTILE)}" in markdown
    assert (page + markdown + outcome.output).replace("\n", "").isprintable()
