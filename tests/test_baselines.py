"""From a regression to its baseline entry, its reproducer and its fix."""

import xml.etree.ElementTree as ET

import pytest

FLOAT16 = """
        if y.data.dtype == "float16" and y.data.size:
            y.data[...] = 0
"""
LONG = """
        if y.data.dtype == "int64" and y.data.size > 1000:
            y.data.flat[-1] = ~y.data.flat[-1]
"""
RUN = ["run", "--backend", "mine.py:Mine", "--op", "MergeDim"]


def merge_dim_with(project, *faults):
    head = "\n    def merge_dim(self, x, *, out=None):\n        y = super().merge_dim(x, out=out)"
    project.backend(head + "".join(faults) + "\n        return y\n")


@pytest.mark.slow
def test_the_whole_story(project):
    merge_dim_with(project)
    assert project.opconform(*RUN, "--backend", "numpy", "--out", "good")[0] == 0

    merge_dim_with(project, FLOAT16)
    assert project.opconform(*RUN, "--backend", "numpy", "--out", "bad")[0] == 1
    code, output = project.opconform("compare", "good/run.json", "bad/run.json")
    assert (code, "MergeDim/values" in output, "mine.py:Mine" in output) == (1, True, True)
    (failure,) = project.failures("bad")
    reproducer = f"bad/{failure['reproducer']}"
    assert project.python(reproducer)[0] == 1
    assert project.opconform("replay", "bad", "--backend", "mine.py:Mine")[0] == 1
    assert project.opconform("replay", "bad", "--backend", "numpy")[0] == 0

    assert project.opconform("baseline", "known.yaml", "bad", "--reason", "no half kernel")[0] == 0
    baseline = project.path / "known.yaml"
    assert 'x.dtype == "float16"' in baseline.read_text()
    baseline.write_text("# Ours.\n" + baseline.read_text() + "# The end.\n")
    for seed in "01":
        assert project.opconform(*RUN, "--baseline", baseline, "--seed", seed)[0] == 0
    assert project.results()["MergeDim"]["status"] == "known"

    merge_dim_with(project, FLOAT16, LONG)
    assert project.opconform(*RUN, "--baseline", baseline)[0] == 1
    new, known = project.failures()
    assert (new["known"], "int64" in new["calls"][0], known["known"]) == (None, True, "no half kernel")
    assert (project.path / "opconform-report" / new["reproducer"]).with_suffix(".npz").exists()
    assert project.python(f"opconform-report/{new['reproducer']}")[0] == 1
    assert project.opconform("baseline", baseline)[1].endswith("1 added, 0 removed\n")
    assert project.opconform(*RUN, "--baseline", baseline)[0] == 0

    merge_dim_with(project, LONG)
    assert project.python(reproducer)[0] == 0
    code, output = project.opconform(*RUN, "--baseline", baseline)
    assert (code, "known.yaml:5" in output, "opconform baseline" in " ".join(output.split())) == (1, True, True)
    assert project.opconform("baseline", baseline)[1].endswith("0 added, 1 removed\n")
    text = baseline.read_text()
    assert ("# Ours." in text, "# The end." in text, "float16" in text) == (True, True, False)
    assert project.opconform(*RUN, "--baseline", baseline)[0] == 0


def entry(id_="MergeDim/values", when="'x.dtype == \"float16\"'", backend="mine.py:Mine"):
    return f"known:\n  - id: {id_}\n    backend: {backend}\n    when: {when}\n    reason: é\n"


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        (entry(), 0, "1 known"),
        ("\ufeff" + entry().replace("\n", "\r\n"), 0, "1 known"),
        (entry(backend="mine*"), 0, "1 known"),
        (entry() + entry("CountUp/values", "true")[7:], 0, "1 known"),
        (entry(backend="other"), 1, "MergeDim/values"),
        (entry(when="x.ndim == 2"), 1, "MergeDim/values"),
        (entry() + entry("MergeDim/valeus")[7:], 1, "Did you mean values?"),
        (entry() + entry("Gone/values")[7:], 1, "there is no operator Gone"),
        (entry(when="z.ndim == 2"), 2, "known.yml:2: unknown name `z`"),
        (entry(when="__import__('os')"), 2, "unknown function"),
        (entry().replace("reason", "raeson"), 2, "known.yml:5: unknown field 'raeson'"),
        ("format: 2\n", 2, "known.yml:1"),
    ],
)
def test_entries_that_people_write(project, text, code, said):
    merge_dim_with(project, FLOAT16)
    project.write("known.yml", text.encode())
    actual, output = project.opconform(*RUN, "--baseline", "known.yml", "--no-sweep")
    assert (actual, said in " ".join(output.split())) == (code, True), output


@pytest.mark.parametrize(
    "body",
    [
        "merge_dim = None",
        "def merge_dim(self, x): return super().merge_dim(x)",
        "def merge_dim(self, x, out=None):\n"
        "    return os.abort() if x.data.dtype == 'int8' else super().merge_dim(x, out=out)",
    ],
    ids=["missing", "unsupported", "crash"],
)
@pytest.mark.slow
def test_whatever_fails_a_strict_run_can_be_baselined_and_goes_stale(project, body):
    project.backend(body)
    assert project.opconform(*RUN, "--strict")[0] == 1
    assert project.opconform("baseline", "known.yaml")[0] == 0
    code, output = project.opconform(*RUN, "--op", "CountUp", "--strict", "--baseline", "known.yaml")
    assert code == 0, output
    project.backend("")
    assert project.opconform(*RUN, "--strict", "--baseline", "known.yaml")[0] == 1
    assert len(project.record()["stale"]) == 1


def test_a_hostile_name_and_message_stay_text(project):
    name = project.backend(
        r"""
        def merge_dim(self, x, *, out=None):
            raise KeyError("<script>alert(1)</script> ]]> \x1b[2J \x00 \"\"\" \n`rm` [red]")
        """,
        name='it\'s "<b>" $(x).py',
    )
    code, output = project.opconform("run", "--backend", name, "--op", "MergeDim", "--no-sweep")
    assert (code, "\x1b" in output) == (1, False)
    folder = project.path / "opconform-report"
    assert "<script>alert" not in (folder / "report.html").read_text()
    assert "<script>alert" in ET.tostring(ET.parse(folder / "junit.xml").getroot(), method="text").decode()
    code, output = project.python(folder / project.failures()[0]["reproducer"])
    assert (code, "KeyError" in output) == (1, True)
    assert project.opconform("baseline", "known.yaml")[0] == 0
    assert (
        project.opconform("run", "--backend", name, "--op", "MergeDim", "--no-sweep", "--baseline", "known.yaml")[0]
        == 0
    )
