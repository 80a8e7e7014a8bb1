"""Specs as people write and save them, wrong ones too."""

import ast

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opconform.conformance.interfaces.lint import problems
from opconform.conformance.oracle.oracle import Oracle
from opconform.spec.catalogue import Catalogue
from opconform.spec.errors import Place, SpecError
from opconform.spec.expressions import Scope, compile_expression

SPEC = """\
op: Scale
summary: Multiply by a factor, à la carte.
dtypes: float32
inputs:
  x: {shape: extents()}
attrs:
  factor: {type: float, default: 0.00001, draw: "one_of(1e-5, 2)"}
outputs:
  y: {value: x * factor}
errors:
  positive: factor <= 0
"""


def load(tmp_path, text, name="scale.yaml"):
    folder = tmp_path / "my specs"
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Catalogue([folder])


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SPEC,
        SPEC.replace("\n", "\r\n"),
        SPEC.encode("utf-16"),
        "---\n# A comment.\n" + SPEC.replace("float32", "&kind float32  # Another.") + "...\n",
        SPEC.replace("0.00001", "1e-5"),
        SPEC.replace("{shape: extents()}", "{<<: {shape: extents()}}"),
        SPEC.replace("\n", "  \n\n").rstrip(),
    ],
)
def test_every_way_of_saving_gives_the_same_spec(tmp_path, saved):
    clean = load(tmp_path, SPEC)["Scale"].digest
    (tmp_path / "my specs/scale.yaml").unlink()
    assert load(tmp_path, saved, "Échelle.YML")["Scale"].digest == clean


def bomb(levels):
    return "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, levels))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause", "suggestion"),
    [
        ("summary", "sumary", 2, "unknown field 'sumary'", "Did you mean summary?"),
        ("shape:", "shpae:", 5, "unknown field 'shpae'", "Did you mean shape?"),
        ("float32", "flaot32", 3, "unknown dtype", "Did you mean float32?"),
        ("type: float", "type: flaot", 7, "cannot be 'flaot'", "Did you mean float?"),
        ("factor <= 0", "facter <= 0", 11, "unknown name `facter`", "Did you mean factor?"),
        ("factor <= 0", "factor = 0", 11, "is not an expression", "=="),
        ("factor <= 0", "x.rank == 0", 11, "no `.rank`", "ndim"),
        ("factor <= 0", "extent() == 0", 11, "cannot be used here", "a draw"),
        ("factor <= 0", "{when: x.ndim, raises: Invalid}", 11, "cannot be 'Invalid'", "InvalidArgument"),
        ("extents()", "extnts()", 5, "unknown function", "Did you mean extents?"),
        ("extents()", "x.shape", 5, "depend on each other", "`draw`"),
        ("x * factor", "Mergedim2(x)", 9, "unknown operator", "Did you mean MergeDim?"),
        ("positive:", "values:", 11, "is taken", "Choose another"),
        ("dtypes: float32", "dtypes: float32\ndtypes: int8", 4, "duplicate key", "Remove"),
        ("  x:", "\tx:", 5, "a tab", "spaces"),
        ("dtypes: float32", "extends: unray", 3, "no template", "Did you mean unary?"),
        ("float32", "!!python/object/apply:os.abort []", 3, "constructor", "Remove the tag"),
        ("op: Scale\n", "", 1, "missing required field `op`", "Add it"),
        ("op: Scale", "format: 2\nop: Scale", 1, "cannot be 2", "1"),
        ("float32", "[" * 100_000, 3, "40 levels", "Simplify"),
        ("float32", "&a [*a]", 3, "200,000 values", "Simplify"),
        (SPEC, bomb(60), 16, "200,000 values", "Simplify"),
        ("factor <= 0", "1" + "+1" * 1000, 11, "longer than", "`let`"),
        ("errors:", "let: {a: b, b: a}\nerrors:", 10, "in terms of itself", "cycle"),
        (SPEC, "#" * (5 << 20), None, "larger than 4 MiB", "Split"),
        (SPEC, "", 1, "a mapping", "op: Name"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_wrong_spec_gets_its_file_line_cause_and_a_suggestion(tmp_path, old, new, line, cause, suggestion):
    with pytest.raises(SpecError) as caught:
        load(tmp_path, SPEC.replace(old, new))
    error = caught.value
    assert error.place == Place(str(tmp_path / "my specs/scale.yaml"), line)
    assert cause in error.cause
    assert suggestion in error.suggestion


def test_a_wrong_spec_exits_2(project):
    project.write("specs/scale.yaml", SPEC.replace("summary", "sumary"))
    code, output = project.opconform("run", "--backend", "numpy", "--spec", "specs")
    assert (code, "scale.yaml:2: unknown field" in output) == (2, True)


def test_loading_a_spec_runs_none_of_its_code(tmp_path):
    (tmp_path / "bad.py").write_text("raise AssertionError('imported')")
    catalogue = load(tmp_path, SPEC.replace("value: x * factor", "shape: x.shape") + "reference: ../bad.py:f\n")
    (problem,) = problems(catalogue["Scale"], Oracle(catalogue))
    assert "imported" in problem.cause


@pytest.mark.parametrize(
    ("addition", "cause"),
    [
        ("", None),
        ("  hidden: factor < 0\n", "no case reaches the clause `hidden`"),
        ("  tripped: x.ndim == 2\n", "a call drawn as valid breaks `tripped`"),
        ("  broken: x.shape[3] == 0\n", "IndexError"),
        ("undefined: {most: x.ndim > 0}\n", "drawn as valid are undefined"),
        ("examples: [{x: 1, factor: 2, y: 3}]\n", "example 1 states another `y`"),
        ("laws: {wrong: 'Scale(y, factor=2) == x'}\n", "the reference breaks"),
    ],
)
def test_lint(tmp_path, addition, cause):
    catalogue = load(tmp_path, SPEC + addition)
    found = [problem.cause for problem in problems(catalogue["Scale"], Oracle(catalogue))]
    assert (cause in found[0]) if cause else not found


def evaluate(text, **env):
    return compile_expression(text, Scope(env), lambda: Place("test")).evaluate(env)


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "open('f')",
        "x.__class__",
        "x.tofile('f')",
        "(lambda: 1)()",
        "[f for f in [len]]",
        "f'{x}'",
        "(y := 1)",
        "[0 for x.shape in [1]]",
        "max(**x)",
        "sqrt(x, x)",
        "9 ** 9 ** 9",
        "1 << 10 ** 10",
        "[0] * 10 ** 12",
        "'%99999999999d' % 1",
        "sum(range(10 ** 12))",
        "[0 for a in range(9999) for b in range(9999)]",
        "full([10 ** 6, 10 ** 6], 0)",
        "full([10 ** 6, 1], 0) - full([10 ** 6], 0)",
        "full([10 ** 5, 1], 0) < full([10 ** 5], 0)",
    ],
)
def test_an_expression_can_neither_escape_nor_run_away(text):
    with pytest.raises(SpecError):
        evaluate(text, x=np.ones(2))


EXPRESSIONS = st.recursive(
    st.integers(-9, 9).map(lambda number: f"({number})") | st.just("n"),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [f"({{}} {op} {{}})" for op in ("+", "-", "*", "//", "%", "&", "|", "<", "==", "and", "or")]
            + ["min({}, {})", "sum([{}] * 2 + [*[{}]])", "[n + {} for n in range(3)][{} % 3]", "({} if n else {})"]
        ),
        inner,
        inner,
    ),
)


@settings(max_examples=300)
@given(EXPRESSIONS, st.integers(-3, 3))
def test_expressions_mean_what_they_mean_in_python(text, n):
    try:
        want = eval(compile(ast.parse(text, mode="eval"), "test", "eval"), {"n": n})
    except ZeroDivisionError:
        with pytest.raises(SpecError):
            evaluate(text, n=n)
    else:
        assert evaluate(text, n=n) == want


PIECES = [*"[]{}:,&*!|>'\"#-\t\n 0.", "null", "[]", "{}", "true", "\x00", "é", "<<", "2001-13-45", "extends: unary\n"]


@settings(max_examples=500)
@given(st.lists(st.tuples(st.integers(0, len(SPEC)), st.integers(0, 30), st.sampled_from(PIECES)), max_size=3))
def test_a_damaged_spec_loads_or_gets_a_message(tmp_path_factory, edits):
    text = SPEC
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    try:
        assert load(tmp_path_factory.mktemp("specs"), text).own
    except SpecError as error:
        assert error.cause and error.suggestion  # noqa: PT017, PT018


def test_built_in_expressions_are_allowed_and_name_real_operators():
    catalogue = Catalogue()
    named = {name for spec in catalogue.select() for expression in spec.expressions for name in expression.operators}
    assert named
    assert [name for name in named if name not in catalogue] == []
