"""Runs a reproducer before it is offered."""

import contextlib
import os
import subprocess
import sys
import threading
from pathlib import Path

from ...reports.store import write_atomically
from ..running import keeper
from ..running.process import ENVIRONMENT
from ..running.target import Target
from ..running.worker import WARM_UP
from ..triage.trials import FailingCase
from .reproducer import GONE, NOT_SHOWN, STARTED, reproducer

_LOADING_SECONDS = 120


def write_rehearsed(path: Path, failing: FailingCase, target: Target, timeout: float) -> bool | None:
    """Write a script, and say whether it fails; None if it cannot even load the backend here.

    What a crash needs of the heap may be lost in shrinking, so the case that first showed it gets a turn too.
    """
    for candidate in filter(None, [failing, failing.original]):
        _write(path, *reproducer(candidate, target, timeout))
        if (fails := _fails(path, _LOADING_SECONDS + (WARM_UP + 1) * timeout)) is not False:
            return fails
    script, data = reproducer(failing, target, timeout)
    _write(path, script.replace(GONE, NOT_SHOWN), data)
    return False


def _write(path: Path, script: str, data: bytes | None) -> None:
    write_atomically(path, script)
    if data:
        write_atomically(path.with_suffix(".npz"), data)
    else:
        path.with_suffix(".npz").unlink(missing_ok=True)


def _fails(path: Path, seconds: float) -> bool | None:
    process = subprocess.Popen(
        [sys.executable, "-B", path],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=ENVIRONMENT | dict(os.environ) | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        **keeper.APART,
    )
    keeper.keep(process.pid)
    said: set[str] = set()

    def listen() -> None:
        assert process.stdout is not None
        with process.stdout as stream:
            while line := stream.readline(1 << 16):
                said.update(words for words in (STARTED, GONE) if words.encode() in line)

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    try:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
    finally:
        keeper.kill_tree(process.pid)
        keeper.release(process.pid)
    status = process.wait()
    listener.join(1)
    return (status != 0 and GONE not in said) if STARTED in said else None
