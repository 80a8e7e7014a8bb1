"""Nothing is lost, a record runs no code, and a reproducer reproduces."""

import json
import shutil
import signal
from pathlib import Path

import psutil
import pytest
from waiting import eventually

RELEASED = Path(__file__).parents[1] / "released" / "0.2.0"
QUICK = ("--no-sweep", "--cases", "10")
RIGHT, WRONG = (f"def not_(self, x): return np.asarray({result})" for result in ("~x", "x.copy()"))


def test_a_record_outlives_a_run_that_cannot_start_and_a_later_one(project):
    project.plain(WRONG)
    project.run("Not", *QUICK)
    folder = project.path / "opconform-report"
    first, script = (folder / "run.json").read_bytes(), folder / project.failures()[0]["reproducer"]
    copy = shutil.copy(script, script.with_name("my_copy.py"))
    assert project.opconform("run", "--backend", "mine.py:Mien")[0] == 2
    assert ((folder / "run.json").read_bytes(), script.exists()) == (first, True)
    project.plain(RIGHT)
    assert project.run("Not", *QUICK)[0] == 0
    assert [path.read_bytes() for path in (folder / "earlier").iterdir()] == [first]
    assert (script.exists(), copy.exists()) == (False, True)


def test_a_second_run_at_the_same_time_is_refused(project):
    project.plain("def not_(self, x):\n    open('started', 'w').close()\n    time.sleep(99)")
    with project.start("-m", "opconform", "run", "--backend", "mine.py:Mine", "--op", "Not") as first:
        eventually((project.path / "started").exists)
        code, output = project.opconform("run", "--backend", "numpy", "--op", "Not")
        first.kill()
    assert (code, "another run" in output, project.record()["backends"][0]["name"]) == (2, True, "mine.py:Mine")
    assert project.opconform("run", "--backend", "numpy", "--op", "Not", *QUICK)[0] == 0


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("run.json", ["run", "--backend", "numpy", "--op", "Not"]),
        ("summary.md", ["run", "--backend", "numpy", "--op", "Not"]),
        ("run.json", ["report", RELEASED / "failed.json"]),
        ("compare.md", ["compare", RELEASED / "failed.json", RELEASED / "known.json"]),
        ("manifest.json", ["export", "--op", "Not"]),
    ],
)
def test_a_file_that_is_not_ours_is_not_replaced(project, name, command):
    path = project.write(f"mine/{name}", '{"lr": 0.1}')
    code, output = project.opconform(*command, "--out", "mine")
    assert (code, name in output, path.read_text()) == (2, True, '{"lr": 0.1}')


@pytest.mark.parametrize("name", ["evil.py:B", "evil:B", "onnx@evil", "array_api@evil"])
def test_replay_loads_nothing_that_only_the_record_names(project, name):
    project.write("evil.py", "open('loaded', 'w').close()")
    project.write("theirs.json", (RELEASED / "failed.json").read_text().replace("./faulty.py:Faulty", name))
    code, output = project.opconform("replay", "theirs.json")
    assert (code, "--backend" in output, (project.path / "loaded").exists()) == (2, True, False)


def test_a_record_s_text_does_not_reach_a_reproducer(project):
    shutil.copy(RELEASED / "faulty.py", project.path)
    law = json.dumps('x"""; open("loaded", "w"); """/../..')
    project.write(
        "theirs.json", (RELEASED / "failed.json").read_text().replace('"law":"merge-undoes-it"', f'"law":{law}')
    )
    assert project.opconform("replay", "theirs.json", "--backend", "faulty.py:Faulty", "--op", "PrependDim")[0] == 1
    assert not any(
        "loaded" in f"{path} {path.read_text()}".replace("is loaded", "") for path in project.path.rglob("*/*.py")
    )


def test_no_worker_or_child_of_one_outlives_a_sigkill(project):
    project.plain("""
        def not_(self, x):
            import ctypes, subprocess
            child = subprocess.Popen(["sleep", "555"])
            open("pids.tmp", "w").write(f"{os.getpid()} {child.pid}")
            os.rename("pids.tmp", "pids")
            ctypes.PyDLL(None).sleep(555)
    """)
    with project.start("-m", "opconform", "run", "--backend", "mine.py:Mine", "--op", "Not") as process:
        eventually((project.path / "pids").exists)
        family = [psutil.Process(int(pid)) for pid in (project.path / "pids").read_text().split()]
        process.send_signal(signal.SIGKILL)
    eventually(lambda: not any(each.is_running() and each.status() != "zombie" for each in family))


def test_what_a_worker_prints_fills_no_file(project):
    project.plain("""
        def not_(self, x):
            os.write(1, bytes(1 << 20))
            assert os.fstat(1).st_size < 1 << 20
            return np.asarray(~x)
    """)
    assert project.run("Not", *QUICK)[0] == 0


@pytest.mark.slow
def test_the_reproducer_of_a_spoilt_heap_crashes(project):
    project.plain(
        """
        def not_(self, x):
            block = libc.malloc(x.size + 2000)
            ctypes.memset(block, 0x41, x.size + 2000 + 64 * (x.size > 8))
            blocks.append(block)
            if len(blocks) > 20:
                while blocks: libc.free(blocks.pop())
            return np.asarray(~x)
        """,
        head="""
        import ctypes
        libc, blocks = ctypes.CDLL(None), []
        libc.malloc.restype, libc.free.argtypes = ctypes.c_void_p, [ctypes.c_void_p]
        """,
    )
    assert project.run("Not", "--no-sweep", "--cases", "200", "--timeout", "3")[0] == 1
    for failure in project.failures():
        code, output = project.python(f"opconform-report/{failure['reproducer']}")
        assert "The fault is gone" not in output
        assert code != 0 or failure["reproduces"] is False


def test_a_reproducer_that_does_not_fail_says_so(project):
    project.plain("def not_(self, x): return np.asarray(~x ^ ('opconform' in __import__('sys').modules))")
    _, output = project.run("Not", *QUICK)
    (failure,) = project.failures()
    assert (failure["reproduces"], "its script did not fail" in output) == (False, True)
    assert "may still be there" in project.python(f"opconform-report/{failure['reproducer']}")[1]
