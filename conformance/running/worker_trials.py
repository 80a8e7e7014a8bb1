"""The trials that triage asks for, run by a worker."""

from contextlib import AbstractContextManager
from functools import cached_property

from ...reports.frozen import FrozenCase
from ..generate.generator import Generator
from ..generate.plan import Plan
from ..judge.verdict import Verdict
from ..oracle.oracle import Oracle
from ..triage.trials import Trials
from .job import Job
from .worker import ProcessWorker, Worker

_RACE_EFFORT = 8
"""A race that has gone wrong once gets so many times the usual rounds."""


class WorkerTrials(Trials):
    def __init__(self, worker: Worker, job: Job, oracle: Oracle, effort: int = _RACE_EFFORT) -> None:
        self.worker, self.job, self._oracle, self._effort = worker, job, oracle, effort
        self.survives_crashes = isinstance(worker, ProcessWorker)

    @cached_property
    def generator(self) -> Generator:
        return self.job.generator(self._oracle)

    @cached_property
    def plan(self) -> Plan:
        return self.job.plan(self._oracle)

    def verdict(self, frozen: FrozenCase, warm: bool = False) -> Verdict | None:
        return self.worker.attempt(self.job, frozen, self._effort, warm)

    def restart(self) -> None:
        self.worker.stop()

    def expecting_a_hang(self, share: float = 1.0) -> AbstractContextManager[float]:
        return self.worker.expecting_a_hang(share)
