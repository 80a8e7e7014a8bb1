"""Faults of native code that leave every result right, or that need memory in a particular state."""

import sys

import numpy as np
import pytest

from opconform import run
from opconform.backends.numpy_backend import NumpyBackend
from opconform.conformance.case.layouts import geometry, window
from opconform.conformance.drive.memory import far_apart, fenced

READS_A_WHOLE_VECTOR = """
    {}
    def neg(self, x):
        if x.dtype == np.float32 and x.size:
            ctypes.string_at(x.ctypes.data, -(-x.nbytes // 16) * 16)
        return np.asarray(-x)
"""


def test_a_read_past_the_end_is_caught_and_reproduced(project):
    project.plain(READS_A_WHOLE_VECTOR.format(""), head="import ctypes")
    assert project.run("Neg", "--signatures", "8")[0] == 1
    (failure,) = project.failures()
    assert (failure["id"], failure["reproduces"]) == ("Neg/crash", True)


def test_a_backend_can_declare_how_far_it_reads(project):
    project.plain(READS_A_WHOLE_VECTOR.format("reads_ahead = 16"), head="import ctypes")
    assert project.run("Neg", "--signatures", "40")[0] == 0


def test_live_arrays_never_share_pages_and_views_have_one_base():
    arrays = [fenced(np.full(n % 5, n)) for n in range(300) if n % 3 or fenced(np.zeros(4)) is None]
    assert [set(array) for array in arrays] == [{n} if n % 5 else set() for n in range(300) if n % 3]
    assert arrays[0][:1].base is arrays[0].base


@pytest.mark.skipif(sys.platform == "win32", reason="needs memory that costs nothing untouched")
def test_a_vast_buffer_is_shared_with_no_live_view_and_holds_nothing_of_an_earlier_one():
    wide, narrow = geometry("far", (2, 5)), geometry("far", (2, 3))
    live = window(far_apart(np.full((2, 5), 7), wide), (2, 5), wide)
    far_apart(np.full((2, 5), 8), wide)
    later = far_apart(np.full((2, 3), 9), narrow)
    assert live.tolist() == [[7] * 5] * 2
    assert later[:5].tolist() == [9, 9, 9, 0, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="needs glibc")
@pytest.mark.parametrize("size", [3, 300, 70_000])
def test_memory_that_is_never_written_is_never_zero(size):
    """It comes from a buffer of another size than the result's, and a kernel counts on its being zero."""

    class Unwritten(NumpyBackend):
        def abs(self, x, *, out=None):
            y = super().abs(x, out=out)
            if y.data.dtype == np.float32 and y.data.size == size:
                y.data += np.empty(size if size < 100 else 7 * size + 11, np.float32)[-size:].reshape(y.data.shape)
            return y

    (result,) = run(Unwritten(), ops=["Abs"], typical=f"Abs: X=[{size}]", signatures=4).results
    assert result.status == "fail"


@pytest.mark.skipif(sys.platform == "win32", reason="needs memory that costs nothing untouched")
def test_32_bit_offsets_are_caught_where_the_buffer_is_free_and_reported_where_it_is_not(project):
    kernel = """
        def neg(self, x, *, out=None):
            span = sum((n - 1) * abs(step) for n, step in zip(x.data.shape, x.data.strides)) // x.data.itemsize
            return super().abs(x, out=out) if span >= 2**31 else super().neg(x, out=out)
    """
    project.backend(kernel)
    assert project.run("Neg", "--signatures", "60")[0] == 1
    (failure,) = project.failures()
    assert ("far" in failure["calls"][0], failure["reproduces"]) == (True, True)
    project.backend(kernel + "\n        def from_numpy(self, array): return Tensor(array.copy())")
    assert project.run("Neg", "--signatures", "60")[0] == 0
    assert "would copy" in project.results()["Neg"]["not_run"]["layout far"]


def test_the_reproducer_of_unwritten_memory_dirties_it(project):
    project.plain("""
        def neg(self, x):
            y = np.empty(x.shape, x.dtype)
            y.reshape(-1)[: 40 if x.size > 40 else None] = -x.reshape(-1)[:40]
            return y
    """)
    assert project.run("Neg", "--signatures", "20")[0] == 1
    assert all(failure["case"]["dirty"] and failure["reproduces"] for failure in project.failures())
