"""Runs a record's failures again."""

import dataclasses
import math
from collections import defaultdict

from ...backends.names import is_built_in
from ...reports.record import Failure, Run
from ...spec.model import Spec
from ..drive.naming import named
from ..triage.baseline import Entry
from .options import Options, UsageError
from .runner import Runner
from .target import Target
from .unit import Outcome, Unit


class Replay(Runner):
    """Each failure runs on the backend that had it, or on every one of `chosen`."""

    def __init__(self, run: Run, options: Options, chosen: bool) -> None:
        """Unless they are `chosen`, `options.backends` are those of the settings."""
        self._failures: dict[tuple[str | None, str], list[Failure]] = defaultdict(list)
        backends = dict.fromkeys(options.backends if chosen else ())
        for result in run.results:
            if result.failures and not chosen:
                backends[backend := _trusted(result.backend, options)] = None
            for failure in result.failures:
                self._failures[None if chosen else named(backend, options.root).name, result.op].append(failure)
        if not self._failures:
            raise UsageError("the record holds no failure to replay")
        ops = options.ops or list(dict.fromkeys(op for _, op in self._failures))
        super().__init__(
            dataclasses.replace(
                options,
                backends=list(backends),
                ops=ops,
                seed=run.seed,
                cases=0,
                sweep=False,
                strict=run.strict,
                only=(),
                signatures=None,
                model=None,
                opset=options.opset or _opset_of(run),
            )
        )

    def units(self) -> list[tuple[Target, Spec]]:
        return [unit for unit in super().units() if self._failures_of(*unit)]

    def take_turn(
        self, target: Target, spec: Spec, known: tuple[Entry, ...], seconds: float = math.inf, left: float = math.inf
    ) -> Outcome:
        with self.worker(target) as worker:
            return Unit(target, spec, self.oracle, self.options, known).replay(worker, self._failures_of(target, spec))

    def _failures_of(self, target: Target, spec: Spec) -> list[Failure]:
        return self._failures.get((target.name, spec.op)) or self._failures.get((None, spec.op), [])


def _opset_of(run: Run) -> int | None:
    """That at which its failures were found."""
    opsets = {result.effort.opset for result in run.results if result.failures and result.effort}
    if len(opsets) > 1:
        raise UsageError("the record holds failures at several opsets. Choose one with --opset.")
    return next(iter(opsets), None)


def _trusted(name: str, options: Options) -> str:
    """A record may come from anyone, so it never chooses what is imported."""
    for backend in options.backends:
        if named(backend, options.root).is_named_by(name):
            return str(backend)
    if is_built_in(name):
        return name
    raise UsageError(
        f"the record names the backend {name}, and opconform loads no code that only a record names."
        " Name the backend with --backend, or in the settings."
    )
