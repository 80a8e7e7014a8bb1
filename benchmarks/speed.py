"""opconform's speed beside its peers, as the Markdown tables of docs/speed.md: `nox -s bench`."""

import argparse
import contextlib
import gc
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import numpy as np
import peers
import torch

from opconform.backends import load
from opconform.conformance.drive.capabilities import capabilities_of
from opconform.conformance.drive.driver import Driver
from opconform.conformance.judge.judge import Judge
from opconform.conformance.oracle.oracle import Oracle
from opconform.conformance.running.job import Job
from opconform.conformance.running.options import Options
from opconform.conformance.running.tally import Tally
from opconform.spec.catalogue import Catalogue
from opconform.spec.expressions import NoCaseError

SMALL = 1024
"""The most elements in a tensor of a small case."""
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


class Spent(NamedTuple):
    """The CPU seconds of one case of a default run."""

    small: bool
    judged: bool
    making: float
    reference: float
    running: float


def default_run(op: str, backend: str, oracle: Oracle) -> Iterator[Spent]:
    """A worker's loop, with a clock on each part. The reference includes the bounds."""
    driver, predict, reference = Driver(lambda: load(backend)), oracle.predict, [0.0]
    capabilities = capabilities_of(driver, oracle.catalogue)
    judge, tally = Judge(driver, capabilities, oracle), Tally()
    plan = Job(op, capabilities.limits, random_cases=Options().cases).plan(oracle)

    def timed(*arguments: Any) -> Any:
        start = time.process_time()
        try:
            return predict(*arguments)
        finally:
            reference[0] += time.process_time() - start

    with mock.patch.object(oracle, "predict", timed):
        start = time.process_time()
        for number in plan.numbers():
            with contextlib.suppress(NoCaseError):
                case, made, predicting, before = plan.case(number), time.process_time(), reference[0], tally.cases
                tally.count(case, judge.verdict(case), True, plan.recipe(number))
                end = time.process_time()
                yield Spent(
                    case.elements <= SMALL, tally.cases > before, made - start - predicting, predicting, end - made
                )
                start, reference[0] = time.process_time(), 0.0


def small_rate(op: str, oracle: Oracle) -> float:
    small = [each for each in default_run(op, "torch", oracle) if each.small]
    return sum(each.judged for each in small) / sum(each.making + each.reference + each.running for each in small)


def against_peers(op: str) -> list[object]:
    oracle = Oracle(Catalogue())
    rates: list[Callable[[], float]] = [
        lambda: small_rate(op, oracle),
        lambda: rate(lambda: sum(1 for _ in range(10) for _ in peers.opinfo_round(op))),
        lambda: rate(lambda: sum(1 for _ in peers.hypothesis_round(op))),
    ]
    peers.opinfo_signatures(op)
    gc.freeze()  # Otherwise each collection, in any of the three, would go through all of OpInfo's objects.
    ours, opinfo, plain = map(max, zip(*([measure() for measure in rates] for _ in range(ROUNDS)), strict=True))
    return [op, f"{ours:,.0f}", f"{opinfo:,.0f}", f"{ours / opinfo:.2f}", f"{plain:,.0f}", f"{ours / plain:.1f}"]


def where_the_time_goes(backend: str) -> Iterator[list[object]]:
    oracle = Oracle(Catalogue())
    spent = [each for spec in oracle.catalogue.select() for each in default_run(spec.op, backend, oracle)]
    total = sum(sum(each[2:]) for each in spent)
    groups = {"Small": [s for s in spent if s.small], "Larger": [s for s in spent if not s.small], "All": spent}
    for name, group in groups.items():
        yield [name, f"{len(group):,}", *(f"{sum(each[part] for each in group) / total:.0%}" for part in (2, 3, 4))]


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
        measure = [sys.executable, "-c", _MEASURE, shutil.which(program) or program, *arguments]
        return min(Usage(*map(float, subprocess.check_output(measure, cwd=folder).split())) for _ in range(repeats))


COMMANDS = {
    "opconform --help": 5,
    "opconform list": 5,
    "opconform run --backend numpy --op Add": 3,
    "opconform run --backend numpy --op Add --no-sweep --cases 10000 --jobs 1": 1,
    "opconform run --backend numpy --signatures 100": 1,
    "opconform run --backend torch": 1,
    "pytest -q -k test_check": 1,
    "opconform lint": 1,
    "opconform export --out cases": 1,
}
DEFAULT_RUN, EARLIER = "opconform run --backend numpy", "a707458"
"""The commit of 0.2.0."""


def beside_the_earlier_release() -> Iterator[tuple[str, Usage]]:
    """It is installed from this repository's history."""
    with tempfile.TemporaryDirectory() as folder:
        source = f"git+{Path(__file__).resolve().parents[1].as_uri()}@{EARLIER}"
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder, source], check=True
        )
        with mock.patch.dict(os.environ, PYTHONPATH=folder, PATH=f"{folder}/bin{os.pathsep}{os.environ['PATH']}"):
            yield f"`{DEFAULT_RUN}` in 0.2.0", command(DEFAULT_RUN)
    yield f"`{DEFAULT_RUN}`", command(DEFAULT_RUN)


def print_usages(title: str, usages: Iterable[tuple[str, Usage]]) -> None:
    rows = ([name, f"{used.wall:.2f}", f"{used.cpu:.2f}", f"{used.megabytes:.0f}"] for name, used in usages)
    table(title, ["Command", "Seconds", "CPU seconds", "Peak MB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ["peers", "profile", "release", "commands"]
    parser.add_argument("parts", nargs="*", default=parts, help=", ".join(parts))
    parser.add_argument("--backend", default="numpy", help="for the profile")
    options = parser.parse_args()
    torch.set_num_threads(1)
    np.seterr(all="ignore")
    print(f"Python {sys.version.split()[0]}, torch {torch.__version__}, {os.cpu_count()} cores")
    if "peers" in options.parts:
        head = ["Operator", "opconform", "OpInfo", "Ratio", "Hypothesis", "Ratio"]
        table("Small cases a CPU second", head, map(against_peers, peers.OPINFO))
    if "profile" in options.parts:
        head = ["Cases", "Number", "Making", "Reference and bounds", "Backend and judging"]
        table(f"Shares of a default run on {options.backend}", head, where_the_time_goes(options.backend))
    if "release" in options.parts:
        print_usages("Beside 0.2.0", beside_the_earlier_release())
    if "commands" in options.parts:
        print_usages("Commands", ((f"`{line}`", command(line, repeats)) for line, repeats in COMMANDS.items()))


if __name__ == "__main__":
    main()
