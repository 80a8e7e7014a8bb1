"""The operator-by-backend matrix of one run, or of many merged."""

import itertools
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from .escaping import printable
from .failure_changes import Side, failure_changes
from .rechecking import effort_of, shortfall
from .record import BackendInfo, Failure, Result, Run, StaleEntry
from .store import read_run, record_path, start_time
from .verdict import State, new_failures, state_of, unavailable_backends


@dataclass(eq=False)
class RunSource:
    """A run, and the folder that its reproducers' paths start from."""

    run: Run
    folder: Path | None = None
    date: str = field(init=False)

    def __post_init__(self) -> None:
        time = start_time(self.run)
        self.date = time.strftime("%Y-%m-%d %H:%M") if time else ""

    @classmethod
    def read(cls, path: Path) -> "RunSource":
        return cls(read_run(path), record_path(path).parent)

    def backends(self) -> dict[str, BackendInfo]:
        """Every backend of the run, those that only its results name included."""
        infos = {info.name: info for info in self.run.backends}
        for name in dict.fromkeys(result.backend for result in self.run.results):
            infos.setdefault(name, BackendInfo(name=name))
        for name, reason in unavailable_backends(self.run).items():
            infos[name] = replace(infos[name], unavailable=reason)
        return infos


@dataclass
class Cell:
    """An operator's results on one backend and device, oldest first. The latest one counts."""

    history: list[tuple[RunSource, Result]] = field(default_factory=list)
    failing_since: str = ""
    """The date of the first run of its present streak of failures; empty in a report of one run."""

    @property
    def source(self) -> RunSource:
        return self.history[-1][0]

    @property
    def result(self) -> Result:
        return self.history[-1][1]


@dataclass(eq=False)
class Column:
    """One backend on one device."""

    info: BackendInfo
    label: str = ""
    """The backend's name, with the device if another column has the same name."""
    cells: dict[str, Cell] = field(default_factory=dict)
    states: Counter[State] = field(default_factory=Counter)
    trend: list[tuple[RunSource, Counter[State]]] = field(default_factory=list)
    """The column's states as they stood after each dated run."""

    def add(self, source: RunSource, results: list[Result], *, dated: bool) -> None:
        for result in results:
            cell = self.cells.setdefault(result.op, Cell())
            if cell.history:
                result = _with_standing_failures(source, result, cell)
                self.states[state_of(cell.result)] -= 1
            self.states[state_of(result)] += 1
            cell.history.append((source, result))
            failing = dated and state_of(result) == "fail"
            cell.failing_since = (cell.failing_since or source.date) if failing else ""
        if dated and source.date:
            self.trend.append((source, +self.states))


def _with_standing_failures(source: RunSource, result: Result, cell: Cell) -> Result:
    """A result, with the cell's earlier failures that it neither shows nor has rechecked."""
    then, now = effort_of(cell.source.run, cell.result), effort_of(source.run, result)
    gone = failure_changes(Side(cell.result, then), Side(result, now), same_cases=False).gone
    standing = [
        replace(_moved(failure, cell.source.folder, source.folder), found_with=failure.found_with or then)
        for failure in gone
        if shortfall(failure, then, result, now)
    ]
    if not standing:
        return result
    fails = any(failure.known is None for failure in standing)
    status = "fail" if fails else "known" if result.status == "pass" else result.status
    return replace(result, status=status, failures=[*result.failures, *standing])


def _moved(failure: Failure, start: Path | None, folder: Path | None) -> Failure:
    """The failure, with the path of its reproducer starting from `folder` and not from `start`."""
    if failure.reproducer is None or start is None or folder is None:
        return failure
    return replace(failure, reproducer=Path(os.path.relpath(start / failure.reproducer, folder)).as_posix())


class Matrix:
    """`columns` holds the backends that loaded, and `run` the latest results as one run, for its verdict."""

    def __init__(self, sources: Sequence[RunSource], *, merging: bool = False) -> None:
        self._merging = merging
        undated = datetime.min.replace(tzinfo=UTC)
        self.sources = sorted(sources, key=lambda source: start_time(source.run) or undated)
        columns: dict[tuple[str, str], Column] = {}
        unavailable: dict[str, BackendInfo] = {}
        for source in self.sources:
            results = defaultdict(list)
            for result in source.run.results:
                results[result.backend].append(result)
            for name, info in source.backends().items():
                if info.unavailable is not None:
                    unavailable[name] = info
                    continue
                unavailable.pop(name, None)
                column = columns.setdefault((name, info.device), Column(info))
                column.info = info
                column.add(source, results[name], dated=len(sources) > 1)
        self.columns = list(columns.values())
        names = Counter([*(name for name, _ in columns), *unavailable])
        for (name, device), column in columns.items():
            column.label = name if names[name] == 1 else f"{name} ({device or 'unknown device'})"
        self.families = self._families()
        self.run = sources[0].run if len(sources) == 1 and not merging else self._merged(list(unavailable.values()))

    def cells(self) -> Iterator[tuple[Column, Cell]]:
        return ((column, cell) for column in self.columns for cell in column.cells.values())

    def record(self, folder: Path) -> Run:
        """`run`, with the paths of its reproducers starting from `folder`."""
        results = [
            replace(result, failures=[_moved(failure, cell.source.folder, folder) for failure in result.failures])
            for result, (_, cell) in zip(self.run.results, self.cells(), strict=True)
        ]
        return replace(self.run, results=results)

    def failures(self) -> list[tuple[Column, Cell, Failure]]:
        """The new failures."""
        return [(column, cell, new) for column, cell in self.cells() for new in new_failures(cell.result)]

    def incomplete(self) -> list[str]:
        """A printable line for each run that did not finish, and each that lacks a shard."""
        return [*self._missing_shards()] + [
            printable(f"the run in {source.folder or '.'} did not finish; only its finished results are shown")
            for source in self.sources
            if not source.run.complete
        ]

    def _missing_shards(self) -> Iterator[str]:
        found: dict[tuple[Any, ...], set[int]] = defaultdict(set)
        for source in self.sources if self._merging else ():
            if (run := source.run).shard:
                names = ", ".join(info.name for info in run.backends)
                found[run.shard[1], names, run.seed, run.random_cases, run.signatures, *run.specs.items()].add(
                    run.shard[0]
                )
        for (total, names, *_), indices in found.items():
            if missing := list(itertools.islice((f"{i}/{total}" for i in range(1, total + 1) if i not in indices), 9)):
                yield printable(f"the run on {names} lacks the shard {', '.join(missing)}")

    def _families(self) -> dict[str, list[str]]:
        """The rows: each family's operators."""
        family_of: dict[str, str] = {}
        for _, cell in self.cells():
            family_of[cell.result.op] = cell.result.family or family_of.get(cell.result.op, "")
        families = defaultdict(list)
        for op, family in sorted(family_of.items(), key=lambda item: item[::-1]):
            families[family].append(op)
        return dict(families)

    def _merged(self, unavailable: list[BackendInfo]) -> Run:
        current = {cell.source for _, cell in self.cells()} | {self.sources[-1]}
        return replace(
            self.sources[-1].run,
            complete=not self.incomplete(),
            shard=None,
            specs={op: digest for source in self.sources for op, digest in source.run.specs.items()},
            results=[
                replace(cell.result, backend=column.label, effort=effort_of(cell.source.run, cell.result))
                for column, cell in self.cells()
            ],
            seconds=sum(source.run.seconds for source in current),
            backends=[*(replace(column.info, name=column.label) for column in self.columns), *unavailable],
            stale=[entry for source in self.sources if source in current for entry in self._stale(source)],
        )

    def _stale(self, source: RunSource) -> Iterator[StaleEntry]:
        """A run's stale entries, but for those whose operator later runs have checked again."""
        devices = {name: info.device for name, info in source.backends().items()}
        for entry in source.run.stale:
            op = entry.id.partition("/")[0]
            latest = [
                column.cells[op].source
                for column in self.columns
                if op in column.cells
                and devices.get(column.info.name) == column.info.device
                and entry.backend in (None, column.info.name)
            ]
            if source in latest or not latest:
                yield entry
