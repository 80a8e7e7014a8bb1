"""The folder that a run writes: the record as it grows, the reproducers, then the reports."""

import hashlib
import re
import time
from collections import Counter
from pathlib import Path

from ..reports.files import write_reports
from ..reports.store import check_writable, write_atomically, write_run
from .running.runner import Runner
from .running.target import Target
from .running.unit import Outcome

_SAVE_SECONDS = 0.3


class Output:
    def __init__(self, folder: Path, runner: Runner) -> None:
        self._folder, self._runner = folder, runner
        self._saved_at, self._saved = 0.0, 0

    def save_all(self) -> None:
        write_run(self._runner.record, self._folder)
        write_reports(self._runner.record, self._folder)

    def keep_up(self) -> None:
        """Save the record if it has new results, but not so often that saving slows the run."""
        record = self._runner.record
        if len(record.results) != self._saved and time.monotonic() > self._saved_at + _SAVE_SECONDS:
            write_run(record, self._folder)
            self._saved_at, self._saved = time.monotonic(), len(record.results)

    def write_reproducers(self, target: Target, outcome: Outcome) -> None:
        seen = Counter[str]()
        for failure, finding in zip(outcome.result.failures, outcome.findings, strict=True):
            if finding is None or not target.loadable:
                continue
            from .reproducer import reproducer

            seen[failure.id] += 1
            stem = failure.id.replace("/", "-") + (f"-{seen[failure.id]}" if seen[failure.id] > 1 else "")
            path = Path("repro", self._folder_of(target), f"{stem}.py")
            script, data = reproducer(finding, target, self._runner.options.timeout)
            check_writable(self._folder / path.parent)
            write_atomically(self._folder / path, script)
            if data:
                write_atomically(self._folder / path.with_suffix(".npz"), data)
            failure.reproducer = path.as_posix()

    def _folder_of(self, target: Target) -> str:
        """A short, harmless name that no other backend of the run has."""
        names = [_plain(other.name) for other in self._runner.targets]
        name = _plain(target.name)
        unique = [other.lower() for other in names].count(name.lower()) == 1
        return name if unique else f"{name}-{hashlib.sha256(ascii(target.name).encode()).hexdigest()[:6]}"


def _plain(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", name.rpartition(".py:")[2]).strip("-")[-60:] or "backend"
