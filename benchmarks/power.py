"""Measures what the suite catches: three zoos of faulty backends, by seed and by budget; then mutants of torch."""

import argparse
import fnmatch
import itertools
import statistics
import subprocess
import sys
import traceback
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from curve import print_curve
from minimal import smaller_cases
from zoo.registry import Specimen, collect

from opconform.conformance import run
from opconform.reports.record import Failure


@dataclass
class Trial:
    """One backend of the zoo, on one seed."""

    specimen: Specimen
    seed: int
    failures: list[Failure] = field(default_factory=list)
    seconds: float = 0.0
    error: str = ""
    """What the suite itself raised."""
    swept: int = 0
    smaller: list[str] = field(default_factory=list)
    """Cases that fail too, although one of their extents is less than the reported case's."""

    @property
    def right(self) -> bool:
        """Whether a fault was caught by a check that should catch it, or a correct backend passed."""
        found = {failure.id.partition("/")[2] for failure in self.failures}
        return not self.error and (bool(found & set(self.specimen.checks)) if self.specimen.checks else not found)

    @property
    def is_settled(self) -> bool:
        """Whether a case of the sweep caught its fault, in a way that owes nothing to chance."""
        caught = [each for each in self.failures if each.id.partition("/")[2] in self.specimen.checks and each.repeats]
        evidence = [each.evidence for each in caught if each.evidence and not each.id.endswith("/linearizable")]
        return any(each.steady and int(each.numbers, 16) % (1 << self.swept) for each in evidence)

    def __str__(self) -> str:
        lines = [f"{self.specimen.file.name}:{self.specimen.name} on {', '.join(self.specimen.ops)}, seed {self.seed}"]
        for failure in self.failures:
            more = f" after {len(failure.calls) - 1} calls" * (len(failure.calls) > 1)
            flaky = " (does not repeat)" * (not failure.repeats)
            lines.append(f"{failure.id}{flaky}: {''.join(failure.calls[-1:])[:150]}{more}")
        return "\n    ".join([*lines, *self.smaller, *self.error.splitlines()])


def attempt(specimen: Specimen, seed: int) -> Trial:
    """Default settings, except that only a strict run counts a declined case as a failure.

    The sweep is the same for every seed, so a correct backend meets it only on the first.
    """
    sweep = bool(specimen.checks) or seed == 0
    strict = "unsupported" in specimen.checks
    try:
        results = run(specimen.backend, ops=list(specimen.ops), seed=seed, jobs=1, strict=strict, sweep=sweep).results
    except Exception:
        return Trial(specimen, seed, error=traceback.format_exc())
    failures = [failure for result in results for failure in result.failures]
    smaller = [text for failure in failures for text in smaller_cases(specimen.backend, failure)] if seed == 0 else []
    swept = results[0].effort.swept if results[0].effort else 0
    return Trial(specimen, seed, failures, sum(result.seconds for result in results), swept=swept, smaller=smaller)


def select(patterns: Sequence[str]) -> list[Specimen]:
    return [
        specimen
        for specimen in collect()
        if any(
            fnmatch.filter(
                [specimen.name, specimen.file.stem, specimen.zoo, *(specimen.ops if specimen.checks else ())], pattern
            )
            for pattern in patterns or ["*"]
        )
    ]


def run_zoo(specimens: Sequence[Specimen], seeds: int, jobs: int, verbose: bool) -> list[Trial]:
    """A fault that the sweep shows steadily is shown by the very same case on every seed, so it runs on one."""
    trials: list[Trial] = []
    with ProcessPoolExecutor(jobs) as pool:
        for later in (False, True):
            again = [trial.specimen for trial in trials if not trial.is_settled]
            tasks = itertools.product(again, range(1, seeds)) if later else itertools.product(specimens, [0])
            for future in [pool.submit(attempt, specimen, seed) for specimen, seed in tasks]:
                trials.append(trial := future.result())
                if verbose:
                    print(f"{'ok' if trial.right else 'WRONG':5} {trial.seconds:5.1f} s  {trial}", flush=True)
    return trials


def summarise(trials: Sequence[Trial]) -> None:
    faulty = [trial for trial in trials if trial.specimen.checks]
    correct = [trial for trial in trials if not trial.specimen.checks]
    kinds = {trial.specimen.kind: [t for t in faulty if t.specimen.kind == trial.specimen.kind] for trial in faulty}
    zoos = {f"all of {t.specimen.zoo}": [u for u in faulty if u.specimen.zoo == t.specimen.zoo] for t in faulty}
    for kind, group in (kinds | zoos | {"correct backends passed": correct}).items():
        print(f"{kind:24}{sum(trial.right for trial in group):5} / {len(group)}")
    caught = [trial for trial in faulty if trial.right]
    for title, group in {
        "Missed": [trial for trial in faulty if not trial.right],
        "False alarms": [trial for trial in correct if not trial.right],
        "Not shrunk to the smallest case": [trial for trial in caught if trial.smaller],
        "Reported more than once": [trial for trial in caught if len(trial.failures) > 1],
    }.items():
        print(f"\n{title}: {len(group)}", *group, sep="\n  ")
    if caught:
        slowest = max(caught, key=lambda trial: trial.seconds)
        print(
            f"\nSeconds to search an operator and shrink its failure: median"
            f" {statistics.median(trial.seconds for trial in caught):.1f},"
            f" worst {slowest.seconds:.1f} ({slowest.specimen.name})",
            flush=True,
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="how many seeds each backend of the zoo runs on")
    parser.add_argument("--only", action="append", default=[], help="a class, module, operator or zoo; a glob")
    parser.add_argument("--zoo-only", action="store_true", help="leave out the curve and the mutants")
    parser.add_argument("--mutants", type=int, default=200, help="the size of the sample of mutants")
    parser.add_argument("--jobs", type=int, default=2, choices=(1, 2), help="how many backends run at a time")
    parser.add_argument("--verbose", action="store_true", help="show every failure as it is found")
    options = parser.parse_args()
    specimens = select(options.only)
    if not specimens or options.seeds < 1:
        parser.error("nothing to run: check --only and --seeds")
    trials = run_zoo(specimens, options.seeds, options.jobs, options.verbose)
    summarise(trials)
    failed = not all(trial.right and not trial.smaller for trial in trials)
    if not options.zoo_only:
        print_curve(specimens, options.jobs, options.verbose)
        command = [sys.executable, str(Path(__file__).with_name("mutation.py")), "--mutants", str(options.mutants)]
        failed |= subprocess.run(command, check=False).returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
