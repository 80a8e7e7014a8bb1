"""Keeps the processor's floating-point mode, such as flush-to-zero, apart for a backend and for the reference.

A backend that changes the mode would otherwise change the data, the reference and the comparisons with it.
Reproducers carry a copy.
"""

import contextlib
import ctypes
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from ctypes.util import find_library
from functools import cache
from typing import Any

_SUBNORMAL = 5e-324
_NEGLIGIBLE = 2.0**-60
_MODE_BYTES = 128
"""More than any platform's `fenv_t`."""


class _Thread(threading.local):
    theirs: bytes | None = None
    """The mode that is set aside while our code runs; None if it is the standard one."""
    depth = 0


_thread = _Thread()


def as_backend(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call a backend's code in the mode that it last left, and return in the standard one."""
    if _thread.theirs:
        _c_library().fesetenv(_thread.theirs)
    try:
        return function(*args, **kwargs)
    finally:
        _set_aside()


@contextlib.contextmanager
def standard_mode() -> Iterator[None]:
    """For our code in a user's process, which gets its own mode back afterwards."""
    if not _thread.depth:
        _set_aside()
    _thread.depth += 1
    try:
        yield
    finally:
        _thread.depth -= 1
        if not _thread.depth and _thread.theirs:
            _c_library().fesetenv(_thread.theirs)
            _thread.theirs = None


def _set_aside() -> None:
    if _SUBNORMAL + _SUBNORMAL > 0 and 1 + _NEGLIGIBLE == 1 - _NEGLIGIBLE:
        _thread.theirs = None
    else:
        _thread.theirs = _present_mode()
        _c_library().fesetenv(_first_mode())


def _present_mode() -> bytes:
    _c_library().fegetenv(mode := ctypes.create_string_buffer(_MODE_BYTES))
    return mode.raw


@cache
def _first_mode() -> bytes:
    """That of a new process. C names it with a macro, which ctypes cannot reach."""
    code = f"import ctypes, sys; ctypes.CDLL(sys.argv[1]).fegetenv(m := ctypes.create_string_buffer({_MODE_BYTES}))"
    return subprocess.check_output([sys.executable, "-Ic", f"{code}; sys.stdout.buffer.write(m)", _c_library()._name])


@cache
def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL("ucrtbase" if sys.platform == "win32" else find_library("m"))
