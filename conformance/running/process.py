"""One worker process: its requests and answers, its log, and the watchdog that stops it."""

import atexit
import contextlib
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, NamedTuple

from . import keeper
from .pulse import CASE, CELLS, ELEMENTS, LATE, OUTSIDE, PATIENT, STEP, TICK, map_pulse

_POLL_SECONDS = 0.05
_OUTSIDE_SECONDS = 300
"""For loading the backend, and for making a case."""
_LEAST_BYTES = 4 << 30
"""A call that takes this much more memory, and a quarter of the machine's, is stopped."""
_HUGE_ELEMENTS = 2**31
_LOG_BYTES = 8000
"""Only the end of what a worker prints is kept."""
ENVIRONMENT = {"OMP_WAIT_POLICY": "PASSIVE", "OPENBLAS_NUM_THREADS": "1"}
"""Idle library threads must not spin on the cores that other workers need."""
_REUSING_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(1 << 28), "MALLOC_MMAP_THRESHOLD_": str(1 << 25)}
"""Otherwise glibc gives each large temporary back, and a fifth of a run goes on faulting its pages in again."""


class Deadlines(NamedTuple):
    """The seconds that a call on small tensors may take."""

    first: float
    """The first time that its case runs, when the backend may be starting or compiling."""
    again: float
    """A case with a call that took longer than this runs again, and must then keep to it."""

    def scaled(self, elements: int) -> "Deadlines":
        return Deadlines(*(seconds * (1 + elements / 2**20) for seconds in self))


class WorkerLostError(Exception):
    """The worker died or hung. The next request starts another."""

    def __init__(self, hung: bool, reason: str, case: int, step: int) -> None:
        super().__init__(reason)
        self.hung, self.reason, self.case, self.step = hung, reason, case, step


class Process:
    """Requests and answers are pickled over its standard streams."""

    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="opconform-"))
        self.pulse_path = self._folder / "pulse"
        self.pulse_path.write_bytes(bytes(8 * CELLS))
        self._map = map_pulse(self.pulse_path)
        self._pulse = memoryview(self._map).cast("q")
        self._pulse[STEP] = OUTSIDE
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-X", "faulthandler", "-m", f"{__package__}.serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=ENVIRONMENT | _REUSING_MEMORY | dict(os.environ),
            **keeper.APART,
        )
        keeper.keep(self._process.pid, str(self._folder))
        self.slowest = 0.0
        """The seconds of its longest call that returned."""
        self.bloated = False
        """Whether its calls together have taken as much memory as one may."""
        self._deadlines: Deadlines | None = None
        self._hung, self._stopped_for, self._log = False, "", b""
        self._done = threading.Event()
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._logger = threading.Thread(target=self._keep_log, daemon=True)
        self._watchdog.start()
        self._logger.start()

    def ask(self, messages: list[Any], deadlines: Deadlines) -> Any:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None
        assert stdout is not None
        self._deadlines = deadlines
        try:
            for message in messages:
                pickle.dump(message, stdin)
            stdin.flush()
            return pickle.load(stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise WorkerLostError(self._hung, self._fate(), self._pulse[CASE], self._pulse[STEP]) from None
        finally:
            self._deadlines = None

    def kill(self) -> None:
        keeper.kill_tree(self._process.pid)

    def close(self) -> None:
        self._done.set()
        self._watchdog.join()
        self.kill()
        self._process.wait()
        for stream in filter(None, (self._process.stdin, self._process.stdout)):
            with contextlib.suppress(OSError):
                stream.close()
        self._pulse.release()
        self._map.close()
        shutil.rmtree(self._folder, ignore_errors=True)
        keeper.release(self._process.pid)

    def _keep_log(self) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as stream:
            while printed := os.read(stream.fileno(), 1 << 16):
                self._log = (self._log + printed)[-_LOG_BYTES:]

    def _watch(self) -> None:
        """Counts polls, not the clock, so that a suspended machine does not look like a hang."""
        import psutil

        most_bytes = max(_LEAST_BYTES, psutil.virtual_memory().total // 4)
        pulse, tick, stalled, calling = self._pulse, 0, 0.0, False
        loaded = before_call = used = 0
        while not self._done.wait(_POLL_SECONDS):
            with contextlib.suppress(psutil.Error):
                memory = psutil.Process(self._process.pid).memory_info()
                used = memory.rss - getattr(memory, "shared", 0)
            if (deadlines := self._deadlines) is None or pulse[TICK] != tick:
                self.slowest = max(self.slowest, stalled if calling else 0.0)
                tick, stalled, before_call = pulse[TICK], 0.0, used
            else:
                stalled += _POLL_SECONDS
            if calling := pulse[STEP] != OUTSIDE:
                loaded = loaded or used
                self.bloated = used - loaded > most_bytes
                if used - before_call > most_bytes and pulse[ELEMENTS] < _HUGE_ELEMENTS:
                    self._stopped_for = f"stopped for taking more than {most_bytes >> 30} GiB of memory in one call"
            if deadlines:
                self._mind(deadlines.scaled(pulse[ELEMENTS]) if calling else None, stalled)
            if self._stopped_for or self._process.poll() is not None:
                self.kill()
                return

    def _mind(self, deadlines: Deadlines | None, stalled: float) -> None:
        allowed = (
            _OUTSIDE_SECONDS if deadlines is None else deadlines.first if self._pulse[PATIENT] else deadlines.again
        )
        if stalled > allowed:
            self._hung, self._stopped_for = True, f"no answer in {allowed:.3g} s"
        elif deadlines and stalled > deadlines.again:
            self._pulse[LATE] = 1

    def _fate(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.kill()
        code = self._process.wait()
        if self._stopped_for:
            return self._stopped_for
        self._logger.join(1)
        fate = f"exit status {code}" if code >= 0 else f"signal {-code} ({signal.strsignal(-code)})"
        printed, _, stack = self._log.decode(errors="replace").partition("Fatal Python error")
        frames = [line.strip() for line in stack.rpartition("Current thread")[2].splitlines() if "File " in line]
        return "; ".join([fate, *(line[:200] for line in printed.strip().splitlines()[-1:]), *frames[:1]])


_spares: list[Process] = []


def start_spare() -> None:
    """Start a process now that a worker will need soon, so that its imports overlap with other work."""
    if not _spares:
        _spares.append(Process())


def take_spare() -> Process | None:
    with contextlib.suppress(IndexError):
        return _spares.pop()
    return None


@atexit.register
def stop_spares() -> None:
    while spare := take_spare():
        spare.close()
