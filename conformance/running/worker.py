"""A session in a process of its own, so that a crash or a hang costs one case; or in this process, to debug."""

import contextlib
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...reports.frozen import FrozenCase
from ...spec.catalogue import SpecSource
from ..judge.verdict import FATAL, Verdict, Violation
from .job import Job
from .process import Deadlines, Process, WorkerLostError, start_spare, take_spare
from .session import Session

WARM_UP = 6
"""The first run of a case may take so many times the timeout."""


class Worker(ABC):
    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self.deadlines = Deadlines(WARM_UP * timeout, timeout)
        self.slowest = 0.0
        """The seconds of its longest call that returned."""

    @abstractmethod
    def request(self, method: str, *arguments: Any) -> Any:
        """Call a method of the session."""

    @abstractmethod
    def stop(self) -> None:
        """Drop the session, so that the next request has a new one."""

    @abstractmethod
    def expect_restarts(self) -> None:
        """Get ready to replace the session soon."""

    def attempt(self, job: Job, frozen: FrozenCase, effort: int = 1, warm: bool = False) -> Verdict | None:
        """Run one case, on a new instance unless `warm`; None if it cannot be run. A spoilt session is replaced."""
        try:
            verdict: Verdict | None = self.request("attempt", job, frozen, effort, warm)
        except WorkerLostError as lost:
            return Verdict(self.violation_for(lost))
        if verdict and verdict.violation and verdict.violation.check in FATAL:
            self.stop()
        return verdict

    def violation_for(self, lost: WorkerLostError) -> Violation:
        late = f"did not return within --timeout {self.timeout:g}"
        check, message = ("hang", late) if lost.hung else ("crash", "killed the process")
        return Violation(check, message, got=lost.reason, step=max(lost.step, 0), noticed_by=check)

    @contextlib.contextmanager
    def expecting_a_hang(self, share: float = 1.0) -> Iterator[float]:
        """Wait a share of the timeout, and for a warm-up only twice as long as any has yet taken."""
        usual = self.deadlines
        self.deadlines = Deadlines(min(share * usual.again + 2 * self.slowest, usual.first), share * usual.again)
        try:
            yield 2 * self.slowest
        finally:
            self.deadlines = usual


class LocalWorker(Worker):
    def __init__(self, factory: Callable[[], Any], specs: Sequence[SpecSource], timeout: float) -> None:
        super().__init__(timeout)
        self._session = Session(factory, specs)

    def request(self, method: str, *arguments: Any) -> Any:
        return getattr(self._session, method)(*arguments)

    def stop(self) -> None:
        """There is no process to replace."""

    def expect_restarts(self) -> None:
        """Nor one to start."""


class ProcessWorker(Worker):
    def __init__(self, address: str, specs: Sequence[SpecSource], timeout: float) -> None:
        super().__init__(timeout)
        self._address, self._specs = address, list(specs)
        self._process: Process | None = None
        self._closed = False

    def request(self, method: str, *arguments: Any) -> Any:
        if self._closed:
            raise KeyboardInterrupt
        messages: list[Any] = [(method, arguments)]
        if self._process and self._process.bloated:
            self.stop()
        if self._process is None:
            self._process = take_spare() or Process()
            messages.insert(0, (self._address, self._specs, self._process.pulse_path, sys.path))
        process = self._process
        try:
            failed, answer = process.ask(messages, self.deadlines)
        except WorkerLostError:
            self.stop()
            if self._closed:
                raise KeyboardInterrupt from None
            raise
        finally:
            self.slowest = max(self.slowest, process.slowest)
        if failed:
            raise answer
        return answer

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def expect_restarts(self) -> None:
        start_spare()

    def abandon(self) -> None:
        """From any thread: kill the process, and start no other."""
        self._closed = True
        if process := self._process:
            process.kill()
