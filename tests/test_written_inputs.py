"""A user's own operators that write to their inputs, and the fields that confine an input."""

from pathlib import Path

import pytest

from opconform.conformance import run
from opconform.conformance.case.layouts import geometry, is_among
from opconform.spec.model import DENSE_ROWS

STORE = """
op: Store
summary: Put each item in its slot of one table, and a third of it in that of another.
reference: reference.py:store
dtypes: [float32]
draw:
  n: extent(max=9)
inputs:
  items: {shape: "[n, extent(max=5)]", within: "[0.5, 8]", layouts: [rows]}
  copies: {shape: "[n + 2, items.shape[1]]"}
  thirds: {shape: copies.shape}
  slots: {dtype: int64, shape: "[n]", within: "[0, copies.shape[0] - 1]", distinct: true, skip: -1}
outputs:
  new_copies: {writes: copies}
  new_thirds: {writes: thirds, accuracy: 4 * ulp(r)}
undefined:
  shapes: >-
    items.ndim != 2 or slots.shape != items.shape[:1] or copies.shape[1:] != items.shape[1:]
    or thirds.shape != copies.shape
examples:
  - {items: [[3], [6]], copies: [[0], [0]], thirds: [[9], [9]], slots: [1, -1], new_thirds: [[9], [1]]}
"""
CENTRE = """
op: Centre
summary: Subtract from each row its mean, and return the means.
reference: reference.py:centre
dtypes: [float32]
inputs:
  x: {shape: "[extent(max=5), extent(min=1, max=33)]"}
outputs:
  centred: {writes: x, accuracy: auto}
  means: {accuracy: auto}
undefined:
  matrix: x.ndim != 2 or x.shape[1] == 0
"""
REFERENCE = """
def store(items, copies, thirds, slots):
    kept = slots >= 0
    copies[slots[kept]], thirds[slots[kept]] = items[kept], items[kept] / 3

def centre(x):
    means = x.mean(1)
    x -= means[:, None]
    return means
"""
KERNELS = """
def store(self, *tensors):
    items, copies, thirds, slots = (tensor.data for tensor in tensors)
    kept = slots != -1
    assert ((items >= 0.5) & (items <= 8)).all() and (items.size < 2 or items.strides[1] == 4)
    assert len(set(slots[kept])) == kept.sum() and (slots >= -1).all()
    copies[slots[kept]] = items[kept]
    thirds[slots[kept]] = items[kept] * np.float32(1 / 3)

def centre(self, tensor):
    x = tensor.data
    means = x[:, ::-1].cumsum(1)[:, -1] / np.float32(x.shape[1])
    x -= means[:, None]
    return Tensor(means)
"""
QUICK = {"specs": ["specs"], "jobs": 0, "signatures": 60}


@pytest.fixture
def backend(project):
    """Writes the specs, and gives what writes a backend in which one piece of text is replaced."""
    for name, text in {"store.yaml": STORE, "centre.yaml": CENTRE, "reference.py": REFERENCE}.items():
        project.write(f"specs/{name}", text)

    def write(right="", wrong=""):
        assert right in KERNELS
        return project.backend(KERNELS.replace(right, wrong), f"{project.path.name}.py")

    return write


def test_correct_kernels_pass_and_get_only_the_inputs_that_the_spec_allows(backend):
    results = run(backend(), ops=["Store", "Centre"], **QUICK).results
    assert [(result.status, result.failures) for result in results] == [("pass", [])] * 2


FAULTS = {
    "the exact one is an ulp off": ("Store", "= items[kept]\n", "= np.nextafter(items[kept], 9)\n", "in copies"),
    "the other is past its bound": ("Store", "1 / 3", "0.33333", "in thirds"),
    "it writes to a copy": ("Store", "thirds[slots", "thirds.copy()[slots", "in thirds"),
    "it skips nothing": ("Store", "    copies[slots[kept]] = items[kept]", "    copies[slots] = items", "in copies"),
    "it misses the last slot": ("Store", "slots != -1", "(slots + 1) % len(copies) > 0", "wrong values"),
    "it takes rows for contiguous": ("Store", "items.strides[1] == 4", "items.flags.c_contiguous", "valid call"),
    "it changes another input": ("Store", "(1 / 3)", "(1 / 3); items *= 2", "items"),
    "a derived bound on what it writes": ("Centre", "means[:, None]", "means[:, None].astype('float16')", "in x"),
    "a derived bound on what it returns": ("Centre", "Tensor(means)", "Tensor(means * 1.001)", "in means"),
}


@pytest.mark.parametrize(("op", "right", "wrong", "said"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_caught(backend, op, right, wrong, said):
    (result,) = run(backend(right, wrong), ops=[op], **QUICK).results
    assert any(said in failure.message for failure in result.failures), result.failures


def test_a_reproducer_fails_until_the_kernel_is_mended(backend, project):
    run(backend("1 / 3", "0.33333"), ops=["Store"], out="report", **QUICK)
    script = min(Path("report/repro").rglob("Store-values*.py"))
    code, output = project.python(script)
    assert (code, "thirds" in output) == (1, True), output
    backend()
    assert project.python(script)[0] == 0


@pytest.mark.parametrize("shape", [(5,), (1, 1, 2), (3, 4), (301, 8), (2, 3, 4)])
def test_the_last_axis_of_rows_is_dense(shape):
    allowed = [layout for layout in DENSE_ROWS if is_among(layout, DENSE_ROWS, shape)]
    assert {geometry(layout, shape).strides[-1] for layout in allowed} == {1}
    assert ("far" in allowed) == (shape in ((3, 4), (2, 3, 4)))


def test_ties_may_go_either_way_but_no_index_may_come_twice(project):
    project.write(
        "specs/pair.yaml",
        """
        op: Pair
        summary: Any two places in a row of three.
        dtypes: [float32]
        inputs: {x: {shape: "[3]"}}
        outputs: {places: {dtype: int64, value: "[0, 1]", also: "[0, 1, 2]", distinct: 0}}
        """,
    )
    for places, wanted in (([2, 0], []), ([1, 1], ["1 or 0 or 2, but none twice along axis 0, at [1]"])):
        name = project.plain(f"def pair(self, x): return np.array({places})", f"pair_{places[0]}.py")
        (result,) = run(name, ops=["Pair"], **QUICK | {"signatures": 3}).results
        assert [failure.want for failure in result.failures] == wanted
