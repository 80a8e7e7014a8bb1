"""Holds baseline entries against their own evidence: is the fault still there, and is it still the same?"""

import math
from dataclasses import dataclass, field, replace

from ...reports.frozen import FrozenCase
from ...spec.model import Spec
from ..baseline import Entry, Matcher
from ..cases.freezing import thaw
from ..cases.oracle import Oracle
from ..checks.verdict import FATAL, Verdict
from .investigation import Finding, attempt
from .job import Job
from .worker import LocalWorker, Worker

_LEAST_COVERED = 30


@dataclass
class Review:
    """What the entries' own cases showed."""

    standing: list[Entry] = field(default_factory=list)
    stale: list[tuple[Entry, str]] = field(default_factory=list)
    """Each with the reason."""
    findings: list[Finding] = field(default_factory=list)


def review(worker: Worker, job: Job, spec: Spec, oracle: Oracle) -> Review:
    found, matcher = Review(), Matcher(spec, job.entries)

    def run(entry: Entry, frozen: FrozenCase | None) -> tuple[Verdict | None, Finding | None]:
        if frozen is None or (entry.check in FATAL and isinstance(worker, LocalWorker)):
            return None, None
        if entry.check == "hang" and frozen is entry.fields.case:
            with worker.expecting_a_hang():
                verdict = attempt(worker, job, frozen)
        else:
            verdict = attempt(worker, job, frozen)
        violation = verdict and verdict.violation
        if not violation or violation.check != entry.check or (entry.check == "unsupported" and not job.strict):
            return verdict, None
        return verdict, Finding(thaw(frozen, spec, oracle, job.limits), violation)

    for entry in job.entries:
        verdict, finding = run(entry, entry.fields.case)
        if witness := next(filter(None, (run(entry, case)[1] for case in entry.fields.passes)), None):
            finding = replace(witness, outgrown=f"a case under `passes` fails now ({entry.place})")
        elif finding:
            finding.outgrown = _other_result(entry, finding) or matcher.outgrown(finding.case, finding.violation)
        found.findings += filter(None, [finding])
        if finding and finding.outgrown:
            found.stale.append((entry, "the failure has outgrown it"))
            continue
        found.standing.append(entry)
        if entry.check == "missing":
            found.stale.append((entry, "the operator is implemented now"))
        elif verdict and verdict.checks and not verdict.violation:
            found.stale.append((entry, "its case passes now"))
    return found


def spread(entry: Entry, failing: int, covered: int) -> str:
    """Says so if far more of the swept cases that an entry covers fail than it states."""
    stated = entry.fields.fails
    if stated is None or covered < _LEAST_COVERED or failing / covered <= min(2 * stated, (1 + stated) / 2) + 0.1:
        return ""
    return f"{failing / covered:.0%} of the cases that it covers fail, and not {stated:.0%} ({entry.place})"


def _other_result(entry: Entry, finding: Finding) -> str:
    stated, got = entry.fields.got, finding.violation.first_wrong
    if stated is None or got is None:
        return ""
    before, now = _number(stated), _number(got)
    same = math.isclose(before, now, rel_tol=0.02) or (math.isnan(before) and math.isnan(now))
    return "" if same else f"its case gave {stated}, and now gives {got} ({entry.place})"


def _number(element: float | str) -> float:
    try:
        return float({"True": 1, "False": 0}.get(str(element), element))
    except ValueError:
        return math.nan
