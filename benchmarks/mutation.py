"""Runs the suite on a seeded sample of mutants of the torch backend, and fails if too many survive.

Each mutant lives in a forked child, in a second copy of the backends package, so the reference never changes.
"""

import argparse
import hashlib
import importlib
import multiprocessing
import resource
import signal
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from multiprocessing.connection import Connection
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

import torch
from mutants import Key, Mutant, mutants_of
from ruamel.yaml import YAML

from opconform import backends
from opconform.conformance.drive.capabilities import capabilities_of
from opconform.conformance.drive.driver import Driver
from opconform.conformance.drive.naming import named
from opconform.conformance.running.job import Job
from opconform.conformance.running.options import Options
from opconform.conformance.running.session import Session
from opconform.conformance.triage.baseline import Baseline
from opconform.conformance.triage.sightings import SeenFaults
from opconform.spec.catalogue import Catalogue

ROOT = Path(backends.__file__).parent
SOURCES = ("pytorch/*.py", "rules/*.py", "counters.py")
EQUIVALENTS = Path(__file__).with_name("equivalent_mutants.yaml")
REQUIRED_RATE = 0.95

_COPY = "backends_under_test"
_HANG_SECONDS = 30
_MEMORY_BYTES = 4 << 30


class ChildLostError(Exception):
    """The child crashed, hung, or raised outside any case."""


class Trace(NamedTuple):
    """One operator on the unchanged backend."""

    failure: str | None
    lines: dict[str, set[int]]
    """The lines that ran, by file."""


class _MutantLoader(SourceFileLoader):
    """Serves one file of the copy from its mutated tree; never from or to the bytecode cache."""

    def __init__(self, mutant: Mutant) -> None:
        parts = Path(mutant.key.file).with_suffix("").parts
        super().__init__(".".join([_COPY, *parts]).removesuffix(".__init__"), str(ROOT / mutant.key.file))
        self._tree = mutant.tree()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return spec_from_file_location(name, self.path, loader=self) if name == self.name else None

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._tree, self.path, "exec")


def load_copy(mutant: Mutant | None) -> Callable[[], Any]:
    """The torch backend's class, from a copy of the package."""
    package = ModuleSpec(_COPY, None, is_package=True)
    package.submodule_search_locations = [str(ROOT)]
    sys.modules[_COPY] = module_from_spec(package)
    if mutant:
        sys.meta_path.insert(0, _MutantLoader(mutant))
    factory: Callable[[], Any] = importlib.import_module(f"{_COPY}.pytorch").TorchBackend
    return factory


def in_child(function: Callable[..., Any], *arguments: Any) -> Any:
    def work(answers: Connection) -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.alarm(_HANG_SECONDS)
        answers.send(function(*arguments))

    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    child = context.Process(target=work, args=(writer,), daemon=True)
    child.start()
    writer.close()
    try:
        answer = reader.recv()
    except EOFError:
        child.join()
        raise ChildLostError("hang" if child.exitcode == -signal.SIGALRM else f"exit {child.exitcode}") from None
    child.join()
    return answer


class Bench:
    """A strict run at default settings, under the baselines that ship for torch."""

    def __init__(self, patterns: Sequence[str], seed: int) -> None:
        self._factory: Callable[[], Any] = lambda: backends.load("torch")
        self._session = Session(lambda: self._factory(), ())
        capabilities, catalogue = self._session.describe(), Catalogue()
        baseline, torch_name = Baseline(None, catalogue), named("torch", Path())
        ops = [spec.op for spec in catalogue.select(patterns)]
        self.jobs = {op: Job(op, capabilities.limits, seed, Options().cases, strict=True) for op in ops}
        self._entries = {op: baseline.entries_for(torch_name, capabilities, op) for op in ops}

    def trace(self, op: str) -> Trace:
        lines: dict[str, set[int]] = {}

        def enter(frame: FrameType, event: str, argument: object) -> Any:
            return note if frame.f_globals.get("__name__", "").startswith(_COPY) else None

        def note(frame: FrameType, event: str, argument: object) -> Any:
            lines.setdefault(frame.f_code.co_filename, set()).add(frame.f_lineno)
            return note

        self._factory = load_copy(None)
        sys.settrace(enter)
        return Trace(self._first_failure(op), lines)

    def kill(self, mutant: Mutant, ops: Sequence[str]) -> str | None:
        """What shows the mutant up, if anything does."""
        try:
            self._factory = load_copy(mutant)
            capabilities_of(Driver(self._factory), Catalogue())
        except Exception as error:
            return f"cannot load: {type(error).__name__}"
        return next(filter(None, map(self._first_failure, ops)), None)

    def _first_failure(self, op: str) -> str | None:
        job, start, size = self.jobs[op], 0, 1
        faults = SeenFaults(self._entries[op], met=set(range(len(self._entries[op]))))
        while start < size:
            signal.alarm(_HANG_SECONDS)
            batch = self._session.search(job, start, None, faults, 1.0)
            if batch.violation:
                return f"{op}/{batch.violation.check}"
            start, size = batch.next, batch.size.whole
        return None


def reaching(mutant: Mutant, traces: dict[str, Trace]) -> list[str]:
    """The operators that run the mutated line; for a line that runs on import, those that run any of its file."""
    ran = {op: trace.lines.get(str(ROOT / mutant.key.file), set()) for op, trace in traces.items()}
    ops = [op for op, lines in ran.items() if (lines.intersection(mutant.lines) if mutant.lines else lines)]
    return ops if ops or mutant.lines else list(traces)


def trace_all(bench: Bench) -> dict[str, Trace]:
    """Leaves out each operator that fails with no mutation, since it would kill every mutant."""
    traces = {}
    for op in bench.jobs:
        try:
            trace = in_child(bench.trace, op)
        except ChildLostError as lost:
            trace = Trace(f"{op}: {lost}", {})
        if trace.failure:
            print(f"The unchanged backend fails {trace.failure}", flush=True)
        else:
            traces[op] = trace
    return traces


def sample(mutants: Sequence[Mutant], count: int, seed: int) -> list[Mutant]:
    """Ranked by a hash of the key, so that an edit to the sources leaves the rest of the sample as it was."""
    ranked = sorted(mutants, key=lambda mutant: hashlib.sha256(repr((seed, *mutant.key)).encode()).digest())
    return sorted(ranked[:count], key=lambda mutant: (mutant.key.file, mutant.line))


def read_equivalents() -> set[Key]:
    listed = YAML(typ="safe").load(EQUIVALENTS) or {}
    return {
        Key(file, function, mutation)
        for file, functions in listed.items()
        for function, reasons in functions.items()
        for mutation, reason in reasons.items()
        if reason
    }


def killer(bench: Bench, mutant: Mutant, ops: Sequence[str]) -> str | None:
    try:
        found: str | None = in_child(bench.kill, mutant, ops)
    except ChildLostError as lost:
        return str(lost)
    return found


def label(mutant: Mutant) -> str:
    return f"{mutant.key.file}:{mutant.line} {mutant.key.function}: {mutant.key.mutation}"


def summarise(killers: dict[Mutant, str | None], equivalents: set[Key]) -> bool:
    """Whether every survivor is explained, and the rate is high enough."""
    survivors = [mutant for mutant, found in killers.items() if not found]
    unexplained = [mutant for mutant in survivors if mutant.key not in equivalents]
    for title, group in {
        "Equivalent survivors": [mutant for mutant in survivors if mutant.key in equivalents],
        "Listed as equivalent, but killed": [m for m, found in killers.items() if found and m.key in equivalents],
        f"Survivors that {EQUIVALENTS.name} does not explain": unexplained,
    }.items():
        print(f"\n{title}: {len(group)}", *map(label, group), sep="\n  ")
    killed = len(killers) - len(survivors)
    adjusted = killed / max(killed + len(unexplained), 1)
    print(f"\nKilled {killed} of {len(killers)} mutants: {killed / len(killers):.1%} raw,")
    print(f"and {adjusted:.1%} of the {killed + len(unexplained)} that are not shown to be equivalent.")
    return not unexplained and adjusted >= REQUIRED_RATE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--op", action="append", default=[], help="run only these, on the lines that they reach")
    parser.add_argument("--mutants", type=int, default=200, help="the size of the sample")
    parser.add_argument("--seed", type=int, default=0, help="of the sample, and of the cases")
    parser.add_argument("--recheck", action="store_true", help="also run those that are listed as equivalent")
    parser.add_argument("--verbose", action="store_true", help="show what kills each mutant")
    options = parser.parse_args()
    torch.set_num_threads(1)  # A thread pool does not survive a fork.
    bench, equivalents = Bench(options.op, options.seed), read_equivalents()
    traces = trace_all(bench)
    paths = [path for pattern in SOURCES for path in sorted(ROOT.glob(pattern))]
    mutants = [mutant for path in paths for mutant in mutants_of(path, path.relative_to(ROOT).as_posix())]
    for key in sorted(equivalents - {mutant.key for mutant in mutants}):
        print(f"{EQUIVALENTS.name} lists a mutant that no longer exists:", *key)
    if options.op:
        mutants = [mutant for mutant in mutants if mutant.lines and reaching(mutant, traces)]
    chosen = sample(mutants, options.mutants, options.seed)
    if not chosen:
        parser.error("there is no mutant to run")
    print(f"\nRunning {len(chosen)} of {len(mutants)} mutants on {len(traces)} operators", flush=True)
    killers = {}
    for mutant in chosen:
        excused = mutant.key in equivalents and not options.recheck
        killers[mutant] = None if excused else killer(bench, mutant, reaching(mutant, traces))
        if options.verbose:
            print(f"{killers[mutant] or 'SURVIVES':40} {label(mutant)}", flush=True)
    return int(not summarise(killers, equivalents) or len(traces) < len(bench.jobs))


if __name__ == "__main__":
    sys.exit(main())
