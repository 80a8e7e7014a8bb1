"""From a violation to a small case that shows it in a new process."""

import contextlib
import dataclasses
import time
from collections.abc import Iterator

from msgspec.structs import replace

from ...reports.frozen import FrozenCase
from ...spec.expressions import NoCaseError
from ..case.case import HUGE_ROOM, MAX_ELEMENTS, SMALL_ROOM, Case
from ..case.codec import freeze
from ..generate.choices import Choice, Source
from ..judge.verdict import FATAL, Violation
from .baseline import Matcher
from .graph_shrinking import smaller_graphs
from .shrinking import Shrinker, connected
from .traits import Aspect, of_aspect
from .trials import FailingCase, Trials

_MAX_HISTORY = 1500
_FILLS = 4
"""So many cases just before one may well have its signature."""
_RETRIES = 20
_PROCESS_COST = 10
"""Shrinking may take so many times as long if each attempt needs a new process."""


class Investigation:
    """Shrinking steers clear of known failures, and of dtypes, modes and data that may belong to another fault."""

    def __init__(self, trials: Trials, number: int, original: FailingCase, known: Matcher) -> None:
        self._trials, self._number, self.original, self._known = trials, number, original, known
        self._plan, self._check = trials.plan, original.violation.check
        self._violations: dict[str, Violation] = {}
        self._isolated = self._after_others = False
        self._warm = False
        """Whether attempts run on the search's own instance of the backend, which has its compiled kernels."""

    def shrunk(self, seconds: float) -> FailingCase:
        """A small case that fails in the same way, perhaps only because of what this process has already run."""
        unshrunk = dataclasses.replace(self.original, repeats=False)
        if self.original.case.elements > MAX_ELEMENTS:
            return unshrunk
        with self._trials.expecting_a_hang(1 / 8) if self._check == "hang" else contextlib.nullcontext():
            shrunk = self._shrink(time.monotonic() + seconds, may_be_warm=True)
            if shrunk and self._warm:
                self._warm = False
                if not self._fails(freeze(shrunk.case)):  # It failed by what that instance had been through.
                    shrunk = self._shrink(time.monotonic() + seconds)
            return shrunk or unshrunk

    def confirmed(self, shrunk: FailingCase, seconds: float) -> FailingCase:
        """The same in a new process; failing that, shrunk again with a new process for every attempt."""
        if self._check == "unsupported" or shrunk.case.elements > MAX_ELEMENTS:
            return shrunk
        self._isolated, frozen = True, freeze(shrunk.case)
        if self._check == "hang":
            return self._confirmed_hang(shrunk)
        for candidate in (frozen, replace(frozen, dirty=True)):
            if self._fails(candidate):
                again = self._result(candidate, shrunk.choices, shrunk.minimal)
                again.steady = again.violation.got == shrunk.violation.got and self._is_steady(candidate)
                return self._cut_further(again, seconds)
        seconds *= 1 if self._check in FATAL else _PROCESS_COST
        return self._shrink(time.monotonic() + seconds) or dataclasses.replace(shrunk, repeats=False)

    def _cut_further(self, failing: FailingCase, seconds: float) -> FailingCase:
        """In a used process, smaller cases may have passed by what its caches or its memory held."""
        apart = [step for step in failing.case.steps if step.spec is failing.case.spec and not step.target]
        self._isolated, frozen = len(apart) > 1 and not failing.case.spec.stateful, freeze(failing.case)
        if not self._isolated and (failing.steady or not failing.violation.first_wrong):
            return failing
        frozen = frozen if self._isolated else replace(frozen, dirty=True)
        shrinker = Shrinker(frozen, self._fails, seconds * (_PROCESS_COST if self._isolated else 1))
        minimal, self._isolated = shrinker.shrink_case(), True
        if shrinker.best == freeze(failing.case) or not self._fails(shrinker.best):
            return failing
        return self._result(shrinker.best, failing.choices, minimal)

    def _is_steady(self, frozen: FrozenCase) -> bool:
        """Whether dirty memory makes no difference to a wrong result."""
        violation, self._isolated = self._violations[repr(frozen)], False
        if frozen.dirty or not violation.first_wrong:
            return not frozen.dirty
        dirty = replace(frozen, dirty=True)
        return self._fails(dirty) and self._violations[repr(dirty)].got == violation.got

    def _confirmed_hang(self, shrunk: FailingCase) -> FailingCase:
        """Shrinking waits only briefly, so its case may be merely slow. The first case has had the full timeout."""
        with self._trials.expecting_a_hang() as warm_up:
            confirmed = shrunk.repeats and self._fails(frozen := freeze(shrunk.case))
        failing = self._result(frozen, shrunk.choices, shrunk.minimal) if confirmed else self.original
        return dataclasses.replace(failing, warm_up=warm_up)

    def _shrink(self, deadline: float, may_be_warm: bool = False) -> FailingCase | None:
        alone, choices = freeze(self.original.case), self.original.choices
        frozen = self._first_failing(alone, deadline)
        if frozen is None:
            return None
        shrinker = Shrinker(frozen, self._fails, deadline - time.monotonic())
        if self.original.case.spec.is_graph:
            self._warm = may_be_warm and self._check not in FATAL
            shrinker.simplify(lambda best: smaller_graphs(self._trials.generator.thaw(best)))
        elif frozen is alone:
            case = self.original.case
            self._warm = (
                may_be_warm and sum(step.spec is case.spec for step in case.steps) == 1 and self._check not in FATAL
            )
            costly = self._isolated or self.original.violation.noticed_by in (*FATAL, "linearizable", "amortised")
            shrinker.shrink_choices(self._make, choices, cheap=not costly)
        minimal = shrinker.shrink_case()
        return self._result(shrinker.best, shrinker.choices or choices, minimal)

    def _first_failing(self, alone: FrozenCase, deadline: float) -> FrozenCase | None:
        """The case itself, or the case after those before it, or the case on one of many tries."""
        if self._fails(alone):
            return alone
        self._after_others = True
        for earlier in () if self.original.case.spec.is_graph else self._histories():
            if time.monotonic() < deadline and self._fails(frozen := self._after(earlier)):
                return frozen
        for _ in range(0 if self._isolated else _RETRIES):
            if time.monotonic() < deadline and self._fails(alone):
                return alone
        return None

    def _histories(self) -> Iterator[list[Case]]:
        """The case just before; those with an operand of the same shape, as a cache would; then ever more."""
        yield self._cases_before(1)
        shapes = _shapes(self.original.case)
        earlier = self._cases_before(_MAX_HISTORY)
        alike = [case for case in earlier if shapes & _shapes(case)]
        yield alike[:8] + alike[8:][-8:]
        yield from (earlier[-length:] for length in (8, 64))

    def _cases_before(self, count: int) -> list[Case]:
        cases = []
        for number in range(max(self._number - count, 0), self._number):
            recipe = self._plan.recipe(number)
            with contextlib.suppress(NoCaseError):
                cases += (
                    [self._plan.case(number)]
                    if self._number - number < _FILLS or not recipe or recipe.elements <= SMALL_ROOM
                    else []
                )
        return cases

    def _after(self, earlier: list[Case]) -> FrozenCase:
        joined = FrozenCase([], {}, self.original.case.dirty)
        for number, case in enumerate([*earlier, self.original.case]):
            _append(joined, freeze(case), f"c{number}_")
        return joined

    def _make(self, source: Source) -> Case:
        recipe = self._plan.recipe(self._number)
        room = min(max(4096, 8 * self.original.case.elements), MAX_ELEMENTS)
        return self._plan.generator.case(source, room, recipe.scenario if recipe else None)

    def _fails(self, frozen: FrozenCase) -> bool:
        if self._isolated:
            self._trials.restart()
        failing = self._trials.failing(frozen, self._check, self._warm)
        if not (failing and failing.step) or self._known.find(failing.case, failing.violation) is not None:
            return False
        if self._check in FATAL and failing.case.steps[failing.violation.step] is not failing.step:
            return False
        added = failing.traits - self.original.traits
        if not self._after_others and of_aspect(added, Aspect.DTYPE, Aspect.MODE, Aspect.DATA):
            return False
        self._violations[repr(frozen)] = failing.violation
        return True

    def _result(self, frozen: FrozenCase, choices: list[Choice], minimal: bool) -> FailingCase:
        generator, violation = self._trials.generator, self._violations[repr(frozen)]
        calls = frozen.calls if generator.spec.is_graph else frozen.calls[: violation.step + 1]
        case = generator.thaw(connected(calls, frozen) or frozen, HUGE_ROOM)
        return FailingCase(generator, case, violation, minimal=minimal, choices=choices, original=self.original)


def _shapes(case: Case) -> set[tuple[int, ...]]:
    return {value.given.shape for value in case.values.values() if value.given is not None and not value.host}


def _append(joined: FrozenCase, part: FrozenCase, prefix: str) -> None:
    """Add a case's calls, in order and in one thread, under names of their own."""

    def renamed(name: str | list[str] | None) -> str | list[str] | None:
        return [prefix + item for item in name] if isinstance(name, list) else name and prefix + name

    joined.tensors |= {prefix + name: tensor for name, tensor in part.tensors.items()}
    for call in part.calls:
        outputs, out = [prefix + name for name in call.outputs], call.out and prefix + call.out
        inputs, constants = list(map(renamed, call.inputs)), [prefix + name for name in call.constants]
        joined.calls.append(replace(call, inputs=inputs, out=out, outputs=outputs, thread=None, constants=constants))
