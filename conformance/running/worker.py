"""A session in a process of its own, so that a crash or a hang costs one case; or in this process, to debug."""

import atexit
import contextlib
import mmap
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

TICK, CASE, STEP, ELEMENTS = range(4)
"""The cells of the pulse, by which the watchdog follows the worker."""
OUTSIDE = -1
"""The step while no backend call runs."""

_POLL_SECONDS = 0.05
_OUTSIDE_SECONDS = 300
"""For loading the backend, and for making a case."""
_LEAST_BYTES = 4 << 30
"""A call that takes a worker past this, and past a quarter of the machine's memory, is stopped."""
_HUGE_ELEMENTS = 2**31
_ENVIRONMENT = {"OMP_WAIT_POLICY": "PASSIVE", "OPENBLAS_NUM_THREADS": "1"}
"""Idle library threads must not spin on the cores that other workers need."""


class WorkerLostError(Exception):
    """The worker died or hung. The next request starts another."""

    def __init__(self, hung: bool, reason: str, case: int, step: int) -> None:
        super().__init__(reason)
        self.hung, self.reason, self.case, self.step = hung, reason, case, step


class Worker(Protocol):
    timeout: float
    """The seconds that one call on small tensors may take."""

    def request(self, method: str, *arguments: Any) -> Any:
        """Call a method of the session."""

    def stop(self) -> None:
        """Drop the session, so that the next request has a new one."""


class LocalWorker:
    def __init__(self, factory: Callable[[], Any], folders: Sequence[Path]) -> None:
        from .session import Session

        self.timeout = 0.0
        self._session = Session(factory, folders)

    def request(self, method: str, *arguments: Any) -> Any:
        return getattr(self._session, method)(*arguments)

    def stop(self) -> None:
        """There is no process to replace."""


class ProcessWorker:
    def __init__(self, name: str, folders: Sequence[Path], timeout: float) -> None:
        self.timeout = timeout
        self._name, self._folders = name, list(folders)
        self._child: _Child | None = None
        self._closed = False

    def start(self) -> "_Child":
        if self._closed:
            raise KeyboardInterrupt
        if self._child is None:
            self._child = _take_spare() or _Child()
            self._child.greet(self._name, self._folders)
        return self._child

    def request(self, method: str, *arguments: Any) -> Any:
        child = self.start()
        try:
            failed, answer = child.ask((method, arguments), self.timeout)
        except WorkerLostError:
            self.stop()
            if self._closed:
                raise KeyboardInterrupt from None
            raise
        if failed:
            raise answer
        return answer

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def abandon(self) -> None:
        """From any thread: kill the process, and start no other."""
        self._closed = True
        if child := self._child:
            child.kill()


class _Child:
    """Requests and answers are pickled over its standard streams; what it prints goes to a log."""

    def __init__(self) -> None:
        self._files = contextlib.ExitStack()
        folder = Path(self._files.enter_context(tempfile.TemporaryDirectory(prefix="opconform-")))
        self._log = self._files.enter_context((folder / "log").open("w+b"))
        (folder / "pulse").write_bytes(bytes(32))
        self._pulse = open_pulse(folder / "pulse")
        self._pulse[STEP] = OUTSIDE
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-X", "faulthandler", "-m", f"{__package__}.serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=_ENVIRONMENT | dict(os.environ),
            start_new_session=True,
        )
        self._folder = folder
        self._greeting: Any = None
        self._timeout: float | None = None
        self._hung, self._stopped_for = False, ""
        self._done = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def greet(self, name: str, folders: list[Path]) -> None:
        """Name its backend. This goes with the first request."""
        self._greeting = name, folders, self._folder / "pulse", sys.path

    def ask(self, request: Any, timeout: float) -> Any:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None
        assert stdout is not None
        self._timeout = timeout
        try:
            for message in filter(None, (self._greeting, request)):
                pickle.dump(message, stdin)
            self._greeting = None
            stdin.flush()
            return pickle.load(stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise WorkerLostError(self._hung, self._fate(), self._pulse[CASE], self._pulse[STEP]) from None
        finally:
            self._timeout = None

    def kill(self) -> None:
        """The whole process group, so that nothing that the backend started is left."""
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()

    def close(self) -> None:
        self._done.set()
        self.kill()
        with contextlib.suppress(OSError), self._process:
            pass
        self._files.close()

    def _watch(self) -> None:
        """Counts polls, not the clock, so that a suspended machine does not look like a hang."""
        import psutil

        tick, stalled = 0, 0.0
        most_bytes = max(_LEAST_BYTES, psutil.virtual_memory().total // 4)
        while not self._done.wait(_POLL_SECONDS):
            timeout, pulse = self._timeout, self._pulse
            stalled = stalled + _POLL_SECONDS if timeout is not None and pulse[TICK] == tick else 0.0
            tick = pulse[TICK]
            calling = pulse[STEP] != OUTSIDE
            allowed = (timeout or 0) * (1 + pulse[ELEMENTS] / 2**20) if calling else _OUTSIDE_SECONDS
            if stalled > allowed:
                self._hung, self._stopped_for = True, f"no answer in {allowed:.2g} s"
            with contextlib.suppress(psutil.Error):
                bounded = calling and stalled and pulse[ELEMENTS] < _HUGE_ELEMENTS
                if bounded and psutil.Process(self._process.pid).memory_info().rss > most_bytes:
                    self._stopped_for = f"stopped for using more than {most_bytes >> 30} GiB of memory"
            if self._stopped_for or self._process.poll() is not None:
                self.kill()
                return

    def _fate(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.kill()
        code = self._process.wait()
        if self._stopped_for:
            return self._stopped_for
        fate = f"exit status {code}" if code >= 0 else f"signal {-code} ({signal.strsignal(-code)})"
        self._log.seek(max(0, os.fstat(self._log.fileno()).st_size - 8000))
        printed, _, stack = self._log.read().decode(errors="replace").partition("Fatal Python error")
        frames = [line.strip() for line in stack.rpartition("Current thread")[2].splitlines() if "File " in line]
        return "; ".join([fate, *(line[:200] for line in printed.strip().splitlines()[-1:]), *frames[:1]])


_spares: list[_Child] = []


def start_spare() -> None:
    """Start a process now that a worker will need soon, so that its imports overlap with other work."""
    if not _spares:
        _spares.append(_Child())


def _take_spare() -> _Child | None:
    with contextlib.suppress(IndexError):
        return _spares.pop()
    return None


@atexit.register
def stop_spares() -> None:
    while spare := _take_spare():
        spare.close()


def open_pulse(path: Path) -> Any:
    with path.open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
