"""Memory in which a native kernel's faults show: pages that end an array, dirty allocations, and vast buffers.

Reproducers carry a copy.
"""

import contextlib
import ctypes
import mmap
import os
import sys
import weakref
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from ...spec.dtypes import Array
from ..case.layouts import Geometry, window

_MAX_LENT = 8192
"""A process can have only so many mappings, and a backend may never let go of its arrays."""
_MAX_SPARE_PAGES = 4096
"""Of each size; and of those that have been touched in one vast buffer."""
_VAST_STEP = 1 << 28
"""The elements of a vast buffer are a multiple of this, so that most views can use the same one."""
_MAX_SPARE_VAST = 2
_M_PERTURB, _ALL_ONES = -6, 0x100
"""glibc fills what it allocates with the complement of this option's low byte: NaN as a float, -1 as an integer."""

_spare = dict[int, list[mmap.mmap]]()
_spare_vast = dict[int, list[tuple[mmap.mmap, int]]]()
_lent = dict[int, Any]()


class _Pages(mmap.mmap):
    base = None
    """So that a walk along `base` to an array's owner ends here."""


def fenced(array: Array, slack: int = 0) -> Array:
    """A copy that ends `slack` bytes before a page which can be neither read nor written."""
    if len(_lent) >= _MAX_LENT:
        return array.copy()
    if not array.size and array.dtype.type.__module__ == "ml_dtypes":
        slack += 1  # NumPy's own masked copy reads an element of an empty array of such a dtype.
    size = array.nbytes + -(-slack // 8) * 8
    pages = 1 << (size // mmap.PAGESIZE).bit_length() if size < 1 << 24 else size // mmap.PAGESIZE + 1
    spare = _spare.setdefault(pages, [])
    memory = spare.pop() if spare else _ending_in_a_fence(pages)
    owner: Array = np.ndarray(array.shape, array.dtype, memory, pages * mmap.PAGESIZE - size)
    owner[...] = array

    def take_back(_: object) -> None:
        del _lent[id(memory)]
        if (len(spare) + 1) * pages <= _MAX_SPARE_PAGES:
            spare.append(memory)

    _lent[id(memory)] = weakref.ref(owner, take_back)
    return owner.view()  # It then has the same `base` as every view of it.


def _ending_in_a_fence(pages: int) -> mmap.mmap:
    memory = _mapped((pages + 1) * mmap.PAGESIZE)
    fence = ctypes.c_void_p(np.frombuffer(memory, np.uint8).ctypes.data + pages * mmap.PAGESIZE)
    if sys.platform == "win32":
        ctypes.windll.kernel32.VirtualProtect(fence, ctypes.c_size_t(1), 1, ctypes.byref(ctypes.c_ulong()))
    else:
        _libc().mprotect(fence, ctypes.c_size_t(mmap.PAGESIZE), 0)
    return memory


def far_apart(array: Array, geometry: Geometry) -> Array:
    """A vast buffer of zeros with `array` laid out in it. It is used again, since touching new pages is slow."""
    size = -(-geometry.size // _VAST_STEP) * _VAST_STEP * array.itemsize
    spare = _spare_vast.setdefault(size, [])
    memory, touched = spare.pop() if spare else (_vast(size), 0)
    owner: Array = np.ndarray((geometry.size,), array.dtype, memory)
    elements, before = window(np.ndarray((geometry.size,), array.dtype, memory), array.shape, geometry), page_faults()
    elements[...] = array
    touched += page_faults() - before

    def take_back(_: object) -> None:
        del _lent[id(memory)]
        if touched <= _MAX_SPARE_PAGES and len(spare) < _MAX_SPARE_VAST:
            elements.view(f"u{elements.itemsize}")[...] = 0
            spare.append((memory, touched))

    _lent[id(memory)] = weakref.ref(owner, take_back)
    return owner.view()


def untouched(size: int, dtype: np.dtype) -> Array:
    """Zeros that take memory only where they are written."""
    return np.ndarray((size,), dtype, _vast(size * dtype.itemsize)).view()


def _vast(size: int) -> mmap.mmap:
    """OSError if the system commits memory that is never touched."""
    if sys.platform == "win32":
        raise OSError("Windows commits memory that is never touched")
    memory = _mapped(size, getattr(mmap, "MAP_NORESERVE", 0x4000 if sys.platform == "linux" else 0))
    if sys.platform == "linux":
        with contextlib.suppress(OSError):  # A kernel without huge pages knows no such advice.
            memory.madvise(mmap.MADV_NOHUGEPAGE)
    return memory


def page_faults() -> int:
    """Of this process so far. It is asked only where `untouched` works."""
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_minflt


def _mapped(size: int, flags: int = 0) -> mmap.mmap:
    if sys.platform == "win32":
        return _Pages(-1, size)
    return _Pages(-1, size, flags=mmap.MAP_PRIVATE | flags)


@contextlib.contextmanager
def dirty_allocations() -> Iterator[None]:
    """With glibc, all that `malloc` gives meanwhile is filled, whatever its size."""
    if sys.platform != "linux" or not hasattr(_libc(), "gnu_get_libc_version"):
        yield
        return
    _libc().mallopt(_M_PERTURB, _ALL_ONES)
    try:
        yield
    finally:
        _libc().mallopt(_M_PERTURB, _usual_perturbation())


@cache
def _usual_perturbation() -> int:
    setting = os.environ.get("MALLOC_PERTURB_", "")
    return int(setting) if setting.isdigit() else 0


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)
