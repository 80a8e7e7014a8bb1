import pytest
from click.testing import CliRunner
from report_records import night, result, run

from opconform.conformance.interfaces.cli.report import report
from opconform.reports.matrix import Matrix, RunSource
from opconform.reports.record import BackendInfo, StaleEntry
from opconform.reports.store import write_run
from opconform.reports.verdict import exit_code


def merge(*runs):
    return Matrix([RunSource(record) for record in runs])


def test_one_name_on_two_devices_is_two_columns():
    matrix = merge(night(1, result(), device="H100"), night(1, result(status="fail"), device="A100"))
    statuses = {found.backend: found.status for found in matrix.run.results}
    assert statuses == {"mine (H100)": "pass", "mine (A100)": "fail"}


def test_the_latest_run_wins_each_cell_whatever_the_order_given():
    matrix = merge(night(2, result()), night(1, result(status="fail"), result("Mul")))
    assert {found.op: found.status for found in matrix.run.results} == {"Add": "pass", "Mul": "pass"}
    assert [states for _, states in matrix.columns[0].trend] == [{"fail": 1, "pass": 1}, {"pass": 2}]


def test_dates_are_compared_across_time_zones():
    earlier = run(result(status="fail"), started="2026-03-01T09:00:00+09:00")
    assert exit_code(merge(run(result(), started="2026-03-01T01:00:00"), earlier).run) == 0


def test_a_cell_has_failed_since_the_start_of_its_streak():
    statuses = ["fail", "pass", "fail", "fail"]
    matrix = merge(*(night(day, result(status=status)) for day, status in enumerate(statuses, 1)))
    assert matrix.columns[0].cells["Add"].failing_since == "2026-03-03 02:00"


def test_a_machine_without_the_backend_does_not_hide_its_results():
    gone = [BackendInfo(name="mine", unavailable="no GPU")]
    later = run(result(status="unavailable"), backends=gone, started="2026-04-01")
    merged = merge(night(1, result(status="fail"), device="H100"), later).run
    assert exit_code(merged) == 1
    assert merged.backends[-1].unavailable == "no GPU"


def test_a_stale_entry_lasts_until_its_operator_runs_again():
    stale = night(1, result(), result("Mul"), stale=[StaleEntry(id="Add/value", message="passes")])
    assert merge(stale, night(2, result("Mul"))).run.stale
    assert not merge(stale, night(2, result())).run.stale


@pytest.fixture
def invoke(tmp_path):
    def call(*runs, out="out"):
        for index, record in enumerate(runs):
            write_run(record, tmp_path / str(index))
        folders = [str(tmp_path / str(index)) for index in range(len(runs))]
        return CliRunner().invoke(report, [*folders, "--out", str(tmp_path / out)])

    return call


def test_the_command_writes_the_reports(invoke, tmp_path):
    outcome = invoke(night(1, result()), night(2, result(status="fail")))
    assert outcome.exit_code == 0
    assert "since     2026-03-02" in outcome.output
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        "run.json",
        "report.html",
        "junit.xml",
        "summary.md",
    }


def test_an_incomplete_run_is_marked_and_exits_2(invoke, tmp_path):
    assert invoke(night(1, result(), complete=False), night(2, result())).exit_code == 2
    for name in ("report.html", "junit.xml", "summary.md"):
        assert "INCOMPLETE" in (tmp_path / "out" / name).read_text("utf-8")
    assert '"complete":false' in (tmp_path / "out/run.json").read_text("utf-8")


def test_bad_input_or_output_exits_2(invoke):
    for outcome, cause in [
        (invoke(run(format=2)), "newer"),
        (invoke(run(), out="0/run.json"), "cannot write"),
    ]:
        assert outcome.exit_code == 2
        assert cause in outcome.output
