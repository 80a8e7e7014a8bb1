"""How soon the random search alone meets the faults of the zoo, with refills and without."""

import contextlib
import itertools
import math
import sys
import time
from collections.abc import Iterator
from unittest import mock

from zoo.registry import Specimen, collect

from opconform.backends import load
from opconform.conformance.cases import plan
from opconform.conformance.cases.oracle import Oracle
from opconform.conformance.checks.driver import Driver
from opconform.conformance.checks.judge import judge
from opconform.conformance.running.job import Job
from opconform.spec.catalogue import Catalogue
from opconform.spec.expressions import NoCaseError

BUDGETS = (0.01, 0.03, 0.1, 0.3, 1.0)
SEEDS = 6

_NEED_A_RUN = {"crash", "hang", "round-trip", "unsupported", "missing"}
"""Faults under these checks need a worker, a probe or --strict."""
_ORACLE = Oracle(Catalogue())


def _search(specimen: Specimen, seed: int) -> tuple[Driver, plan.Plan]:
    driver = Driver(load(specimen.backend))
    return driver, Job(specimen.ops[0], driver.limits(), seed, sys.maxsize, core=False).plan(_ORACLE)


def seconds_to_find(specimen: Specimen, seed: int) -> float:
    driver, cases = _search(specimen, seed)
    start = time.process_time()
    for index in itertools.count():
        with contextlib.suppress(NoCaseError):
            violation = judge(driver, cases.case(index)).violation
            if violation and violation.check != "unsupported":
                return time.process_time() - start
        if index % 32 == 0 and time.process_time() - start > BUDGETS[-1]:
            break
    return math.inf


def rows() -> Iterator[list[object]]:
    faulty = [specimen for specimen in collect() if specimen.checks and _NEED_A_RUN.isdisjoint(specimen.checks)]
    faulty = [specimen for specimen in faulty if _search(specimen, 0)[1].generator.refiller.dtypes]
    for specimen in faulty:
        seconds_to_find(specimen, SEEDS)  # Fills the pools of data.
    for title, solitary in (("With refills", plan.SOLITARY), ("Every case afresh", sys.maxsize)):
        with mock.patch.object(plan, "SOLITARY", solitary):
            seconds = [seconds_to_find(specimen, seed) for specimen in faulty for seed in range(SEEDS)]
        yield [title, len(faulty), *(f"{sum(taken <= budget for taken in seconds) / SEEDS:.1f}" for budget in BUDGETS)]
