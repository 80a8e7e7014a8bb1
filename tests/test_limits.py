"""An expression past a limit is refused, and one within the limits is not."""

import re
import sys

import pytest

from opconform.spec.templates import BUILT_IN

SPEC = """\
op: Foo
summary: A copy.
dtypes: [float32]
inputs:
  x: {shape: extents()}
outputs:
  y: {shape: x.shape, value: x}
errors:
  costly: "%s"
let:
  wide: full([10**5], 1.0)
  tall: full([10**5, 1], 1.0)
  big: full([2**24], 1.0)
  one: full([1, 1, 1, 1], 1.0)
"""
CAPPED = """
import os, resource, runpy
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
runpy.run_module("opconform", run_name="__main__")
"""
ELEMENTS, ITEMS, MEMORY = "16,777,216 elements", "5,000,000 items", "1,024 MiB"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps the memory of the command")


def run(project, *arguments, members="def foo(self, x): return Tensor(x.data.copy())"):
    """Runs with 2 GiB of memory, so that a limit that fails does not take the machine down."""
    options = ["--backend", project.backend(members), "--jobs", 1, "--cases", 20, "--no-sweep"]
    return project.python("-c", CAPPED, "run", *options, *arguments)


def run_foo(project, text, **options):
    project.write("specs/foo.yaml", text)
    return run(project, "--spec", "specs", "--op", "Foo", **options)


@pytest.mark.parametrize(
    ("expression", "limit"),
    [
        ("Tile(wide, [10**5])", ELEMENTS),
        ("Range(0, 10**10, 1)", ELEMENTS),
        ("MatMul(tall, wide[None])", ELEMENTS),
        ("Concat([wide] * 200, axis=0)", ELEMENTS),
        ("NonZero(reshape(big, [1] * 30 + [-1]))", ELEMENTS),
        ("Max([big] * 1000)", MEMORY),
        ("[big + i for i in range(1000)]", MEMORY),
        ("[(big + i)[:1] for i in range(1000)]", MEMORY),
        ("sqrt([wide] * 10**5)", ELEMENTS),
        ("sum([wide, tall])", ELEMENTS),
        ("tall + wide.values", ELEMENTS),
        ("[wide] == [tall]", ELEMENTS),
        ("full([1], [[[0] * 2000] * 2000] * 2000)", ITEMS),
        ("wide[None][cast(wide, 'int64') * 0]", ELEMENTS),
        ("sum(reshape(wide[:0], [0, 10**10]), axis=0)", ELEMENTS),
        ("big.values", ITEMS),
        ("zip(big, big)", ITEMS),
    ],
)
def test_a_clause_past_a_limit_is_refused(project, expression, limit):
    status, output = run_foo(project, SPEC % f"({expression}) is None")
    assert status == 2
    assert re.search(f"foo.yaml:9: .* is past a limit: .*{limit}", output), output


def test_a_call_that_is_undefined_even_for_small_operands_is_refused(project):
    status, output = run_foo(project, SPEC % "Conv(one, one, pads=[10**6] * 4, strides=[10**6] * 2) is None")
    assert (status, "Conv/too-costly" in output) == (2, True), output


def test_names_that_earlier_clauses_evaluated_count_as_memory(project):
    clauses = "".join(f"  c{i}: a{i}.size == 0\n" for i in range(30))
    lets = "".join(f"  a{i}: big + {i}\n" for i in range(30))
    status, output = run_foo(project, (SPEC % "False").replace("let:\n", f"{clauses}let:\n{lets}"))
    assert status == 2
    assert MEMORY in output


def test_a_bound_that_broadcasts_against_the_result_is_refused(project):
    text = (SPEC % "False").replace("{shape: x.shape, value: x}", "{value: wide, accuracy: tall}")
    status, output = run_foo(project, text)
    assert status == 2
    assert "foo.yaml:7: `tall` is past a limit" in output


@pytest.mark.parametrize("calls", ["True", "x.size != 3"], ids=["valid", "altered"])
def test_a_slow_clause_is_refused(project, calls):
    clause = f"{calls} and any(sum(wide + i) < 0 for i in range(10**6))"
    shorter = "import opconform.spec.budget as budget; budget.MAX_SECONDS = 0.5"
    project.write("sitecustomize.py", shorter)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(project.path), prepend=":")
        status, output = run_foo(project, (SPEC % clause).replace("extents()", '"[3]"'))
    assert status == 2
    assert re.search("foo.yaml:9: .* more than 0.5 seconds", output), output


def test_a_bound_may_make_dozens_of_temporaries_of_the_largest_size(project):
    total = " + ".join(f"abs(a - {i})" for i in range(20))
    text = SPEC % "False" + "  a: full([2**22], 1.0)\n"
    text = text.replace("value: x}", f"value: x, accuracy: 'eps * (min({total}) > 0) if x.ndim == 1 else 0'}}")
    status, output = run_foo(project, text)
    assert status == 0, output


@pytest.mark.parametrize("name", ["conv", "max_pool", "max", "layer_normalization"])
def test_a_copy_of_a_built_in_spec_works(project, name):
    text = next(BUILT_IN.rglob(f"{name}.yaml")).read_text()
    op = re.match(r"op: (\w+)", text)[1]
    project.write("reference.py", REFERENCE.format(name=name))
    project.write("specs/copy.yaml", text.replace("op: ", "reference: ../reference.py:run\nop: My", 1))
    status, output = run(project, "--spec", "specs", "--op", f"My{op}", members=f"my_{name} = NumpyBackend.{name}")
    assert status == 0, output


REFERENCE = """
from opconform.backends.numpy_backend import NumpyBackend

backend = NumpyBackend()

def wrap(x):
    return [wrap(part) for part in x] if isinstance(x, list) else None if x is None else backend.from_numpy(x)

def run(*inputs, **attrs):
    result = backend.{name}(*map(wrap, inputs), **attrs)
    return tuple(map(backend.to_numpy, result)) if isinstance(result, tuple) else backend.to_numpy(result)
"""
