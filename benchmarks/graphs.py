"""How many graphs of the default plan it takes to catch each wrong rewrite, and whether sound ones pass them all.

The backends declare the same, and so get the same plan. Each graph is therefore made once, for all of them.
"""

import sys
from pathlib import Path

from opconform.conformance.case.text import call_lines
from opconform.conformance.drive.driver import Driver
from opconform.conformance.judge.judge import Judge
from opconform.conformance.running.job import Job
from opconform.conformance.running.options import Options
from opconform.conformance.running.runner import Runner
from opconform.spec.expressions import NoCaseError

sys.path.insert(0, str(Path(__file__).parent / "zoo"))
from rewrites import REWRITES, Faithful, Optimising


def main() -> None:
    options = Options(backends=[Faithful], ops=["graph"])
    with Runner(options) as runner:
        runner.open()
        (target,), (spec,), oracle = runner.targets, runner.specs, runner.oracle
    plan = Job(spec.op, target.graph_limits(spec, oracle.catalogue), random_cases=options.cases).plan(oracle)
    backends = {**REWRITES, "Optimising": Optimising}
    judges = {name: Judge(Driver(backend), target.capabilities, oracle) for name, backend in backends.items()}
    faithful = Judge(Driver(Faithful), target.capabilities, oracle)
    graphs = alarms = 0
    for number in plan.numbers():
        try:
            case = plan.case(number)
        except NoCaseError:
            continue
        graphs += 1
        if "--until-caught" in sys.argv and not judges.keys() & REWRITES:
            break
        for name, judge in list(judges.items()):
            if (
                (violation := judge.verdict(case).violation)
                and name in REWRITES
                and not faithful.verdict(case).violation
            ):
                print(f"caught {name} at graph {graphs:,}: {violation.check}", flush=True)
                del judges[name]
            elif violation:
                alarms += 1
                print(f"FALSE ALARM at graph {graphs:,}: {violation}", *call_lines(case), sep="\n  ", flush=True)
    missed = [name for name in judges if name in REWRITES]
    print(f"{len(REWRITES) - len(missed)} of {len(REWRITES)} caught; missed: {', '.join(missed) or 'none'}")
    print(f"{alarms} false alarms on sound rewrites, in {graphs:,} graphs")
    sys.exit(bool(missed or alarms))


if __name__ == "__main__":
    main()
