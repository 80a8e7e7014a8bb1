"""`opconform run` as users meet it: backends of their own, selection, settings and exit codes."""

import json

import jsonschema
import pytest

from opconform.conformance.interfaces.schemas import SCHEMAS

SMALLEST = """
    class Mine:
        def from_numpy(self, array): return array
        def to_numpy(self, tensor): return tensor
        def merge_dim(self, x):
            if x.ndim < 2:
                raise ValueError("rank")
            return x.reshape(x.shape[0] * x.shape[1], *x.shape[2:]).copy()
"""


def test_a_backend_of_one_operator_needs_no_other_set_up(project):
    project.write("my folder/mine é.py", SMALLEST)
    code, output = project.opconform("run", "--backend", "my folder/mine é.py:Mine")
    assert code == 0, output
    results = project.results()
    merge = results.pop("MergeDim")
    assert (merge["status"], merge["cases"] > 200, merge["unsupported"] > 0) == ("pass", True, True)
    assert merge["not_run"]["prepend-undoes-it"] == "its helper PrependDim is missing"
    assert {"aliasing", "guard-zone"} <= merge["not_run"].keys()
    assert {result["status"] for result in results.values()} == {"unsupported"}
    assert f"{len(results)} operators missing" in output
    jsonschema.validate(project.record(), SCHEMAS["run"]())


def test_a_failure_names_its_clause_and_shows_a_small_call(project):
    name = project.backend("""
        def prepend_dim(self, x, *, dim_size=0, out=None):
            if dim_size > 0 and x.data.ndim and x.data.shape[0] % dim_size and x.data.size == 0:
                return Tensor(np.empty((dim_size, x.data.shape[0] // dim_size, *x.data.shape[1:]), x.data.dtype))
            return super().prepend_dim(x, dim_size=dim_size, out=out)
    """)
    code, output = project.opconform("run", "--backend", name, "--op", "prepend_dim")
    assert code == 1
    assert "FAIL mine.py:Mine  PrependDim/divisible  accepted a call that it must reject" in output
    assert "x.shape[0] % dim_size != 0 raises InvalidArgument   (regroup/prepend_dim.yaml:14)" in output
    (failure,) = project.failures()
    (tensor,) = failure["case"]["tensors"].values()
    assert (tensor["dtype"], len(tensor["shape"]), tensor["shape"][1]) == ("float32", 2, 0)
    assert tensor["shape"][0] <= 3


@pytest.mark.parametrize(
    ("arguments", "code", "text"),
    [
        (["--backend", "mine.py:Mine", "--op", "PrependDim"], 1, "PrependDim/missing"),
        (["--backend", "mine.py:Mine", "--op", "regroup"], 0, "1 operator missing"),
        (["--backend", "mine.py:Mine", "--op", "*dim", "--strict"], 1, "MergeDim/unsupported"),
        (["--backend", "mine.py:Mine", "--op", "counter"], 2, "NOTHING CHECKED"),
        (["--backend", "mine.py:Mien"], 2, "Did you mean Mine?"),
        (["--backend", "absent.py:Mine"], 2, "there is no file"),
        (["--backend", "nunpy"], 2, "Did you mean numpy?"),
        (["--backend", "numpy", "--op", "MergeDims"], 2, "Did you mean MergeDim?"),
        (["--strict"], 2, "--strict needs named backends"),
        (["--backend", "numpy", "--cases", "-1"], 2, "--cases"),
        (["--backend", "numpy", "--out", "mine.py/report"], 2, "mine.py"),
    ],
)
def test_exit_codes(project, arguments, code, text):
    project.write("mine.py", SMALLEST)
    actual, output = project.opconform("run", *arguments)
    assert (actual, text in output, "Traceback" in output) == (code, True, False), output


def test_with_no_backend_named_each_is_run_or_shown_as_unavailable(project):
    code, output = project.opconform("run", "--op", "CountUp")
    assert code == 0, output
    results = {result["backend"]: result for result in project.record()["results"]}
    assert list(results) == ["numpy", "torch", "torch@cuda", "cupy"]
    assert results["numpy"]["status"] == results["torch"]["status"] == "pass"
    for name in ("torch@cuda", "cupy"):
        assert results[name]["status"] == "pass" or results[name]["reason"] in " ".join(output.split())


@pytest.mark.slow
def test_the_cases_depend_on_the_seed_and_not_on_the_jobs(project):
    def coverage(*arguments):
        assert project.opconform("run", "--backend", "numpy", "--op", "regroup", *arguments)[0] == 0
        return [result["coverage"] for result in project.record()["results"]]

    assert coverage("--jobs", "0") == coverage("--jobs", "2") != coverage("--seed", "1")


def test_optional_members_rule_checks_out_without_failing_a_strict_run(project):
    name = project.backend('dtypes = ["float32", "int32"]\ninplace = threadsafe = False\nview = storage = None')
    code, output = project.opconform("run", "--backend", name, "--strict", "--op=MergeDim", "--op=CountUp")
    assert code == 0, output
    results = project.results()
    assert "threadsafe" in results["CountUp"]["not_run"]["linearizable"]
    assert results["MergeDim"]["coverage"]["dtypes"].keys() == {"float32", "int32"}
    assert "in-place" not in results["MergeDim"]["coverage"]["checks"]


def test_a_lossy_round_trip_is_one_failure(project):
    name = project.backend("""
        def from_numpy(self, array):
            return Tensor(array.astype("int32").astype("int64") if array.dtype == "int64" else array)
    """)
    code, _ = project.opconform("run", "--backend", name, "--op", "regroup", "--op", "depth")
    (failure,) = project.failures()
    assert (code, failure["id"].partition("/")[2]) == (1, "round-trip")
    assert "int64" in failure["message"]
    assert project.python(f"opconform-report/{failure['reproducer']}")[0] == 1


@pytest.mark.parametrize(
    ("body", "code", "text"),
    [
        ("def merge_dim(self): pass", 1, "MergeDim/signature"),
        ("merge_dim = None\ndef merge_dims(self, x): pass", 1, "is `merge_dims` misspelt?"),
        ("def MergeDim(self, x): pass", 2, "both match"),
        ("import not_installed", 2, "No module named 'not_installed'"),
        ("dtypes = ['flaot32']", 2, "Did you mean float32?"),
        ("to_numpy = None", 2, "no `to_numpy` method"),
        ("os.abort()", 2, "loading it ended the process"),
    ],
)
def test_a_broken_adapter_is_told_from_a_wrong_kernel(project, body, code, text):
    actual, output = project.opconform("run", "--backend", project.backend(body), "--op", "MergeDim")
    assert (actual, text in " ".join(output.split())) == (code, True), output


@pytest.mark.slow
def test_a_proxy_s_operators_are_found(project):
    project.write(
        "proxy.py",
        """
        from opconform.backends import load

        class Proxy:
            def __init__(self): self._inner = load("numpy")
            def __getattr__(self, name): return getattr(self._inner, name)
        """,
    )
    assert project.opconform("run", "--backend", "proxy.py:Proxy", "--strict", "--no-sweep", "--cases", "9")[0] == 0


def test_a_wrong_helper_fails_the_selected_operator_and_names_both(project):
    name = project.backend("def retrieve_count(self, counter): return np.int64(counter.count % 1000)")
    assert project.opconform("run", "--backend", name, "--op", "CountUp")[0] == 1
    failure = project.failures()[0]
    assert failure["id"] == "CountUp/state"
    assert "RetrieveCount" in failure["message"]


def test_distinct_faults_in_one_operator_are_each_reported_once(project):
    name = project.backend("""
        def merge_dim(self, x, *, out=None):
            if x.data.ndim == 1:
                return x
            y = super().merge_dim(x, out=out)
            if y.data.dtype == "int16" or y.data.size > 60000:
                y.data = y.data[::-1].copy()
            return y
    """)
    project.opconform("run", "--backend", name, "--op", "MergeDim")
    ids = [failure["id"].partition("/")[2] for failure in project.failures()]
    assert (ids.count("two-dimensions"), ids.count("values")) == (1, 2)


def test_settings_fill_in_what_the_command_line_leaves_out(project):
    project.write(
        "pyproject.toml", b'\xef\xbb\xbf[tool.opconform]\r\nbackends = ["numpy"]\r\nops = ["CountUp"]\r\nseed = 7\r\n'
    )
    assert project.opconform("run", "--cases", "3")[0] == 0
    record = project.record()
    assert (record["seed"], record["random_cases"], len(record["results"])) == (7, 3, 1)
    project.write("pyproject.toml", "[tool.opconform]\nseed = 1\nbackend = []\n")
    code, output = project.opconform("run")
    assert (code, "pyproject.toml:3" in output, "Did you mean backends?" in output) == (2, True, True)


def test_a_relaxed_bound_passes_and_is_shown(project):
    name = project.backend(
        "def exp(self, x): return Tensor(np.asarray(super().exp(x).data * np.float32(1 + 2e-6)))\ndtypes = ['float32']"
    )
    assert project.opconform("run", "--backend", name, "--op", "Exp")[0] == 1
    project.write(
        "pyproject.toml", '[[tool.opconform.relax]]\nbackend = "mine*"\nop = "Exp"\nfactor = 8\nreason = "fast exp"\n'
    )
    code, output = project.opconform("run", "--backend", name, "--op", "Exp")
    assert (code, "bounds times 8: fast exp" in output) == (0, True), output


def test_a_time_budget_says_what_it_left_out(project):
    name = project.backend("def count_up(self, counter):\n    time.sleep(0.01)\n    return super().count_up(counter)")
    assert project.opconform("run", "--backend", name, "--op", "CountUp", "--time", "3")[0] in (0, 2)
    assert "the time budget left out" in project.results()["CountUp"]["not_run"]["cases"]


def test_list_show_and_schema(project):
    code, output = project.opconform("list", "--op", "regroup")
    assert (code, [line.split()[0] for line in output.splitlines()]) == (0, ["MergeDim", "PrependDim"])
    code, output = project.opconform("show", "countupto")
    assert (code, "`CountUpTo/below-limit`: `ref.value >= limit`, OutOfRange" in output) == (0, True)
    assert json.loads(project.opconform("schema", "spec")[1]) == SCHEMAS["spec"]()
