"""Counts what an operator's cases exercised."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...reports.record import Coverage
from ...spec.dtypes import dtype_of
from ..case.case import Case
from ..case.signature import signatures
from ..generate.pairs import count_pairs
from ..generate.recipes import Recipe
from ..judge.verdict import Verdict

_SIZE_LIMITS = (0, 1, 64, 1024, 65536)
_SIZE_NAMES = ("0", "1", "<=64", "<=1024", "<=65536", ">65536")
_MAX_REASONS = 20
_MAX_WARNINGS = 5
_MAX_SIGNATURES = 100_000
"""Past so many they are no longer counted, since each takes memory."""


@dataclass
class Tally:
    cases: int = 0
    judged: int = 0
    """Cases in which an element that rests on a valid call was compared."""
    avoided: int = 0
    declined: Counter[str] = field(default_factory=Counter)
    declined_at_once: Counter[bool] = field(default_factory=Counter)
    """Cases whose first call was declined, by whether they are swept."""
    declined_clauses: set[str] = field(default_factory=set)
    exercised: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By a field of `Coverage` and a key in it."""
    not_run: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    worst: float | None = None
    signatures: set[bytes] = field(default_factory=set)
    """Of the calls that the backend was given."""
    levels: set[int] = field(default_factory=set)
    """Those of each signature that was judged, for counting its pairs of choices."""
    possible_pairs: tuple[int, ...] = ()
    judged_origins: set[str] = field(default_factory=set)
    declined_origins: dict[str, str] = field(default_factory=dict)
    """Each with the backend's reason."""

    def count(self, case: Case, verdict: Verdict, swept: bool, recipe: Recipe | None = None) -> None:
        violation, step = verdict.violation, case.own_step(0)
        self.not_run |= verdict.not_run
        if len(self.signatures) < _MAX_SIGNATURES:
            self.signatures |= signatures(case)
        if violation and violation.check == "unsupported":
            self.declined[violation.got[:200]] += 1
            self.declined_origins.setdefault(case.origin, violation.got[:200])
            if not verdict.left_off:
                declined = case.steps[violation.step]
                self.declined_at_once[swept] += declined is step
                self.declined_clauses.update([declined.clause.slug] if declined.clause else ())
                return
        if not verdict.checks or step is None:
            return
        self.cases += 1
        self.judged += verdict.judged
        if verdict.judged or violation or "values" in verdict.checks:
            self.judged_origins.add(case.origin)
        if recipe and recipe.levels:
            self.levels.add(recipe.levels)
        self._note_error(verdict.worst)
        exercised = [("checks", check) for check in verdict.checks]
        if step.operands and not step.clause:
            first = step.operands[0].array if step.operands[0].given is None else step.operands[0].given
            size = _SIZE_NAMES[bisect_left(_SIZE_LIMITS, case.elements)]
            exercised += [("dtypes", dtype_of(first).name), ("ranks", str(first.ndim)), ("sizes", size)]
            exercised += [("layouts", layout) for layout in set(verdict.layouts) or ["contiguous"]]
        self.exercised.update(exercised)

    def add(self, other: "Tally") -> None:
        self.cases += other.cases
        self.judged += other.judged
        self.judged_origins |= other.judged_origins
        self.declined_origins |= other.declined_origins
        self.avoided += other.avoided
        self.declined += other.declined
        self.declined_at_once += other.declined_at_once
        self.declined_clauses |= other.declined_clauses
        self.exercised += other.exercised
        self.not_run |= other.not_run
        self.note_warnings(other.warnings)
        self._note_error(other.worst)
        self.levels |= other.levels
        self.possible_pairs = other.possible_pairs or self.possible_pairs
        if len(self.signatures) < _MAX_SIGNATURES:
            self.signatures |= other.signatures

    def note_warnings(self, texts: Iterable[str]) -> None:
        """Keep the first line of the first few that differ."""
        for text in texts:
            if len(self.warnings) < _MAX_WARNINGS and (line := text.partition("\n")[0][:200]) not in self.warnings:
                self.warnings.append(line)

    def reasons(self) -> dict[str, int]:
        """The commonest reasons for declining, and the rest as one."""
        common = dict(sorted(self.declined.items(), key=lambda item: (-item[1], item[0]))[:_MAX_REASONS])
        rest = self.declined.total() - sum(common.values())
        return common | ({"other reasons": rest} if rest else {})

    def coverage(self) -> Coverage:
        coverage = Coverage(signatures=len(self.signatures), pairs=count_pairs(self.possible_pairs, self.levels))
        for (aspect, name), cases in sorted(self.exercised.items()):
            getattr(coverage, aspect)[name] = cases
        return coverage

    def _note_error(self, share: float | None) -> None:
        if share is not None:
            self.worst = max(self.worst or 0.0, share)
