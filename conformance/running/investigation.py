"""From a violation to a small case that shows it in a new process."""

import contextlib
import dataclasses
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from ...reports.frozen import FrozenCall, FrozenCase
from ...spec.expressions import NoCaseError
from ..baseline import Matcher
from ..cases.case import HUGE_ROOM, MAX_ELEMENTS, SMALL_ROOM, Case
from ..cases.choices import Choice, Source
from ..cases.freezing import freeze, thaw
from ..cases.plan import Plan
from ..checks.verdict import FATAL, Verdict, Violation
from .job import Job
from .process import WorkerLostError, start_spare
from .shrinking import Shrinker, connected
from .traits import DATA, DTYPE, MODE, Traits, of_aspect, traits
from .worker import ProcessWorker, Worker

_MAX_HISTORY = 1500
_RETRIES = 20
_RACE_EFFORT = 8


@dataclass(slots=True)
class Finding:
    case: Case
    violation: Violation
    repeats: bool = True
    steady: bool = True
    """Whether it goes wrong in the very same way every time."""
    minimal: bool = False
    """Whether shrinking came to its end."""
    choices: list[Choice] = field(default_factory=list)
    """Those of the smallest generated case that shows it."""
    original: "Finding | None" = None
    """As it was before shrinking."""
    outgrown: str = ""
    """How it differs from the baseline entry that it was found by."""
    warm_up: float = 0.0
    """The seconds to allow its backend for starting."""


def lost_violation(lost: WorkerLostError, worker: Worker) -> Violation:
    late = f"did not return within --timeout {worker.timeout:g}"
    check, message = ("hang", late) if lost.hung else ("crash", "killed the process")
    return Violation(check, message, got=lost.reason, step=max(lost.step, 0), kind=check)


def attempt(worker: Worker, job: Job, frozen: FrozenCase, effort: int = _RACE_EFFORT) -> Verdict | None:
    """Run one case on a new instance; None if it cannot be run. A worker that it spoils is replaced."""
    try:
        verdict: Verdict | None = worker.request("attempt", job, frozen, effort)
    except WorkerLostError as lost:
        return Verdict(lost_violation(lost, worker))
    if verdict and verdict.violation and verdict.violation.check in FATAL:
        worker.stop()
    return verdict


class Investigation:
    """Shrinking steers clear of known failures, and of dtypes, modes and data that may belong to another fault."""

    def __init__(self, worker: Worker, job: Job, plan: Plan, index: int, violation: Violation, known: Matcher) -> None:
        self._worker, self._job, self._plan, self._index, self._known = worker, job, plan, index, known
        case, self._choices = plan.traced(index)
        self.original = Finding(case, violation, repeats=False, choices=self._choices)
        self._check = violation.check
        self._violations: dict[str, Violation] = {}
        self._isolated = self._after_others = False

    @cached_property
    def _traits(self) -> Traits:
        return traits(self.original.case, self.original.violation.step)

    def shrunk(self, seconds: float) -> Finding:
        """A small case that fails in the same way, perhaps only because of what this process has already run."""
        if self.original.case.elements > MAX_ELEMENTS:
            return self.original
        if isinstance(self._worker, ProcessWorker):
            start_spare()
        with self._worker.expecting_a_hang(1 / 8) if self._check == "hang" else contextlib.nullcontext():
            return self._shrink(time.monotonic() + seconds) or self.original

    def confirmed(self, finding: Finding, seconds: float) -> Finding:
        """The same in a new process; failing that, shrunk again with a new process for every attempt."""
        if self._check == "unsupported" or finding.case.elements > MAX_ELEMENTS:
            return finding
        self._isolated = True
        frozen = freeze(finding.case)
        if self._check == "hang":
            return self._confirmed_hang(finding)
        for candidate in (frozen, replace(frozen, dirty=True)):
            if self._fails(candidate):
                again = self._finding(candidate, finding.choices, finding.minimal)
                again.steady = again.violation.got == finding.violation.got and self._is_steady(candidate)
                return again
        return self._shrink(time.monotonic() + seconds) or dataclasses.replace(finding, repeats=False)

    def _is_steady(self, frozen: FrozenCase) -> bool:
        """Whether dirty memory makes no difference to a wrong result."""
        violation, self._isolated = self._violations[repr(frozen)], False
        if frozen.dirty or not violation.first_wrong:
            return not frozen.dirty
        dirty = replace(frozen, dirty=True)
        return self._fails(dirty) and self._violations[repr(dirty)].got == violation.got

    def _confirmed_hang(self, shrunk: Finding) -> Finding:
        """Shrinking waits only briefly, so its case may be merely slow. The first case has had the full timeout."""
        with self._worker.expecting_a_hang():
            frozen = freeze(shrunk.case)
            confirmed = shrunk is not self.original and self._fails(frozen)
        finding = self._finding(frozen, shrunk.choices, shrunk.minimal) if confirmed else self.original
        return dataclasses.replace(finding, repeats=True, warm_up=2 * self._worker.slowest)

    def _shrink(self, deadline: float) -> Finding | None:
        alone = freeze(self.original.case)
        frozen = self._first_failing(alone, deadline)
        if frozen is None:
            return None
        shrinker = Shrinker(frozen, self._fails, deadline - time.monotonic())
        if frozen is alone:
            cheap = not self._isolated and self.original.violation.kind not in (*FATAL, "linearizable", "amortised")
            shrinker.shrink_choices(self._make, self._choices, cheap)
        minimal = shrinker.shrink_case()
        return self._finding(shrinker.best, shrinker.choices or self._choices, minimal)

    def _first_failing(self, alone: FrozenCase, deadline: float) -> FrozenCase | None:
        """The case itself, or the case after those before it, or the case on one of many tries."""
        if self._fails(alone):
            return alone
        self._after_others = True
        for earlier in self._histories():
            if time.monotonic() < deadline and self._fails(frozen := self._after(earlier)):
                return frozen
        for _ in range(0 if self._isolated else _RETRIES):
            if time.monotonic() < deadline and self._fails(alone):
                return alone
        return None

    def _histories(self) -> Iterator[list[Case]]:
        """The case just before; those with an operand of the same shape, as a cache would; then ever more."""
        yield self._cases_before(1)
        shapes = {slot.given.shape for slot in self.original.case.slots if slot.given is not None and not slot.host}
        earlier = self._cases_before(_MAX_HISTORY)
        alike = [case for case in earlier if any(getattr(slot.given, "shape", None) in shapes for slot in case.slots)]
        yield alike[:8] + alike[8:][-8:]
        yield from (earlier[-length:] for length in (8, 64))

    def _cases_before(self, count: int) -> list[Case]:
        cases = []
        for index in range(max(self._index - count, 0), self._index):
            recipe = self._plan.recipe(index)
            with contextlib.suppress(NoCaseError):
                cases += [self._plan.case(index)] if count == 1 or not recipe or recipe.room <= SMALL_ROOM else []
        return cases

    def _after(self, earlier: list[Case]) -> FrozenCase:
        joined = FrozenCase([], {}, self.original.case.dirty)
        for number, case in enumerate([*earlier, self.original.case]):
            _append(joined, freeze(case), f"c{number}_")
        return joined

    def _make(self, source: Source) -> Case:
        recipe = self._plan.recipe(self._index)
        room = min(max(4096, 4 * self.original.case.elements), MAX_ELEMENTS)
        return self._plan.generator.case(source, room, recipe.scenario if recipe else None)

    def _thaw(self, frozen: FrozenCase) -> Case:
        generator = self._plan.generator
        return thaw(frozen, generator.spec, generator.oracle, generator.limits, HUGE_ROOM)

    def _fails(self, frozen: FrozenCase) -> bool:
        if self._isolated:
            self._worker.stop()
        verdict = attempt(self._worker, self._job, frozen)
        violation = verdict and verdict.violation
        if not violation or violation.check != self._check or violation.known is not None:
            return False
        if all(call.op != self._job.op for call in frozen.calls):
            return False
        case = self._thaw(frozen)
        violation.step = min(violation.step, len(case.steps) - 1)
        if self._check in FATAL:
            helper = case.steps[violation.step].spec is not case.spec
            if helper or self._known.find(case, violation) is not None:
                return False
        if not self._after_others and of_aspect(traits(case, violation.step) - self._traits, DTYPE, MODE, DATA):
            return False
        self._violations[repr(frozen)] = violation
        return True

    def _finding(self, frozen: FrozenCase, choices: list[Choice], minimal: bool) -> Finding:
        violation = self._violations[repr(frozen)]
        case = self._thaw(connected(frozen.calls[: violation.step + 1], frozen) or frozen)
        return Finding(case, violation, minimal=minimal, choices=choices, original=self.original)


def _append(joined: FrozenCase, part: FrozenCase, prefix: str) -> None:
    """Add a case's calls, in order and in one thread, under names of their own."""

    def renamed(name: str | list[str] | None) -> str | list[str] | None:
        return [prefix + item for item in name] if isinstance(name, list) else name and prefix + name

    joined.tensors |= {prefix + name: tensor for name, tensor in part.tensors.items()}
    for call in part.calls:
        outputs, out = [prefix + name for name in call.outputs], call.out and prefix + call.out
        joined.calls.append(FrozenCall(call.op, list(map(renamed, call.inputs)), call.attrs, out, outputs, call.law))
