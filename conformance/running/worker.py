"""A session in a process of its own, so that a crash or a hang costs one case; or in this process, to debug."""

import contextlib
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from .process import Deadlines, Process, WorkerLostError, take_spare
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

    @contextlib.contextmanager
    def expecting_a_hang(self, share: float = 1.0) -> Iterator[None]:
        """Wait a share of the timeout, and for a warm-up only twice as long as any has yet taken."""
        usual = self.deadlines
        self.deadlines = Deadlines(min(share * usual.again + 2 * self.slowest, usual.first), share * usual.again)
        try:
            yield
        finally:
            self.deadlines = usual


class LocalWorker(Worker):
    def __init__(self, factory: Callable[[], Any], folders: Sequence[Path], timeout: float) -> None:
        super().__init__(timeout)
        self._session = Session(factory, folders)

    def request(self, method: str, *arguments: Any) -> Any:
        return getattr(self._session, method)(*arguments)

    def stop(self) -> None:
        """There is no process to replace."""


class ProcessWorker(Worker):
    def __init__(self, address: str, folders: Sequence[Path], timeout: float) -> None:
        super().__init__(timeout)
        self._address, self._folders = address, list(folders)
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
            messages.insert(0, (self._address, self._folders, self._process.pulse_path, sys.path))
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

    def abandon(self) -> None:
        """From any thread: kill the process, and start no other."""
        self._closed = True
        if process := self._process:
            process.kill()
