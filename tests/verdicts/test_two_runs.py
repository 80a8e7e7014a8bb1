"""Compare and merge tell the truth."""

import pytest

EXP = "np.exp(x.astype('f8'))"
LARGE = f"{EXP} * (x.size < 10**6)"


def record(project, folder, expression, *options, head=""):
    project.plain(f"def exp(self, x):\n    {head}\n    return np.asarray({expression}).astype(x.dtype)")
    return project.run("Exp", "--out", folder, *options)[0]


@pytest.mark.slow
def test_a_run_that_is_less_thorough_neither_fixes_nor_erases_a_failure(project):
    assert record(project, "full", LARGE) == 1
    record(project, "no-sweep", LARGE, "--no-sweep", "--seed", "1")
    record(project, "no-time", LARGE, "--time", "0.001")
    record(project, "declined", EXP, head="if x.size >= 10**6: raise NotImplementedError")
    for later, code in (("no-sweep", 0), ("no-time", 2), ("declined", 1)):
        actual, output = project.opconform("compare", "full", later)
        assert (actual, "Fixes" in output, "Not rechecked" in output) == (code, False, True), output
        assert "not rechecked" in project.opconform("report", "full", later, "--out", f"with-{later}")[1]
        assert project.results(f"with-{later}")["Exp"]["status"] == "fail"
    project.opconform("report", "with-no-sweep", "no-sweep", "--out", "again")
    assert project.results("again")["Exp"]["status"] == "fail"

    assert record(project, "fixed", EXP, "--seed", "2") == 0
    assert "Fixes" in project.opconform("compare", "full", "fixed")[1]
    project.opconform("report", "again", "fixed", "--out", "last")
    assert project.results("last")["Exp"]["status"] == "pass"


@pytest.mark.parametrize(
    ("small", "grown"),
    [
        pytest.param(f"np.where(x != x, 0, {EXP})", "np.full_like(x, 7)", marks=pytest.mark.slow),
        (f"{EXP} * (1 + 1e-3 * (x.dtype == 'float32'))", f"{EXP} * (1 + 1e-1 * (x.dtype == 'float32'))"),
    ],
    ids=["spreads", "grows"],
)
@pytest.mark.slow
def test_a_fault_that_grew_is_a_regression_and_one_that_did_not_is_none(project, small, grown):
    record(project, "old", small)
    for seed in "01":
        for expression, code in ((small, 0), (grown, 1)):
            record(project, "new", expression, "--seed", seed)
            actual, output = project.opconform("compare", "old", "new")
            assert (actual, "Fixes" in output) == (code, False), output


def test_a_fix_is_no_regression_even_in_part_or_beside_declined_cases(project):
    declines = "if x.ndim == 2: raise NotImplementedError"
    for folder, widths in (("old", (2, 4)), ("part", (2,)), ("fixed", ())):
        record(project, folder, f"{EXP} + (x.itemsize in {widths})", head=declines)
    for new in ("part", "fixed"):
        code, output = project.opconform("compare", "old", new)
        assert (code, "support" in output) == (0, False), output
    assert "Fixes" in output


def test_the_worst_error_includes_failing_cases(project):
    record(project, "out", f"{EXP} * (1 + 1e-3 * (x.dtype == 'float32'))", "--no-sweep")
    assert project.results("out")["Exp"]["worst_error"] > 500


def test_a_dtype_that_is_no_longer_declared_is_pointed_out(project):
    for folder, dtypes in (("old", ["float32", "int32"]), ("new", ["float32"])):
        project.backend(f"dtypes = {dtypes}")
        project.run("Neg", "--no-sweep", "--cases", "0", "--out", folder)
    assert "Less checked" in project.opconform("compare", "old", "new")[1]
