"""Runs that span machines: shards, and a real Dask cluster on loopback."""

import os
import signal
import socket

import distributed
import pytest

SELECTION = ["--op", "regroup", "--op", "CountUp", "--op", "Abs", "--op", "Not", "--cases", "50"]
FAULTY = """
    def merge_dim(self, x, *, out=None):
        return os.abort() if x.data.ndim == 8 else super().merge_dim(x, out=out)
    def double(self, x):
        return Tensor(np.asarray(x.data * 2))
"""


def essence(project, folder):
    results = project.record(folder)["results"]
    return {(r["backend"], r["op"]): (r["status"], r["coverage"], [f["id"] for f in r["failures"]]) for r in results}


def test_merged_shards_equal_the_whole_run_and_a_missing_one_shows(project):
    run = ["run", "--backend", "numpy", "--backend", project.backend(""), *SELECTION, "--no-sweep"]
    assert project.opconform(*run, "--out", "whole")[0] == 0
    for index in "123":
        assert project.opconform(*run, "--shard", f"{index}/3", "--out", index)[0] == 0
    assert sorted(len(project.record(index)["results"]) for index in "123") == [3, 3, 4]
    assert project.opconform("report", "1", "2", "3", "--out", "merged")[0] == 0
    assert essence(project, "merged") == essence(project, "whole")
    assert project.opconform("compare", "whole", "merged")[0] == 0
    code, output = project.opconform("report", "1", "3", "--out", "merged")
    assert (code, "lacks the shard 2/3" in output, project.record("merged")["complete"]) == (2, True, False)
    assert project.opconform("compare", "whole", "1")[0] == 2
    assert project.opconform(*run, "--shard", "0/3")[0] == project.opconform(*run, "--shard", "two")[0] == 2


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Its workers start in another folder than the client's."""
    home = os.getcwd()
    os.chdir(tmp_path_factory.mktemp("elsewhere"))
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as local:
        os.chdir(home)
        yield local


@pytest.mark.slow
def test_a_cluster_gives_a_local_runs_results_and_survives_a_crashing_kernel(project, cluster):
    project.write("specs/double.yaml", "{op: Double, summary: x2, dtypes: int32, extends: unary, reference: 'f.py:f'}")
    project.write("specs/f.py", "def f(x): return x + x")
    run = ["run", "--backend", project.backend(FAULTY), "--spec", "specs", "--op", "Double", *SELECTION]
    run += ["--no-sweep", "--cases", "600"]
    workers = set(cluster.scheduler.workers)
    assert project.opconform(*run, "--out", "local")[0] == 1
    code, output = project.opconform(*run, "--out", "remote", "--scheduler", cluster.scheduler_address)
    assert code == 1, output
    assert essence(project, "remote") == essence(project, "local")
    assert project.results("remote")["Double"]["cases"] > 100
    assert project.python(f"remote/{project.failures('remote')[0]['reproducer']}")[0] == -signal.SIGABRT
    assert set(cluster.scheduler.workers) == workers


def test_a_backend_that_no_worker_can_serve_is_an_error(project, cluster):
    code, output = project.opconform("run", "--backend", "torch@nothing", "--scheduler", cluster.scheduler_address)
    assert (code, "no worker can serve it" in output) == (2, True), output


def test_a_worker_that_is_killed_midway_loses_nothing(project, cluster):
    name = project.backend(f"""
        def count_up(self, counter):
            if not os.path.exists({str(project.path / "killed")!r}):
                open({str(project.path / "killed")!r}, "w").close()
                os.kill(os.getppid(), 9)
            return super().count_up(counter)
    """)
    options = ("--no-sweep", "--scheduler", cluster.scheduler_address)
    code, output = project.opconform("run", "--backend", name, *SELECTION, *options)
    assert (code, (project.path / "killed").exists()) == (0, True), output
    assert [result["status"] for result in project.results().values()] == ["pass"] * 5


@pytest.mark.slow
def test_a_scheduler_that_does_not_answer_is_an_error(project):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        code, output = project.opconform("run", "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert (code, "does not answer" in output, "Traceback" in output) == (2, True, False)
