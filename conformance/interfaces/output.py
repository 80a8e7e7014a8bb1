"""The folder that a run writes: the record as it grows, the reproducers, then the reports."""

import hashlib
import re
import time
from collections import Counter
from pathlib import Path

from ...reports.files import write_reports
from ...reports.folder import REPRODUCERS, remove_reproducers, set_record_aside
from ...reports.store import write_run
from ..running.runner import Runner
from ..running.target import Target
from ..running.unit import Outcome

_SAVE_SECONDS = 0.3


class OutputFolder:
    def __init__(self, folder: Path, runner: Runner) -> None:
        self._folder, self._runner = folder, runner
        self._absolute = folder.absolute()
        """A backend in this process may change the working folder."""
        self._saved_at, self._saved = 0.0, 0

    def take_over(self) -> None:
        set_record_aside(self._absolute)
        remove_reproducers(self._absolute)
        self.save_all()

    def save_all(self) -> None:
        write_run(self._runner.record, self._absolute)
        write_reports(
            self._runner.record, self._folder if self._folder.absolute() == self._absolute else self._absolute
        )

    def keep_up(self) -> None:
        """Save the record if it has new results, but not so often that saving slows the run."""
        record = self._runner.record
        if len(record.results) != self._saved and time.monotonic() > self._saved_at + _SAVE_SECONDS:
            write_run(record, self._absolute)
            self._saved_at, self._saved = time.monotonic(), len(record.results)

    def write_reproducers(self, target: Target, outcome: Outcome) -> None:
        """For the new failures."""
        seen = Counter[str]()
        for failure, failing in zip(outcome.result.failures, outcome.cases, strict=False):
            if failing is None or not target.loadable:
                continue
            from .rehearsal import write_rehearsed

            seen[failure.id] += 1
            stem = failure.id.replace("/", "-") + (f"-{seen[failure.id]}" if seen[failure.id] > 1 else "")
            path = Path(REPRODUCERS, self._folder_of(target), f"{stem}.py")
            failure.reproduces = write_rehearsed(self._absolute / path, failing, target, self._runner.options.timeout)
            failure.reproducer = path.as_posix()

    def _folder_of(self, target: Target) -> str:
        """A short, harmless name that no other backend of the run has."""
        names = [_plain(other.name) for other in self._runner.targets]
        name = _plain(target.name)
        unique = [other.lower() for other in names].count(name.lower()) == 1
        return name if unique else f"{name}-{hashlib.sha256(ascii(target.name).encode()).hexdigest()[:6]}"


def _plain(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", name.rpartition(".py:")[2]).strip("-")[-60:] or "backend"
