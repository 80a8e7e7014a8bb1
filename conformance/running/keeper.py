"""A small process that outlives a killed run, to end the processes that the run started and delete their files."""

import atexit
import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from functools import cache
from typing import Any

APART: dict[str, Any] = {"start_new_session": True, "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)}
"""The options of `Popen` that keep Ctrl-C from a process, on every platform."""
_lock = threading.Lock()


def kill_tree(pid: int) -> None:
    """End a process that was started APART, and all that it started."""
    import psutil

    family = []
    with contextlib.suppress(psutil.Error):
        leader = psutil.Process(pid)
        family = [leader, *leader.children(recursive=True)]
    for process in family:
        with contextlib.suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":  # Where there are process groups, they also hold the children of a dead leader.
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def keep(pid: int, folder: str = "") -> None:
    """Have this process tree ended, and this folder deleted, if the run ends before `release`."""
    _tell([pid, folder])


def release(pid: int) -> None:
    _tell([pid, None])


def _tell(message: list[object]) -> None:
    with _lock, contextlib.suppress(OSError):
        pipe = _keeper().stdin
        assert pipe is not None
        pipe.write(json.dumps(message).encode() + b"\n")


@cache
def _keeper() -> "subprocess.Popen[bytes]":
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-P", __file__]
    return subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, **APART)


@atexit.register
def _dismiss() -> None:
    if _keeper.cache_info().currsize:
        with contextlib.suppress(subprocess.TimeoutExpired):
            _keeper().communicate(timeout=1)


def _main() -> None:
    """Standard input ends when the run does, however it does."""
    kept: dict[int, str] = {}
    for pid, folder in map(json.loads, sys.stdin):
        if folder is None:
            kept.pop(pid, None)
        else:
            kept[pid] = folder
    for pid, folder in kept.items():
        kill_tree(pid)
        if folder:
            shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _main()
