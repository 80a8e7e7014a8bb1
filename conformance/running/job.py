"""What a worker is asked, and what it answers."""

from dataclasses import dataclass

from ..case.case import Limits
from ..generate.generator import Generator
from ..generate.graphs import GraphGenerator
from ..generate.plan import Plan, PlanSize
from ..judge.verdict import Violation
from ..oracle.oracle import Oracle
from ..triage.baseline import Entry
from ..triage.sightings import Sightings
from .tally import Tally


@dataclass(frozen=True)
class Job:
    """One operator on one backend."""

    op: str
    limits: Limits
    seed: int = 0
    random_cases: int = 0
    strict: bool = False
    core: bool = True
    sweep: bool = True
    huge: bool = False
    signatures: int | None = None
    node_entries: tuple[Entry, ...] = ()
    """For graphs: the known failures of the operators in them."""

    def generator(self, oracle: Oracle) -> Generator:
        oracle = oracle.at(self.limits.opset)
        spec = oracle.catalogue[self.op]
        return (GraphGenerator if spec.is_graph else Generator)(spec, oracle, self.limits)

    def plan(self, oracle: Oracle) -> Plan:
        generator = self.generator(oracle)
        return Plan(
            generator,
            self.seed,
            self.random_cases,
            core=self.core,
            swept=self.sweep,
            huge=self.huge,
            budget=self.signatures,
        )


@dataclass
class Batch:
    tally: Tally
    sightings: Sightings
    next: int
    """The first case that it did not run."""
    size: PlanSize
    violation: Violation | None = None
    """Of the last case that it ran, if that is news."""
