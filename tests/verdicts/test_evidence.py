"""A pass needs evidence."""

import pytest

QUICK = ("--no-sweep", "--cases", "30")
FLOAT32 = "dtypes = ['float32']\n"
ROUND = "def round(self, x): return np.asarray(np.round(x))\n"


@pytest.mark.parametrize("op", ["MaxPool", "ArgMax", "Greater"])
def test_an_output_in_a_dtype_that_is_not_declared_is_still_judged(project, op):
    project.backend(FLOAT32)
    assert project.run(op, "--strict", *QUICK)[0] == 0
    method = {"MaxPool": "max_pool", "ArgMax": "arg_max", "Greater": "greater"}[op]
    project.backend(f"{FLOAT32}def {method}(self, *x, **a):\n    super().{method}(*x, **a)\n    return 'garbage'")
    assert project.run(op, "--strict", *QUICK)[0] == 1
    assert {failure["kind"] for failure in project.failures()} == {"wrong"}


def test_a_result_in_a_dtype_that_the_backend_has_instead_is_no_pass(project):
    project.plain(f"{FLOAT32}def greater(self, a, b): return np.asarray(a > b, 'float32')")
    assert project.run("Greater", *QUICK)[0] == 1
    assert project.results()["Greater"]["status"] == "unsupported"


@pytest.mark.parametrize(
    ("declares", "result", "strict", "code"),
    [
        ("", "y", "--no-strict", 0),
        ("", "y", "--strict", 1),
        (FLOAT32, "y", "--strict", 0),
        ("", "y * 2", "--no-strict", 1),
    ],
)
def test_the_outputs_beside_one_that_is_left_off_are_judged(project, declares, result, strict, code):
    body = f"y = super().max_pool(*x, **a)[0].data\n    return Tensor({result})"
    project.backend(f"{declares}def max_pool(self, *x, **a):\n    {body}")
    assert project.run("MaxPool", strict, *QUICK)[0] == code
    assert project.results()["MaxPool"]["coverage"]["checks"]["values"] > 20


@pytest.mark.parametrize(
    ("op", "body"),
    [
        ("MatMul", "def mat_mul(self, a, b):\n    raise (NotImplementedError if a.ndim and b.ndim else ValueError)"),
        ("Abs", "def abs(self, x):\n    if x.size: raise NotImplementedError\n    return x.copy()"),
        ("Append", "def append(self, x, rows, out=None): return out"),
    ],
    ids=["only rejects", "only empty tensors", "ruled out"],
)
def test_an_operator_with_no_value_judged_is_unsupported(project, op, body):
    project.plain(ROUND + body)
    assert project.run(op, "--op", "Round", *QUICK)[0] == 1
    assert project.results()[op]["status"] == "unsupported"
    assert project.opconform("baseline", "known.yaml")[0] == 0
    assert project.run(op, "--op", "Round", "--baseline", "known.yaml", *QUICK)[0] == 0
    glob = f"[{op[0]}]{op[1:]}"
    assert [project.run(glob, *more, *QUICK)[0] for more in ([], ["--op", "Round"], ["--strict"])] == [2, 0, 1]


def test_a_budget_that_cuts_the_core_is_inconclusive(project):
    project.plain("def round(self, x):\n    time.sleep(0.5)\n    raise NotImplementedError(x.dtype)")
    code, output = project.run("Round", "--time", "1")
    result = project.results()["Round"]
    assert (code, result["status"], "INCONCLUSIVE" in output, result["unsupported"] < 5) == (
        2,
        "inconclusive",
        True,
        True,
    )
    assert "<error" in (project.path / "opconform-report/junit.xml").read_text()
    code, output = project.pytest("-k", "runs", suite="'mine.py:Mine', ops='Round', time=1")
    assert (code, "INCONCLUSIVE" in output) == (1, True), output


def test_time_that_other_operators_leave_goes_to_one_that_was_cut_short(project):
    project.backend("""
        calls = 0
        def abs(self, x, out=None):
            Mine.calls += 1
            time.sleep(4 * (Mine.calls == 30))
            return super().abs(x, out=out)
    """)
    others = [f"--op={op}" for op in ("arithmetic", "logic")]
    assert project.run("Abs", *others, "--jobs", "1", "--time", "200", "--no-sweep", "--cases", "40")[0] == 0
    assert all(result["effort"].get("whole", True) for result in project.results().values())


def test_a_pytest_suite_of_nothing_but_skips_fails(project):
    project.plain(ROUND + "def abs(self, x): raise NotImplementedError")
    suite = "'mine.py:Mine', ops=['Ab*', 'Ceil*', 'Round*'], sweep=False, cases=30"
    for selection, expected in (("Abs or Ceil", 1), ("given and Abs", 1), ("Abs or Round", 0)):
        code, output = project.pytest("-k", selection, suite=suite)
        assert (code, "NOTHING CHECKED" in output) == (expected, bool(expected)), output


def test_a_replay_of_failures_that_are_declined_now_has_no_verdict(project):
    wrong = "def round(self, x):\n    if x.dtype == 'float16': {}\n    return np.asarray(np.round(x))\n"
    other = "def ceil(self, x): return np.asarray(np.ceil(x){})"
    project.plain(wrong.format("return x + 1") + other.format(" + 1"))
    assert project.run("Round", "--op", "Ceil", *QUICK)[0] == 1
    for statement, code in (("raise NotImplementedError", 2), ("pass", 0)):
        project.plain(wrong.format(statement) + other.format(""))
        assert project.opconform("replay", "opconform-report", "--backend", "mine.py:Mine")[0] == code
    assert project.opconform("report", "opconform-report", "opconform-replay")[0] == 0
    assert project.failures("opconform-merged") == []


FLUSHING = "import torch\ntorch.set_flush_denormal(True)"
MUL = f"{FLOAT32}validates = False\ndef mul(self, a, b): return np.asarray(a * b)"


@pytest.mark.parametrize("jobs", ["0", "1"])
def test_flush_to_zero_does_not_reach_the_reference(project, jobs):
    project.plain(MUL, head=FLUSHING)
    assert project.run("Mul", "--jobs", jobs, "--cases", "0")[0] == 1
    assert {(failure["id"], failure["reproduces"]) for failure in project.failures()} == {("Mul/values", True)}


def test_a_process_that_flushes_before_the_run_keeps_its_mode(project):
    project.plain(MUL, head=FLUSHING)
    script = """
        import mine
        from opconform.conformance import run
        statuses = [run(mine.Mine(), ops="Mul", cases=0).results[0].status]
        mine.Mine.flushes_subnormals = ["float32"]
        statuses.append(run(mine.Mine(), ops="Mul", cases=0).results[0].status)
        tiny = 5e-324
        print(statuses, tiny + tiny == 0)
    """
    assert project.python(project.write("script.py", script))[1].endswith("['fail', 'pass'] True\n")


def test_a_backend_that_does_not_validate_gets_no_invalid_call(project):
    project.plain("""
        validates = False
        def merge_dim(self, x):
            return os.abort() if x.ndim < 2 else x.reshape(x.shape[0] * x.shape[1], *x.shape[2:]).copy()
    """)
    assert project.run("MergeDim", "--strict")[0] == 0
    assert "validates" in project.results()["MergeDim"]["not_run"]["two-dimensions"]


@pytest.mark.slow
def test_failures_are_counted_by_kind_and_say_whose_demand_they_break(project):
    project.backend("""
        def relu(self, x, out=None):
            y = super().relu(x, out=out)
            y.data[y.data != y.data] = 0
            return y
        def abs(self, x, out=None): return os.abort() if x.data.dtype == "int8" else super().abs(x, out=out)
        def neg(self, x, out=None): return int("no") if x.data.dtype == "int8" else super().neg(x, out=out)
        def merge_dim(self, x, out=None): return x if x.data.ndim < 2 else super().merge_dim(x, out=out)
    """)
    _, output = project.run("Relu", "--op=Abs", "--op=Neg", "--op=MergeDim", "--no-sweep", "--cases", "200")
    failures = {failure["id"].partition("/")[0]: failure for failure in project.failures()}
    kinds = {op: failure["kind"] for op, failure in failures.items()}
    assert kinds == {"Relu": "wrong", "Abs": "crash", "Neg": "refused", "MergeDim": "accepted"}
    assert [op for op, failure in failures.items() if failure["ours"]] == ["Relu"]
    files = [
        (project.path / "opconform-report" / name).read_text() for name in ("report.html", "junit.xml", "summary.md")
    ]
    for text in (output, *files):
        assert "opconform demands NaN" in text
        assert all(words in text for words in ("wrong result", "crash or hang", "call refused", "call accepted"))


def test_a_declined_call_must_leave_its_operands_alone(project):
    project.backend("""
        def neg(self, x, out=None):
            if out is None: return super().neg(x)
            out.data[...] = 42
            raise NotImplementedError
    """)
    assert project.run("Neg", *QUICK)[0] == 1
    assert [failure["id"] for failure in project.failures()] == ["Neg/unchanged-after-error"]
