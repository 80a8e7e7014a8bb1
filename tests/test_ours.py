"""Which demands are the spec's own, and not its source's."""

import pytest

from opconform.spec.catalogue import Catalogue
from opconform.spec.documents import Document
from opconform.spec.errors import SpecError
from opconform.spec.model import SYMPTOMS
from opconform.spec.templates import BUILT_IN

CATALOGUE = Catalogue()
SPEC = """\
op: Halve
summary: Half of each element.
extends: unary
outputs:
  Y: {value: X / 2, accuracy: ulp(r)}
errors:
  not-scalar: X.ndim == 0
  not-empty: X.size == 0
"""


def own(project, text):
    return Catalogue([project.write("specs/halve.yaml", text).parent])["Halve"]


@pytest.mark.parametrize(
    ("id_", "symptoms", "word"),
    [
        *[(f"{op}/values", ["lost nan"], "NaN") for op in ("Relu", "Max", "Min", "Clip", "HardSigmoid")],
        ("Exp/values", {"inexact"}, "accuracy"),
        ("HardSigmoid/values", ["inexact"], "accuracy"),
        ("Add/in-place", [], "in-place"),
        ("Concat/aliasing", [], "storage"),
        ("Add/broadcastable", [], "rejected"),
        ("Gather/axis-in-range", [], "rejected"),
        ("ChannelShuffle/positive-group", [], "group"),
        ("DepthSplit/rank-four", [], "aborts"),
        ("DepthConcat/accepts-valid", [], "empty"),
        ("ExtendTensor/accepts-valid", [], "empty"),
    ],
)
def test_our_demands_say_so(id_, symptoms, word):
    op, check = id_.split("/")
    assert word in CATALOGUE[op].ours(check, symptoms)


@pytest.mark.parametrize(
    ("id_", "symptoms"),
    [
        ("Relu/values", ["lost nan", "value"]),
        ("Relu/values", ["inexact"]),
        ("Relu/values", []),
        ("Relu/shape", []),
        ("Sqrt/values", ["lost nan"]),
        ("Exp/values", ["inexact", "nan"]),
        ("Gather/index-in-range", []),
        ("Reshape/zero-beside-inferred", []),
        ("Squeeze/extent-one", []),
        ("Unsqueeze/distinct-axes", []),
        ("PrependDim/divisible", []),
        ("PrependDim/in-place", []),
        ("ChannelShuffle/divisible", []),
    ],
)
def test_the_source_s_demands_say_nothing(id_, symptoms):
    op, check = id_.split("/")
    assert CATALOGUE[op].ours(check, symptoms) == ""


def test_a_user_s_spec_inherits_nothing_from_the_built_in_templates(project):
    spec = own(project, SPEC)
    assert not any(spec.ours(check, [symptom]) for check in spec.checks for symptom in SYMPTOMS)
    assert [path.name for path in BUILT_IN.glob("*/_*") if "ours" in Document(path).data] == []


def test_a_user_s_spec_can_say_so_and_keeps_its_digest(project):
    spec = own(project, SPEC + "ours: {errors: Mine., not-empty: false, zero: No flushing.}")
    assert [spec.ours(check, []) for check in ("not-scalar", "not-empty", "values")] == ["Mine.", "", ""]
    assert spec.ours("values", ["zero"]) == "No flushing."
    assert spec.digest == own(project, SPEC).digest


def test_a_clause_is_not_taken_for_the_symptom_of_the_same_name(project):
    spec = own(project, SPEC.replace("not-empty", "zero") + "ours: {errors: Mine.}")
    assert (spec.ours("zero", []), spec.ours("values", ["zero"])) == ("Mine.", "")


@pytest.mark.parametrize(("ours", "said"), [("lost-nan: Mine.", "lost nan"), ("errors: true", "needs a sentence")])
def test_a_wrong_mark_is_refused_at_its_line(project, ours, said):
    with pytest.raises(SpecError, match=rf"(?s)halve.yaml:10.*{said}"):
        own(project, f"{SPEC}ours:\n  {ours}\n")


def test_show_lists_them(project):
    code, output = project.opconform("show", "Relu")
    assert (code, f"`lost nan`: {CATALOGUE['Relu'].ours('values', ['lost nan'])}" in output) == (0, True), output
