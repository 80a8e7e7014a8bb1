"""A whole run: loads the backends, shares the units among workers, and keeps the record as results come in."""

import contextlib
import datetime
import itertools
import math
import platform
import queue
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from typing import Any

import numpy as np

from ...backends import BUILT_IN, BackendUnavailableError
from ...reports.record import FORMAT, BackendInfo, Result, Run
from ...spec.catalogue import Catalogue
from ...spec.model import GRAPH, Spec
from ..oracle.oracle import Oracle
from ..triage.baseline import Baseline, Entry
from .model_run import for_the_model, results_without_calls
from .not_run import dtypes_of
from .options import Options, UsageError
from .process import stop_spares
from .target import Target
from .unit import Outcome, Unit
from .worker import ProcessWorker, Worker

_LEAST_SECONDS = 0.3
"""A later turn is this long at least, since it begins with making the plan again."""


class Runner:
    """Use it as a context manager: leaving it ends every worker."""

    def __init__(self, options: Options) -> None:
        self._started = time.monotonic()
        self.options = options = for_the_model(options, options.model) if options.model else options
        self._workers: list[Worker] = []
        self._idle: dict[Target, list[Worker]] = {}
        self._lock = threading.Lock()
        self._closed = False
        self._jobs = max(options.jobs, 1)
        self.oracle = Oracle(Catalogue(options.specs, options.opset))
        self.model = self.oracle.catalogue.model
        self.specs = self._selection()
        self.selected = self.specs
        """Those of them that will run, of which pytest may choose fewer."""
        self.baseline = Baseline(options.baseline, self.oracle.catalogue, options.shipped_baselines)
        options.check_tables(self.oracle.catalogue)
        self._units: dict[tuple[Target, Spec], Unit] = {}
        self.targets: list[Target] = []
        self.record = Run(
            format=FORMAT,
            complete=False,
            seed=options.seed,
            results=[],
            started=datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"),
            random_cases=options.cases,
            signatures=options.signatures,
            sweep=options.sweep,
            strict=options.strict,
            shard=options.shard,
            versions={
                "opconform": version("opconform"),
                "python": platform.python_version(),
                "numpy": np.__version__,
                "platform": f"{platform.system()} {platform.machine()}",
            },
            specs={spec.op: spec.digest for spec in self.specs},
            stale=self.baseline.unfounded(),
        )

    def _selection(self) -> list[Spec]:
        """Graphs are in it if they are named or nothing is; `runs` says on which backends."""
        catalogue, options = self.oracle.catalogue, self.options
        if self.model:
            return catalogue.select(list(self.model.calls))
        operators = catalogue.select(options.operators) if options.operators or not options.ops else []
        graphs = [catalogue[GRAPH]] if options.names_exactly(GRAPH) or not options.ops else []
        return [*operators, *(each for each in graphs if each not in operators)]

    def runs(self, target: Target, spec: Spec) -> bool:
        """Unless they are named, graphs run only on a backend that compiles."""
        wanted = not spec.is_graph or target.capabilities.limits.compiles or self.options.names_exactly(GRAPH)
        return wanted and spec.exists_at(target.opset)

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *exception: object) -> None:
        self._abandon()
        for worker in self._workers:
            worker.stop()
        stop_spares()

    def open(self) -> None:
        """Load every backend. One that was named must load; any other is recorded as unavailable."""
        targets = [Target(backend, self.options) for backend in self.options.backends or BUILT_IN]
        targets = list({target.name: target for target in targets}.values())
        infos: dict[Target, BackendInfo] = {}

        def open_one(target: Target) -> None:
            try:
                self._open(target)
                infos[target] = target.info
            except BackendUnavailableError as error:
                if self.options.backends:
                    raise UsageError(f"the backend {target.name} cannot be loaded: {error}") from error
                self._retire(target)
                infos[target] = BackendInfo(name=target.name, unavailable=str(error))

        for _ in self._in_threads([partial(open_one, target) for target in targets], targets):
            pass
        self.record.backends = [infos[target] for target in targets]
        self.targets = [target for target in targets if infos[target].unavailable is None]
        self.record.results = [
            Result(backend=info.name, op=spec.op, family=spec.family, status="unavailable", reason=info.unavailable)
            for info in self.record.backends
            for spec in self._share_of(info.name)
            if info.unavailable is not None and (self.options.ops or not spec.is_graph)
        ]
        if model := self.model:
            self.record.results += [
                each for target in self.targets for each in results_without_calls(model, target.name)
            ]

    def start_the_clock(self) -> None:
        self._started = time.monotonic()

    def _open(self, target: Target) -> None:
        with self.worker(target) as worker:
            target.open(worker, self.specs[0])
        if target.opset != self.options.opset:
            self.oracle.catalogue.at(target.opset).select(self.options.operators)

    def _share_of(self, backend: str) -> list[Spec]:
        """The shard's operators on a backend. Units are dealt in turn, so that each shard gets some of each family."""
        index, total = self.options.shard or (1, 1)
        dealt = [info.name for info in self.record.backends].index(backend) * len(self.specs)
        return self.specs[(index - 1 - dealt) % total :: total]

    def advice(self) -> Iterator[str]:
        """What to do next, for the author of a backend that still has stubs."""
        for target in self.targets:
            if stubs := [spec.op for spec in self.specs if target.is_stub(spec.op)]:
                yield f"Next: fill in a stub of {target.name} ({len(stubs)} left), such as `{target.method(stubs[0])}`."
                yield f"  `opconform show {stubs[0]}` describes it, and `opconform run --op {stubs[0]}` checks it."

    def units(self) -> list[tuple[Target, Spec]]:
        shares = ((target, spec) for target in self.targets for spec in self._share_of(target.name))
        units = [unit for unit in shares if self.runs(*unit)]
        return sorted(units, key=lambda unit: not unit[1].is_graph)  # Graphs take longest.

    def entries_for(self, target: Target, spec: Spec) -> tuple[Entry, ...]:
        with self._lock:
            lossy = self._is_lossy(target, spec)
            own = self.baseline.entries_for(target.named, target.capabilities, spec.op, lossy, target.opset)
            nodes = filter(target.method, self.oracle.catalogue) if spec.is_graph else ()
            of_nodes = (
                self.baseline.entries_for(target.named, target.capabilities, op, False, target.opset) for op in nodes
            )
            return tuple(itertools.chain(own, *of_nodes))

    def _is_lossy(self, target: Target, spec: Spec) -> bool:
        """Whether it is the first selected operator that loses a dtype, and so carries the round-trip failure."""
        lossy = (each for each in self.selected if target.method(each.op) and target.lossy.keys() & dtypes_of(each))
        return bool(target.lossy) and next(lossy, None) is spec

    def take_turn(
        self, target: Target, spec: Spec, known: tuple[Entry, ...], seconds: float = math.inf, left: float = math.inf
    ) -> Outcome | None:
        """Give a unit about `seconds`, of the `left` that the run has; None if it could use another turn."""
        unit = self._units.pop((target, spec), None) or Unit(target, spec, self.oracle, self.options, known)
        with self.worker(target) as worker:
            if unit.advance(worker, seconds, left) or left <= 0:
                return unit.conclude(worker, self._is_lossy(target, spec))
        self._units[target, spec] = unit
        return None

    def outcomes(
        self, finish: Callable[[Target, Outcome], None], units: list[tuple[Target, Spec]] | None = None
    ) -> Iterator[Outcome | None]:
        """Each outcome once it is in the record, and None now and then while there is none.

        `finish` gets it first, in the unit's own thread. Units take turns until they end or the time is used up.
        """
        unfinished = dict.fromkeys(self.units() if units is None else units)
        waiting: dict[tuple[Target, Spec], None] = {}

        def turn(target: Target, spec: Spec, first: bool) -> Outcome | None:
            with self._lock:
                left = self._started + (self.options.time or math.inf) - time.monotonic()
                share = left / max(sum(bool(t.method(s.op)) for t, s in waiting) / self._jobs, 1)
                del waiting[target, spec]
                needed = {other for other, _ in unfinished} if units is None else set(self.targets)
            for other in self._idle.keys() - needed:
                self._retire(other)
            seconds = share / 2 if first else min(max(share, _LEAST_SECONDS), left)
            if outcome := self.take_turn(target, spec, self.entries_for(target, spec), seconds, left):
                finish(target, outcome)
                with self._lock:
                    del unfinished[target, spec]
            return outcome

        first = True
        while unfinished:
            waiting |= unfinished
            for outcome in self._in_threads([partial(turn, *unit, first) for unit in waiting], self.targets):
                if outcome:
                    self.record.results.append(outcome.result)
                    self.record.stale += outcome.stale
                    self.record.seconds = round(time.monotonic() - self._started, 2)
                yield outcome
            first = False
        backends = [info.name for info in self.record.backends]
        ops = {spec.op: index for index, spec in enumerate(self.specs)}
        self.record.results.sort(key=lambda result: (backends.index(result.backend), ops.get(result.op, len(ops))))
        self.record.stale.sort(key=lambda entry: (entry.id, entry.message))
        self.record.complete = True

    def _in_threads(self, tasks: list[Any], targets: list[Target]) -> Iterator[Any]:
        """Each task's answer as it comes. The threads only wait on worker processes."""
        if any(target.in_process for target in targets):
            yield from (task() for task in tasks)
            return
        answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        with ThreadPoolExecutor(self._jobs) as pool:
            try:
                for task in tasks:
                    pool.submit(task).add_done_callback(answers.put)
                for _ in tasks:
                    while (future := _next(answers)) is None:
                        yield None
                    yield future.result()
            except BaseException:
                pool.shutdown(wait=False, cancel_futures=True)
                self._abandon()
                raise

    @contextlib.contextmanager
    def worker(self, target: Target) -> Iterator[Worker]:
        with self._lock:
            if self._closed:
                raise KeyboardInterrupt
            idle = self._idle.setdefault(target, [])
            if not idle:
                idle.append(target.new_worker())
                self._workers.append(idle[0])
            worker = idle.pop()
        try:
            yield worker
        finally:
            idle.append(worker)

    def _retire(self, target: Target) -> None:
        with self._lock:
            idle = self._idle.get(target, [])
            workers, idle[:] = list(idle), []
        for worker in workers:
            worker.stop()

    def _abandon(self) -> None:
        with self._lock:
            self._closed = True
        for worker in self._workers:
            if isinstance(worker, ProcessWorker):
                worker.abandon()


def _next(answers: "queue.SimpleQueue[Any]") -> Any:
    try:
        return answers.get(timeout=0.1)
    except queue.Empty:
        return None
