"""opconform's speed beside its peers, as the Markdown tables of docs/speed.md: `nox -s bench`."""

import argparse
import contextlib
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import numpy as np
import peers
import torch

from opconform.backends import load
from opconform.conformance import run
from opconform.conformance.case.case import Limits
from opconform.conformance.drive.capabilities import capabilities_of
from opconform.conformance.drive.driver import Driver
from opconform.conformance.judge.judge import Judge
from opconform.conformance.oracle.helpers import helpers
from opconform.conformance.oracle.oracle import Oracle
from opconform.conformance.running.job import Job
from opconform.spec.catalogue import Catalogue
from opconform.spec.expressions import NoCaseError

CASES = 10_000
ROUNDS = 3
"""Each rate is the best of so many, taken in turn with its peers'."""


def table(title: str, head: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    head = list(head)
    print(f"\n{title}\n\n| {' | '.join(head)} |\n|---|{'--:|' * (len(head) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def rate(count: Callable[[], int]) -> float:
    start = time.process_time()
    return count() / (time.process_time() - start)


def cases_of(op: str, oracle: Oracle) -> Iterator[Any]:
    cases = Job(op, Limits(), random_cases=CASES, core=False).plan(oracle)
    for index in cases.numbers():
        with contextlib.suppress(NoCaseError):
            yield cases.case(index)


def checked(op: str, cases: int = CASES) -> int:
    return run("torch", ops=[op], sweep=False, cases=cases, jobs=0).results[0].cases


def against_peers(op: str) -> list[object]:
    sizes = {
        "ours": [case.elements for case in cases_of(op, Oracle(Catalogue()))],
        "OpInfo": list(peers.opinfo_round(op)),
    }
    counts: list[Callable[[], int]] = [
        lambda: checked(op),
        lambda: sum(1 for _ in range(10) for _ in peers.opinfo_round(op)),
        lambda: sum(1 for _ in peers.hypothesis_round(op)),
    ]
    ours, opinfo, plain = map(max, zip(*([rate(count) for count in counts] for _ in range(ROUNDS)), strict=True))
    spread = [f"{statistics.median(found):.0f} / {max(found):,}" for found in sizes.values()]
    return [
        op,
        f"{ours:,.0f}",
        f"{opinfo:,.0f}",
        f"{ours / opinfo:.2f}",
        f"{plain:,.0f}",
        f"{ours / plain:.1f}",
        *spread,
    ]


def where_the_time_goes(op: str, device: str) -> list[object]:
    spent: Counter[str] = Counter()
    calls: Counter[str] = Counter()

    def timed(part: str, function: Callable[..., Any], name: str = "") -> Callable[..., Any]:
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            start = time.perf_counter()
            try:
                return function(*args, **kwargs)
            finally:
                spent[part] += time.perf_counter() - start
                calls[name] += 1

        return wrapper

    oracle, backend = Oracle(Catalogue()), load(device)
    for name in ("from_numpy", "to_numpy"):
        setattr(backend, name, timed("transfer", getattr(backend, name), name))
    for method in {oracle.catalogue[name].method for name in [op, *helpers(oracle.catalogue, oracle.catalogue[op])]}:
        setattr(backend, method, timed("backend", getattr(backend, method)))
    drivers = Driver(lambda: load(device)), Driver(lambda: backend)
    plain, watched = (Judge(driver, capabilities_of(driver, oracle.catalogue), oracle) for driver in drivers)
    total = judged = 0
    with mock.patch.object(oracle, "predict", timed("reference", oracle.predict)):
        stream = cases_of(op, oracle)
        while cases := timed("making", list)(itertools.islice(stream, 32)):
            judged += timed("running", sum)(bool(plain.verdict(case).checks) for case in cases)
            total += len([watched.verdict(case) for case in cases])
    parts = [spent["making"] - spent["reference"], spent["reference"], spent["transfer"], spent["backend"]]
    parts.append(spent["running"] - spent["transfer"] - spent["backend"])
    transfers = f"{calls['from_numpy'] / total:.1f} / {calls['to_numpy'] / total:.1f}"
    return [op, *(f"{1e6 * part / total:.0f}" for part in parts), transfers, f"{judged / spent['running']:,.0f}"]


class Usage(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    """Of the largest process."""


_MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(os.waitstatus_to_exitcode(status))
"""
"""Run in a small process, since a child's peak memory starts from its parent's."""


def command(line: str, repeats: int = 1) -> Usage:
    program, *arguments = line.split()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test_it.py").write_text("from opconform.conformance import suite\nTestIt = suite('numpy')\n")
        measure = [sys.executable, "-c", _MEASURE, str(Path(sys.executable).with_name(program)), *arguments]
        return min(Usage(*map(float, subprocess.check_output(measure, cwd=folder).split())) for _ in range(repeats))


COMMANDS = {
    "opconform --help": 5,
    "opconform list": 5,
    "opconform run --backend numpy --op Add": 5,
    "opconform run --backend numpy --op Add --no-sweep --cases 10000 --jobs 1": 1,
    "opconform run --backend numpy --op Add --no-sweep --cases 100000 --jobs 1": 1,
    "opconform run --backend numpy --jobs 1": 1,
    "opconform run --backend numpy --jobs 2": 1,
    "opconform run --backend torch --jobs 2": 1,
    "pytest -q -k test_check": 1,
    "opconform lint": 1,
    "opconform export --out cases": 1,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ["peers", "profile", "commands"]
    parser.add_argument("parts", nargs="*", default=parts, help=", ".join(parts))
    parser.add_argument("--backend", default="torch", help="for the profile")
    options = parser.parse_args()
    torch.set_num_threads(1)
    np.seterr(all="ignore")
    print(f"Python {sys.version.split()[0]}, torch {torch.__version__}, {os.cpu_count()} cores")
    if "peers" in options.parts:
        head = ["Operator", "opconform", "OpInfo", "Ratio", "Hypothesis", "Ratio", "Our sizes", "OpInfo's"]
        table("Cases a CPU second; median / largest elements", head, map(against_peers, peers.OPINFO))
    if "profile" in options.parts:
        head = ["Operator", "Generating", "Reference", "Transfer", "Backend", "Judging", "Copies in / out", "Prebuilt"]
        rows = (where_the_time_goes(op, options.backend) for op in peers.OPINFO)
        table(f"Microseconds a case on {options.backend}; prebuilt cases a CPU second", head, rows)
    if "commands" in options.parts:
        usages = ((line, command(line, repeats)) for line, repeats in COMMANDS.items())
        rows = ([f"`{line}`", f"{used.wall:.2f}", f"{used.cpu:.2f}", f"{used.megabytes:.0f}"] for line, used in usages)
        table("Commands", ["Command", "Seconds", "CPU seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main()
