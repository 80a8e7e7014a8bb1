"""Opsets, chosen outputs, and attributes that are tensors or lists of strings, through a spec of a user's own."""

import pytest

from opconform import run
from opconform.backends.numpy_backend import NumpyBackend
from opconform.conformance.running.options import UsageError
from opconform.spec.catalogue import Catalogue, UnknownOperatorError
from opconform.spec.errors import SpecError

SPEC = """
    op: Pair
    summary: A constant, and a number.
    since: 15
    attrs:
      value: {type: tensor, required: true, draw: 'data(extents(max=2), pick_dtype(dtypes("float")))'}
      names: {type: strings, draw: 'maybe(["a", "b"])'}
      extra: {type: int, default: 3, draw: "one_of(3, 4)"}
    choose_outputs: 'one_of(None, ["same"], ["number"])'
    outputs:
      same: {optional: true, dtype: value.dtype, value: value}
      number: {optional: true, dtype: int64, value: "extra + len(names or []) + (opset < 20)"}
    examples:
      - {value: [1, 2], extra: 4, same: [1, 2]}
    opsets:
      before 18: {attrs: {extra: null}, lacks: [bfloat16]}
"""
PAIR = """
    opset = None
    def pair(self, *, value, names=None, extra=3, outputs=None):
        assert (self.opset or 23) >= 18 or (extra == 3 and value.dtype.name != "bfloat16")
        number = extra + len(names or []) + ((self.opset or 23) < 20)
        return None if outputs == ["number"] else value.copy(), np.array(number + FAULT)
"""


def run_pair(project, fault, *options):
    project.write("specs/pair.yaml", SPEC)
    project.plain(PAIR.replace("FAULT", fault))
    return project.run("Pair", "--spec", "specs", "--no-sweep", "--jobs", "1", *options)


@pytest.mark.parametrize("options", [(), ("--opset", 19), ("--opset", 15)])
def test_one_backend_passes_each_version(project, options):
    code, output = run_pair(project, "0", "--strict", *options)
    assert code == 0, output


def test_a_fault_in_one_choice_of_outputs_at_one_opset_reproduces(project):
    assert run_pair(project, "(self.opset == 16 and outputs == ['number'])")[0] == 0
    assert run_pair(project, "(self.opset == 16 and outputs == ['number'])", "--opset", 16)[0] == 1
    assert {(failure["id"], failure["reproduces"]) for failure in project.failures()} == {("Pair/values", True)}
    assert project.opconform("replay", "opconform-report", "--spec", "specs", "--backend", "mine.py:Mine")[0] == 1


def test_a_baseline_holds_at_another_opset_and_goes_stale_only_at_its_own(project):
    assert run_pair(project, "(self.opset == 16)", "--opset", 16)[0] == 1
    assert project.opconform("baseline", "known.yaml")[0] == 0
    assert run_pair(project, "(self.opset == 16)", "--opset", 16, "--baseline", "known.yaml")[0] == 0
    assert run_pair(project, "(self.opset == 16)", "--baseline", "known.yaml")[0] == 0
    code, output = run_pair(project, "0", "--opset", 16, "--baseline", "known.yaml")
    assert (code, "STALE" in output) == (1, True)


def test_a_backend_s_opset_leaves_out_the_operators_that_came_later():
    backend = type("Old", (NumpyBackend,), {"opset": 17})()
    record = run(backend, "numpy", ops=["Ge*lu", "Elu"], signatures=5, strict=True, jobs=0)
    assert [(each.backend, each.op, each.effort.opset) for each in record.results if each.backend == "Old"] == [
        ("Old", "Elu", 17)
    ]
    assert "Gelu" in [each.op for each in record.results if each.backend == "numpy"]
    with pytest.raises(UnknownOperatorError, match="opset 17 has no Gelu; it came with 20"):
        run(backend, ops=["Gelu"], jobs=0)


@pytest.mark.parametrize("opset", [12, 30, "17", True])
def test_an_opset_out_of_range_is_refused(opset):
    with pytest.raises(UsageError, match="13 to 29"):
        run("numpy", opset=opset)
    with pytest.raises(UsageError, match="13 to 29"):
        run(type("Odd", (NumpyBackend,), {"opset": opset})(), ops=["Neg"])


def test_a_digest_changes_only_where_the_spec_does():
    digests = [Catalogue(opset=opset)["Sin"].digest for opset in (13, 21, 22, None, 29)]
    assert digests[0] == digests[1] != digests[2] == digests[3] == digests[4]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [("before 18", "until 18", 15, "no entry of `opsets`"), ("[bfloat16]", "[bfloat]", 15, "unknown dtype")],
)
def test_a_wrong_version_is_reported_at_its_line(project, old, new, line, cause):
    with pytest.raises(SpecError, match=cause) as caught:
        Catalogue([project.write("specs/pair.yaml", SPEC.replace(old, new)).parent], 16)
    assert caught.value.place.line == line


def test_a_spec_of_the_user_s_replaces_the_built_in_one_of_its_name(project):
    project.write(
        "specs/m.yaml", "op: MatMul\nsummary: Twice.\nextends: unary\noutputs: {Y: {value: 2 * X}}\ninplace: null"
    )
    project.plain("def matmul(self, x): return np.asarray(2 * x.astype(float)).astype(x.dtype)")
    code, output = project.run("MatMul", "--spec", "specs", "--no-sweep")
    assert code == 0, output
