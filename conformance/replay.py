"""Runs a record's failures again."""

import dataclasses
from collections import defaultdict

from ..reports.frozen import FrozenCase
from ..reports.record import Run
from ..spec.model import Spec
from .options import Options, UsageError
from .running.runner import Runner
from .running.target import Target
from .running.unit import Outcome


class Replay(Runner):
    """Each failure runs on the backend that had it, or with `options.backends`, on every one of those."""

    def __init__(self, run: Run, options: Options) -> None:
        self._cases: dict[tuple[str | None, str], list[FrozenCase]] = defaultdict(list)
        for result in run.results:
            for failure in result.failures:
                if failure.case:
                    self._cases[None if options.backends else result.backend, result.op].append(failure.case)
        if not self._cases:
            raise UsageError("the record holds no failure with a case to replay")
        backends = options.backends or list(dict.fromkeys(backend for backend, _ in self._cases))
        ops = options.ops or list(dict.fromkeys(op for _, op in self._cases))
        super().__init__(
            dataclasses.replace(options, backends=backends, ops=ops, seed=run.seed, cases=0, strict=run.strict)
        )

    def units(self) -> list[tuple[Target, Spec]]:
        return [unit for unit in super().units() if self._cases_of(*unit)]

    def run_unit(self, target: Target, spec: Spec, seconds: float = 0.0) -> Outcome:
        with self.worker(target) as worker:
            return self.unit(target, spec, worker).replay(self._cases_of(target, spec))

    def _cases_of(self, target: Target, spec: Spec) -> list[FrozenCase]:
        return self._cases.get((target.name, spec.op)) or self._cases.get((None, spec.op), [])
