"""No red for a correct backend."""

import json
import subprocess
import sys

import pytest

NOT = "def not_(self, x): return np.asarray(~x)\n"
QUICK = ("--no-sweep", "--cases", "30", "--jobs", "1")
ONCE = """
    seen = set()
    def once(key):
        if key not in seen:
            seen.add(key)
            time.sleep(2.5)
"""


@pytest.mark.parametrize(
    "body",
    [
        "def not_(self, x):\n    once(x.ndim == 2)\n    return np.asarray(~x)",
        f"{NOT}def from_numpy(self, array):\n    once(0)\n    return array",
    ],
    ids=["compiles", "starts its device"],
)
def test_a_slow_first_call_is_no_hang(project, body):
    project.plain(body, head=ONCE)
    code, output = project.run("Not", "--timeout", "2", *QUICK)
    assert code == 0, output


@pytest.mark.slow
def test_a_kernel_that_is_always_too_slow_is_shown_by_a_case_that_is(project):
    project.plain(
        "def not_(self, x):\n    time.sleep(2 if x.size > 20 else 0.2 * (x.size > 10))\n    return np.asarray(~x)"
    )
    code, output = project.run("Not", "--timeout", "0.5", *QUICK)
    (failure,) = project.failures()
    assert (code, failure["id"], failure["reproduces"], "--timeout 0.5" in output) == (1, "Not/hang", True, True)
    project.plain(NOT)
    assert project.python(f"opconform-report/{failure['reproducer']}")[0] == 0


def test_memory_that_was_held_before_a_call_is_not_blamed_on_it(project):
    project.plain(
        "held = np.ones(1 << 26)\ndef not_(self, x):\n    time.sleep(0.2 * (x.ndim == 2))\n    return np.asarray(~x)"
    )
    script = """
        import types, psutil
        from opconform.conformance import run
        from opconform.conformance.running import process
        process._LEAST_BYTES, psutil.virtual_memory = 1 << 28, lambda: types.SimpleNamespace(total=0)
        print(run("mine.py:Mine", ops="Not", sweep=False, cases=0).results[0].status)
    """
    assert project.python(project.write("script.py", script)) == (0, "pass\n")


@pytest.mark.parametrize("name", ["mine.py:Mine", "mine:Mine"])
def test_a_backend_may_spawn_processes(project, name):
    head = "import multiprocessing\ndef kernel(x): return np.asarray(~x)\npools = []"
    pool = "pools[:] = pools or [multiprocessing.get_context('spawn').Pool(1)]"
    project.plain(f"def not_(self, x):\n    {pool}\n    return pools[0].apply(kernel, [x])", head=head)
    assert project.opconform("run", "--backend", name, "--op", "Not", *QUICK)[0] == 0


@pytest.mark.parametrize("jobs", ["0", "1"])
def test_a_backend_may_change_folder(project, jobs):
    project.plain(NOT, head="os.makedirs('kernels', exist_ok=True)\nos.chdir('kernels')")
    assert project.run("Not", *QUICK, "--jobs", jobs)[0] == 0
    assert project.results()["Not"]["status"] == "pass"


@pytest.mark.parametrize(("text", "code"), [("relationship error", 0), ("hipErrorUnknown", 1), ("HIP error: lost", 1)])
def test_only_a_device_s_own_words_make_a_rejection_a_fault(project, text, code):
    project.backend(f"""
        def merge_dim(self, x, out=None):
            if x.data.ndim < 2: raise RuntimeError({text!r})
            return super().merge_dim(x, out=out)
    """)
    assert project.run("MergeDim", "--no-sweep", "--cases", "0")[0] == code


@pytest.mark.parametrize(("op", "code"), [("Not", 0), ("Neg", 1)])
def test_a_closed_pipe_does_not_change_the_exit_status(project, op, code):
    arguments = ["-m", "opconform", "run", "--backend", project.plain(NOT), "--op", op, *QUICK]
    with project.start(*arguments, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", code)


def relax(project, backend="mine.py:Mine", op="AssignAddVariable", more="ulps = 2"):
    project.write(
        "pyproject.toml", f'[[tool.opconform.relax]]\nbackend = "{backend}"\nop = "{op}"\nreason = "x"\n{more}'
    )


def test_relax_applies_to_updates_of_state_and_of_tensors(project):
    project.write(
        "specs/halve.yaml",
        "{op: Halve, summary: s, dtypes: [float32], inputs: {x: {shape: extents(), update: x / 2}}}",
    )
    project.backend("""
        dtypes = ["float32"]
        def halve(self, x):
            x.data[...] = nudged(x.data / 2)
        def assign_add_variable(self, variable, value):
            super().assign_add_variable(variable, value)
            self.assign_variable(variable, Tensor(nudged(self.read_variable(variable).data)))
        global nudged
        def nudged(x):
            return np.where(np.isfinite(x) & (x != 0), np.nextafter(x, np.float32(0)), x)
    """)
    for op in ("Halve", "AssignAddVariable"):
        relax(project, op=op, more="ulps = 0")
        assert project.run(op, "--spec", "specs", "--no-sweep", "--cases", "0")[0] == 1
        relax(project, op=op)
        code, output = project.run(op, "--spec", "specs", "--cases", "200")
        assert code == 0, output


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ({"more": 'flushes_subnormals = ["float32"]'}, 0),
        ({"more": 'flushes-subnormals = ["float32"]'}, 0),
        ({"backend": "torch@cuda", "op": "Conv*"}, 0),
        ({"backend": "nunpy"}, 2),
        ({"backend": "gone.py:Mine"}, 2),
        ({"op": "Cnov*"}, 2),
    ],
)
def test_a_relax_table_must_match_something(project, table, code):
    project.plain(NOT)
    relax(project, **table)
    actual, output = project.opconform("run", "--backend", "numpy", "--op", "Not", *QUICK)
    assert (actual, "`relax` table" in output) == (code, bool(code)), output


def test_a_result_just_short_of_an_overflow_in_float64_is_within_its_bound(project):
    project.plain("""
        dtypes, validates = ["float16", "float64"], False
        def rms_normalization(self, x, scale, *, axis=-1, epsilon=1e-5, stash_type=1):
            if x.dtype != "float16" or stash_type != 1 or not x.size: raise NotImplementedError
            wide = x.astype("f4")
            mean = (wide * wide).mean(tuple(range(axis % x.ndim, x.ndim)), keepdims=True)
            return ((wide / np.sqrt(mean + np.float32(epsilon))).astype(x.dtype) * scale).astype(scale.dtype)
    """)
    tensors = {"X": ("float16", [4], [-3.17, 3.975, -1.987, 1.546]), "scale": ("float64", [], [sys.float_info.max])}
    case = {
        "calls": [{"op": "RMSNormalization", "inputs": ["X", "scale"], "attrs": {"epsilon": 2.0}, "outputs": ["Y"]}],
        "tensors": {name: dict(zip(("dtype", "shape", "data"), each, strict=True)) for name, each in tensors.items()},
    }
    entry = {"id": "RMSNormalization/values", "backend": "mine.py:Mine", "when": False, "reason": "x", "case": case}
    project.write("known.yaml", json.dumps({"known": [entry]}))
    assert "its case passes now" in project.run("RMSNormalization", "--baseline", "known.yaml", *QUICK)[1]
