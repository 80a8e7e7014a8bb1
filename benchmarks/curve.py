"""How many faults of each zoo a budget of signatures catches, beside the signatures that OpInfo has."""

import argparse
import statistics
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from zoo.registry import Specimen, collect

from opconform.conformance.generate.plan import Plan
from opconform.conformance.oracle.helpers import helpers
from opconform.conformance.oracle.oracle import Oracle
from opconform.conformance.running.job import Job
from opconform.conformance.running.options import Options
from opconform.conformance.running.process import WorkerLostError
from opconform.conformance.running.target import Target
from opconform.conformance.triage.sightings import SeenFaults
from opconform.spec.catalogue import Catalogue

BUDGETS = (10, 20, 50, 100, 200, 500, 1000)


@cache
def _oracle() -> Oracle:
    return Oracle(Catalogue())


def signatures_needed(specimen: Specimen) -> int | None:
    """The least budget at which the sweep shows a fault; None if it never does. Nothing is shrunk."""
    spec, options = _oracle().catalogue[specimen.ops[0]], Options(jobs=1, timeout=1)
    target = Target(specimen.backend, options)
    worker = target.new_worker()
    try:
        target.open(worker, spec)
        if target.lossy or not target.method(spec.op):
            return 1
        limits = target.limits(spec, [_oracle().catalogue[op] for op in helpers(_oracle().catalogue, spec)])
        job, start, whole = Job(spec.op, limits, strict="unsupported" in specimen.checks), 0, 1
        while start < whole:
            try:
                batch = worker.request("search", job, start, None, SeenFaults(), 1.0)
            except WorkerLostError as lost:
                return _signatures_up_to(job, lost.case)
            if batch.violation:
                return _signatures_up_to(job, batch.next - 1)
            start, whole = batch.next, batch.size.whole
        return None
    finally:
        worker.stop()


def _signatures_up_to(job: Job, number: int) -> int:
    plan = Plan(job.generator(_oracle()), 0, 0, budget=10**9)
    plan.has(number)
    return plan.signatures


def print_curve(specimens: Sequence[Specimen], jobs: int, verbose: bool) -> None:
    faulty = [specimen for specimen in specimens if specimen.checks]
    with ProcessPoolExecutor(jobs) as pool:
        needed = dict(zip(faulty, pool.map(signatures_needed, faulty), strict=True))
    import peers  # It loads torch, which the processes above have no need of.

    for specimen, count in needed.items() if verbose else ():
        print(f"{count or 'missed':>7}  {specimen.zoo}  {specimen.name}")
    print(f"\n| Signatures | {' | '.join(map(str, BUDGETS))} | The whole sweep | OpInfo's signatures |")
    print(f"|---|{'--:|' * (len(BUDGETS) + 2)}")
    for zoo in (*dict.fromkeys(specimen.zoo for specimen in faulty), "all"):
        members = [specimen for specimen in faulty if zoo in (specimen.zoo, "all")]
        counts = [count for specimen in members if (count := needed[specimen])]
        shares = [sum(count <= budget for count in counts) / len(members) for budget in (*BUDGETS, 10**9)]
        theirs = [peers.opinfo_signatures(op) for op in {each.ops[0] for each in members} if op in peers.LIKE]
        spread = f"{statistics.median(theirs):.0f} ({min(theirs)} to {max(theirs):,})" if theirs else ""
        print(
            f"| {zoo}, {len(members)} faults | {' | '.join(f'{share:.0%}' for share in shares)} | {spread} |",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--zoo", choices=("zoo", "tuned_zoo", "onnx_zoo"), help="only this one")
    parser.add_argument("--verbose", action="store_true", help="show each fault's count")
    arguments = parser.parse_args()
    print_curve([each for each in collect() if arguments.zoo in (None, each.zoo)], 2, arguments.verbose)
