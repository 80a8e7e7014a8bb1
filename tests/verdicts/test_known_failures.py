"""A known failure covers its fault and no more."""

import pytest
from ruamel.yaml import YAML

KNOWN = ("--baseline", "known.yaml")
HALF_AWAY = "np.copysign(np.floor(np.abs(x).astype('f8') + 0.5), x.astype('f8')).astype(x.dtype)"
EXP = "np.exp(x.astype('f8'))"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def kernel(project, method, expression):
    project.plain(f"def {method}(self, x): return np.asarray({expression}).astype(x.dtype)")


def entries(project):
    return YAML(typ="safe").load(project.path / "known.yaml")["known"]


@pytest.mark.parametrize(
    ("op", "fault", "worse"),
    [
        ("Round", HALF_AWAY, ["np.full_like(x, 7)", f"np.where(abs(x) == 2.5, 1000, {HALF_AWAY})"]),
        slow("Abs", "np.where(x < 0, -x, x)", ["np.where(x == 0, 7, abs(x)) if x.dtype.kind == 'f' else abs(x)"]),
        slow("Exp", f"{EXP} * (1 + 1e-5)", [f"{EXP} * (1 + 1e-3)", f"np.where(x > 80, np.nan, {EXP} * (1 + 1e-5))"]),
        slow(
            "Ceil", "np.ceil(x) * (x.size < 60000)", ["np.ceil(x) * (x.size < 500)", "np.ceil(x) + (x.size >= 60000)"]
        ),
    ],
)
@pytest.mark.slow
def test_it_stays_green_on_other_seeds_and_turns_red_when_it_changes(project, op, fault, worse):
    kernel(project, op.lower(), fault)
    assert project.run(op)[0] == 1
    assert project.opconform("baseline", "known.yaml")[0] == 0
    assert max(map(len, (project.path / "known.yaml").read_text().splitlines())) < 400
    assert all("case" in entry for entry in entries(project))
    for seed in "12":
        code, output = project.run(op, *KNOWN, "--seed", seed)
        assert (code, "covers" in output) == (0, True), output
    for expression in worse:
        kernel(project, op.lower(), expression)
        assert project.run(op, *KNOWN, "--cases", "0")[0] == 1, expression


@pytest.mark.slow
def test_a_failure_that_has_outgrown_its_entry_can_be_baselined_again(project):
    kernel(project, "round", HALF_AWAY)
    project.run("Round")
    project.opconform("baseline", "known.yaml")
    kernel(project, "round", "np.full_like(x, 7)")
    assert "outgrown" in project.run("Round", *KNOWN)[1]
    output = project.opconform("baseline", "known.yaml")[1]
    assert ("1 added, 1 removed" in output, len(entries(project))) == (True, 1)
    assert project.run("Round", *KNOWN, "--seed", "1")[0] == 0
    kernel(project, "round", "np.full_like(x, 9)")
    assert project.run("Round", *KNOWN, "--no-sweep")[0] == 1


def test_a_condition_that_covers_everything_is_announced(project):
    project.plain("def ceil(self, x): raise KeyError")
    project.run("Ceil", "--no-sweep")
    assert "WARNING" in project.opconform("baseline", "known.yaml")[1]
    assert project.run("Ceil", *KNOWN, "--no-sweep")[0] == 0
    project.plain("def ceil(self, x): raise ZeroDivisionError")
    assert project.run("Ceil", *KNOWN, "--no-sweep")[0] == 1


@pytest.mark.slow
def test_faults_of_two_attribute_values_or_two_kinds_of_data_get_an_entry_each(project):
    project.backend("""
        def pad(self, *inputs, mode="constant"):
            return super().pad(*inputs, mode={"edge": "constant", "wrap": "constant"}.get(mode, mode))
        def abs(self, x, out=None):
            negative_zero = (x.data == 0) & np.signbit(x.data)
            y = super().abs(x, out=out)
            y.data[...] = np.where(y.data != y.data, 1, np.where(negative_zero, -y.data, y.data))
            return y
    """)
    project.run("Pad", "--op", "Abs")
    project.opconform("baseline", "known.yaml")
    conditions = [entry["when"] for entry in entries(project) if entry["id"].endswith("/values")]
    words = ("isnan", "signbit", '"edge"', '"wrap"')
    assert sorted([word for word in words if word in when] for when in conditions) == sorted([word] for word in words)


def test_a_backend_has_one_name_however_it_is_spelt(project):
    kernel(project, "ceil", "np.ceil(x) + (x.dtype == 'float16')")
    project.write("pyproject.toml", '[tool.opconform]\nbackends = ["mine.py:Mine"]\nops = ["Ceil"]\ncases = 0\n')
    project.write("ci/known.yaml", "known: [{id: Ceil/values, backend: './mine.py:Mine', when: true, reason: x}]")
    for spelling in ("mine.py:Mine", "ci/../mine.py:Mine", f"{project.path}/mine.py:Mine", "mine:Mine"):
        assert project.opconform("run", "--backend", spelling, "--baseline", "ci/known.yaml", "--no-sweep")[0] == 0
        assert project.results()["Ceil"]["backend"] == "mine.py:Mine"
    project.write("ci/mine.py", (project.path / "mine.py").read_text())
    project.path /= "ci"
    assert project.opconform("run", *KNOWN, "--no-sweep")[0] == 0
    assert project.opconform("run", *KNOWN, "--no-sweep", "--backend", "mine.py:Mine")[0] == 1


def test_an_entry_is_for_the_device_that_it_was_written_on(project):
    body = "def ceil(self, x): return np.asarray(np.ceil(x) + (x.dtype == 'float16'))\n"
    project.plain(body + "def versions(self): return {'device': 'cpu'}")
    project.run("Ceil", "--no-sweep")
    project.opconform("baseline", "known.yaml")
    assert project.run("Ceil", *KNOWN, "--no-sweep")[0] == 0
    project.plain(body + "def versions(self): return {'device': 'H100'}")
    assert project.run("Ceil", *KNOWN, "--no-sweep")[0] == 1


@pytest.mark.slow
def test_shipped_baselines_apply_to_any_spelling_and_can_be_turned_off(project):
    pytest.importorskip("torch")
    run = ("run", "--backend", "torch@cpu", "--op", "Erf", "--no-sweep", "--cases", "0")
    project.opconform(*run)
    result = project.results()["Erf"]
    assert (result["backend"], len(result["entries"])) == ("torch", 1)
    project.opconform(*run, "--no-shipped-baselines")
    assert project.results()["Erf"]["entries"] == []


def test_the_shipped_baseline_does_not_hide_a_16_bit_normalisation_of_zeros(project):
    pytest.importorskip("torch")
    script = """
        from opconform.backends.pytorch import TorchBackend
        from opconform.conformance import run

        real = TorchBackend.instance_normalization
        TorchBackend.instance_normalization = lambda self, x, *a, **k: real(self, x, *a, **k) * (x.element_size() > 2)
        print(run("torch", ops="InstanceNormalization", jobs=0, sweep=False, cases=0).results[0].status)
    """
    assert project.python(project.write("script.py", script))[1].endswith("fail\n")


@pytest.mark.parametrize("backend", [slow("'mine.py:Mine'"), "__import__('mine').Mine()"], ids=["name", "instance"])
@pytest.mark.slow
def test_a_known_crash_does_not_kill_pytest(project, backend):
    project.plain("def neg(self, x): return os.abort() if x.size == 0 else np.asarray(-x)")
    project.run("Neg", "--cases", "0")
    project.opconform("baseline", "known.yaml")
    project.write("known.yaml", (project.path / "known.yaml").read_text().replace("mine.py:Mine", "'*Mine'"))
    code, output = project.pytest(suite=f"{backend}, ops='Neg', baseline='known.yaml'")
    assert (code, "1 xfailed" in output, "Traceback" in output) == (0, True, False), output


def test_a_new_crash_fails_pytest_and_spares_the_other_tests(project):
    project.plain("def neg(self, x): return os.abort() if x.dtype == 'float32' else np.asarray(-x)")
    code, output = project.pytest("-k", "given or own", suite="'mine.py:Mine', ops='Neg'")
    assert (code, "1 failed, 1 passed" in output) == (1, True), output


VIA_FLOAT32 = "np.sqrt(x.astype('f4')).astype(x.dtype)"
LONG = "{} if x.size > 1000 else -x"
LAST = "np.where(np.arange(x.size).reshape(x.shape) >= {}, 42, -x) if x.size > 16 else -x"


@pytest.mark.parametrize(
    ("op", "dtype", "fault", "worse"),
    [
        ("Sqrt", "float64", VIA_FLOAT32, f"np.where(x > 2, 42, {VIA_FLOAT32})"),
        ("Neg", "float64", LONG.format("-x * 3"), LONG.format("np.where(x.size > 2000, np.nan, -x * 3)")),
        slow("Neg", "float64", LONG.format("-x * 3"), LONG.format("np.where(x.size > 2000, -x * 3000, -x * 3)")),
        slow("Neg", "int32", LAST.format("x.size - 1"), LAST.format("x.size // 2")),
        slow("Neg", "float16", "-x.astype('f4')", "np.full(x.shape, 42, 'f4')"),
        slow("Neg", "float32", "np.atleast_1d(-x)", "-x if x.ndim else np.zeros((7, 3), x.dtype)"),
    ],
    ids=["mostly slight", "gross, then NaN", "gross, then far worse", "one element", "dtype", "shape"],
)
def test_what_else_is_right_about_a_known_failure_must_stay_right(project, op, dtype, fault, worse):
    for expression, options, code in ((fault, (), 1), (fault, (*KNOWN, "--seed", "1"), 0), (worse, KNOWN, 1)):
        project.plain(f"dtypes = ['{dtype}']\ndef {op.lower()}(self, x): return np.asarray({expression})")
        assert project.run(op, "--cases", "300", *options)[0] == code
        if not options:
            project.opconform("baseline", "known.yaml")


def test_a_round_trip_failure_is_the_backend_s_whichever_operators_run(project):
    lossy = "def from_numpy(self, a): return Tensor(a.astype('f2').astype(a.dtype) if a.dtype in {} else a)"
    project.backend(lossy.format(["float64"]))
    core = ("--no-sweep", "--cases", "0")
    assert project.run("Neg", *core, "--out", "one")[0] == project.run("Neg", "--op=Abs", *core, "--out", "two")[0] == 1
    assert "no changes" in project.opconform("compare", "one", "one")[1]
    assert project.opconform("compare", "one", "two")[0] == 0
    assert project.pytest("-k", "Neg and runs", suite="'mine.py:Mine', sweep=False, cases=0, ops='arithmetic'")[0] == 1
    project.opconform("baseline", "known.yaml", "one")
    assert project.run("Neg", "--op=Abs", *core, *KNOWN)[0] == 0
    project.backend(lossy.format(["float64", "float32"]))
    assert project.run("Neg", *core, *KNOWN)[0] == 1


@pytest.mark.slow
def test_a_known_crash_does_not_keep_other_large_cases_from_running(project):
    crash = "def abs(self, x):\n    if x.ndim >= 2 and x.shape[-1] >= 37: os.abort()\n    return np.asarray({})"
    project.plain(crash.format("abs(x)"))
    assert project.run("Abs")[0] == 1
    project.opconform("baseline", "known.yaml")
    project.plain(crash.format("abs(x) + (x.size > 40 and x.shape[-1] < 10)"))
    project.run("Abs", *KNOWN)
    assert "Abs/values" in [failure["id"] for failure in project.failures() if not failure["known"]]
