"""A backend that crashes, hangs or prints, and a run that is cut short."""

import json
import signal
import types

import psutil
import pytest
from waiting import eventually

from opconform.conformance import run
from opconform.conformance.running import process

OPS = ["--op", "regroup", "--op", "CountUp"]
HANGS = """
    def prepend_dim(self, x, *, dim_size=0, out=None):
        open("hanging", "w").close()
        while True:
            pass
"""


def faulty(statement):
    return f"""
        def prepend_dim(self, x, *, dim_size=0, out=None):
            if x.data.dtype == "int8" and x.data.size == 0:
                {statement}
            return super().prepend_dim(x, dim_size=dim_size, out=out)
    """


@pytest.mark.parametrize(
    ("statement", "check", "got"),
    [
        ("os.abort()", "crash", "signal 6"),
        pytest.param("__import__('ctypes').string_at(0)", "crash", "signal 11", marks=pytest.mark.slow),
        pytest.param("os._exit(0)", "crash", "exit status 0", marks=pytest.mark.slow),
        pytest.param("raise SystemExit(0)", "crash", "SystemExit", marks=pytest.mark.slow),
        ("raise RuntimeError('CUDA error: an illegal memory access was encountered')", "crash", "CUDA error"),
        ("time.sleep(1000)", "hang", "no answer"),
    ],
)
def test_a_fatal_call_is_reported_and_the_run_goes_on(project, statement, check, got):
    options = ("--timeout", "2") if check == "hang" else ("--no-sweep", "--cases", "600")
    code, output = project.opconform("run", "--backend", project.backend(faulty(statement)), *OPS, *options)
    results = project.results()
    assert code == 1, output
    assert [result["status"] for result in results.values()] == ["pass", "pass", "fail"]
    (failure,) = results["PrependDim"]["failures"]
    assert (failure["id"], got in failure["got"]) == (f"PrependDim/{check}", True)
    (tensor,) = failure["case"]["tensors"].values()
    assert (tensor["dtype"], 0 in tensor["shape"]) == ("int8", True)
    assert results["PrependDim"]["cases"] > 200


@pytest.mark.slow
def test_an_operator_that_always_hangs_is_given_up_and_spares_those_it_helps(project):
    code, _ = project.opconform("run", "--backend", project.backend(HANGS), *OPS, "--timeout", "1", "--no-sweep")
    results = project.results()
    assert (code, results["MergeDim"]["status"]) == (1, "pass")
    assert results["MergeDim"]["not_run"]["prepend-undoes-it"] == "its helper PrependDim hangs"
    assert [failure["id"] for failure in project.failures()] == ["PrependDim/hang"]
    assert "ended early" in results["PrependDim"]["reason"]
    assert project.python(f"opconform-report/{project.failures()[0]['reproducer']}")[0] == 1


@pytest.mark.slow
def test_a_call_that_eats_memory_is_stopped(project, monkeypatch):
    monkeypatch.setattr(process, "_LEAST_BYTES", 1 << 30)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: types.SimpleNamespace(total=0))
    name = project.backend("def count_up(self, counter):\n    kept = np.ones(3 << 26)\n    time.sleep(99)")
    (result,) = run(name, ops="CountUp", sweep=False, cases=1).results
    assert [(failure.id, "1 GiB" in failure.got) for failure in result.failures] == [("CountUp/crash", True)]


def test_a_backend_that_prints_and_reads_corrupts_nothing(project):
    name = project.backend("""
        print("loading")
        def merge_dim(self, x, *, out=None):
            os.write(1, b"\\x80\\x04 noise"), os.write(2, b"more"), os.read(0, 10)
            return super().merge_dim(x, out=out)
    """)
    code, output = project.opconform("run", "--backend", name, "--op", "MergeDim")
    assert (code, "noise" in output) == (0, False)


def test_jobs_0_runs_in_the_same_process(project):
    name = project.backend("open('pid', 'w').write(str(os.getpid()))")
    process = project.start("-m", "opconform", "run", "--backend", name, "--op", "CountUp", "--jobs", "0")
    process.communicate()
    assert (process.returncode, int((project.path / "pid").read_text())) == (0, process.pid)


@pytest.mark.parametrize("signal_", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_run_that_is_cut_short_keeps_its_results_and_leaves_no_process(project, signal_):
    arguments = ["run", "--backend", project.backend(HANGS), "--op", "CountUp", "--op", "PrependDim", "--timeout", "99"]
    process = project.start(
        "-m", "opconform", *arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    eventually(lambda: (project.path / "hanging").exists() and project.record()["results"])
    workers = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(signal_)
    process.communicate()
    assert process.returncode == (-signal.SIGKILL if signal_ == signal.SIGKILL else 2)
    assert workers
    eventually(lambda: not any(child.is_running() and child.status() != "zombie" for child in workers))
    record = project.record()
    assert (record["complete"], [result["op"] for result in record["results"]]) == (False, ["CountUp"])
    assert project.opconform("compare", "opconform-report", "opconform-report")[0] == 2


def test_the_record_holds_nothing_of_the_environment(project, monkeypatch):
    monkeypatch.setenv("SECRET_TOKEN", "hunter2")
    project.write("opconform-report/notes.txt", "mine")
    assert project.opconform("run", "--backend", "numpy", "--op", "CountUp")[0] == 0
    text = json.dumps(project.record())
    assert "hunter2" not in text
    assert str(project.path) not in text
    assert (project.path / "opconform-report/notes.txt").read_text() == "mine"
