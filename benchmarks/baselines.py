"""Measures `opconform baseline` on the zoo: a known fault must stay green on other seeds, and a worse one turn red."""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from power import select
from zoo.registry import FOLDER, Specimen

from opconform.conformance import run
from opconform.conformance.interfaces.baseline_writing import update_baseline
from opconform.reports.text import format_failure
from opconform.reports.verdict import exit_code, new_failures
from opconform.spec.catalogue import Catalogue

SOURCE = """
import functools, sys
sys.path.append({folder!r})
from {module} import {name}

class Backend({name}):
    if {worse}:
        @functools.wraps({name}.{method})
        def {method}(self, *inputs, **attrs):
            result = super().{method}(*inputs, **attrs)
            first = result[0] if isinstance(result, tuple | list) else result
            first.data[...] = 7
            return result
"""


def trial(specimen: Specimen, seeds: int) -> tuple[str, list[str], bool | None]:
    """The entries, what turned red on other seeds, and whether a result of sevens is red; None if that is moot."""
    spec = Catalogue()[specimen.ops[0]]
    with tempfile.TemporaryDirectory() as folder:
        file, known = Path(folder, "backend.py"), Path(folder, "known.yaml")

        def record(worse: bool = False, **options):
            names = {"module": specimen.file.stem, "name": specimen.name, "method": spec.method}
            file.write_text(SOURCE.format(folder=str(FOLDER), worse=worse, **names) + "#" * worse)
            return run(f"{file}:Backend", ops=spec.op, jobs=1, strict="unsupported" in specimen.checks, **options)

        first = record()
        entries = "\n".join(update_baseline(known, first).added)
        reds = []
        for seed in range(1, seeds + 1):
            if exit_code(later := record(baseline=known, seed=seed)) == 1:
                failures = [format_failure(f"seed {seed}", each) for each in new_failures(later.results[0])]
                reds.append("\n".join([*failures, *(entry.message for entry in later.stale)]))
        of_values = any(failure.id.endswith("/values") for failure in first.results[0].failures)
        spoilable = of_values and not (spec.stateful or spec.outputs[0].host)
        return entries, reds, exit_code(record(True, baseline=known, cases=0)) == 1 if spoilable else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="how many other seeds each baseline is tried on")
    parser.add_argument("--only", action="append", default=[], help="a class, module or operator of the zoo; a glob")
    options = parser.parse_args()
    specimens = [each for each in select(options.only) if each.checks and not {"missing", "hang"} & {*each.checks}]
    reds, worse, blankets = 0, [], 0
    with ProcessPoolExecutor(2) as pool:
        trials = pool.map(trial, specimens, [options.seeds] * len(specimens))
        for specimen, (entries, red, caught) in zip(specimens, trials, strict=True):
            print(f"== {specimen.name}", entries, *red, *["SEVENS ARE GREEN"] * (caught is False), sep="\n", flush=True)
            reds, blankets = reds + len(red), blankets + ("WARNING" in entries)
            worse += [] if caught is None else [caught]
    runs = len(specimens) * options.seeds
    print(f"\n{len(specimens)} faults, {blankets} with `when: true`; {runs - reds} of {runs} reruns are green")
    print(f"{sum(worse)} of {len(worse)} faults of values turn red when the kernel gives 7 everywhere")
    return int(not all(worse))


if __name__ == "__main__":
    sys.exit(main())
