"""The one generator of cases. The sweep, the random search, the shrinker and Hypothesis all drive it."""

import contextlib
import math
from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from ...reports.frozen import FrozenCase
from ...spec.dtypes import dtype_of
from ...spec.errors import SpecError
from ...spec.expressions import CONTEXT, NoCaseError
from ...spec.model import Spec
from ..case.case import MAX_ELEMENTS, SMALL_ROOM, Case, Limits, Step, Value
from ..case.layouts import OVERLAPPING
from ..oracle.builder import Builder
from ..oracle.draft import Draft, as_input
from ..oracle.helpers import siblings
from ..oracle.oracle import Oracle
from ..oracle.thawing import thaw
from .choices import CALLS, EMPTY, Label, Role, SimplestSource, Source
from .drafts import Drafter
from .draws import MAX_RANK, Draws
from .mutations import Mutation

INCREMENTS = (1, 24, 400)
VARIATIONS = ("other data", "same handles", "one change", "a new call", "its own result", "any")
_MAX_STEPS = 200
_CLEAN_MEMORY = 0.9
"""The share of random cases that are not dirty outright."""
_SCENARIO, _DIRTY = Label(Role.SCENARIO), Label(Role.DIRTY)


class Sketch(NamedTuple):
    """A case as far as it can be known without its results, which are the costly part of a large one."""

    step: Step
    """The first call of the operator under test."""
    elements: int
    """Of its largest tensor."""
    finish: Callable[[], Case]
    """To be called once."""

    @classmethod
    def of(cls, case: Case) -> "Sketch":
        if (step := case.own_step(0)) is None:
            raise NoCaseError
        return cls(step, case.elements, lambda: case)


class Generator:
    """Makes the cases of one operator, for a backend with the given limits."""

    def __init__(self, spec: Spec, oracle: Oracle, limits: Limits) -> None:
        self.spec, self.oracle, self.limits = spec, oracle, limits
        self.drafter = Drafter(spec, oracle, limits)
        self.siblings = [Drafter(other, oracle, limits) for other in siblings(oracle.catalogue, spec)]
        self.scenarios: dict[str, Callable[[Builder, Source, int], None]] = {
            "sequence": self._sequence if spec.stateful else self._history
        }
        if self.siblings:
            self.scenarios["succession"] = self._succession
        if spec.inplace and spec.inplace.growth:
            self.scenarios["growth"] = self._growth
        if spec.atomic:
            self.scenarios["race"] = self._race

    def case(self, source: Source, room: int, scenario: str | None = None) -> Case:
        return self.sketch(source, room, scenario).finish()

    @np.errstate(all="ignore")
    def sketch(self, source: Source, room: int, scenario: str | None = None) -> Sketch:
        """The case that `source` chooses, with no tensor over `room` elements; NoCaseError if there is none.

        Growth, races and successions are made only when named as the `scenario`.
        """
        sequence = source.pick(_SCENARIO, 2, 0.5 if self.spec.stateful else 0.9)
        builder = Builder(self.spec, self.oracle, self.limits, room, source.pick(_DIRTY, 2, _CLEAN_MEMORY) == 1)
        if scenario or sequence:
            self.scenarios[scenario or "sequence"](builder, source, room)
            builder.read_state(*builder.case.values.values())
            return Sketch.of(builder.case)
        step = builder.sketch(self._draft(source, room))
        laws = bool(self.spec.laws) and source.pick(Label(Role.LAWS), 2, 0.5) == 1 and step.clause is None
        sizes = [value.array.size for value in step.operands]
        sizes += [math.prod(filter(None, shape)) for each in step.outlines for shape in each.shapes or ()]
        return Sketch(step, max(sizes, default=0), partial(self._finish, builder, step, laws))

    @cached_property
    def simplest(self) -> Step | None:
        """The call that every case shrinks towards, whatever the backend."""
        try:
            return (
                Generator(self.spec, self.oracle, Limits(opset=self.limits.opset))
                .case(SimplestSource(), SMALL_ROOM)
                .own_step(0)
            )
        except NoCaseError:
            return None

    def thaw(self, frozen: FrozenCase, room: int = MAX_ELEMENTS) -> Case:
        return thaw(frozen, self.spec, self.oracle, self.limits, room)

    def _draft(self, source: Source, room: int) -> Draft:
        draft = self.drafter.valid(source, room)
        self.drafter.alter(draft, source)
        self.drafter.choose_call(draft, source)
        return draft

    @np.errstate(all="ignore")
    def _finish(self, builder: Builder, step: Step, laws: bool) -> Case:
        builder.commit(step)
        for law in self.spec.laws if laws else ():
            with contextlib.suppress(NoCaseError):
                builder.apply(law, step)
        if self.spec.stateful:
            builder.read_state(*builder.case.values.values())
        return builder.case

    def _history(self, builder: Builder, source: Source, room: int) -> None:
        """Calls that resemble each other, so that a stale cache or a reused buffer shows."""
        first = self._draft(source, room)
        builder.add(first)
        style = source.pick(Label(Role.VARIATION), len(VARIATIONS))
        for _ in range(_steps(source)):
            index = _detail(source, "next", len(VARIATIONS) - 1) if VARIATIONS[style] == "any" else style
            with contextlib.suppress(NoCaseError):
                builder.add(self._variation(VARIATIONS[index], first, builder.case.steps[-1], source, room))

    def _variation(self, variation: str, first: Draft, previous: Step, source: Source, room: int) -> Draft:
        if variation == "a new call":
            return self._draft(source, room)
        if variation == "other data":
            return self.drafter.again(first, source, room, "other")
        draft = self.drafter.again(first, source, room, "present" if variation == "same handles" else "first")
        if variation == "same handles":
            self.drafter.choose_form(draft, source)
        elif variation == "one change":
            self.drafter.vary(draft, source)
        else:
            self._feed_back(previous, draft, source)
        return draft

    def _feed_back(self, previous: Step, draft: Draft, source: Source) -> None:
        """Pass the last result as the first input, with one attribute drawn again."""
        results, inputs = previous.results, self.spec.inputs
        if not (results and inputs) or results[0].host != inputs[0].host or results[0].array.ndim > MAX_RANK:
            raise NoCaseError
        draft.put(inputs[0], 0, results[0])
        draft.out = None
        if self.spec.attrs:
            attr = self.spec.attrs[_detail(source, "redrawn", len(self.spec.attrs))]
            self.drafter.mutate(draft, Mutation(attr.name, None), source)

    def _sequence(self, builder: Builder, source: Source, room: int) -> None:
        """Calls of the whole family on several live objects."""
        for _ in range(2 * _steps(source) + 1):
            drafter = self._any_drafter(source)
            subjects = _subjects(builder.case, drafter.spec)
            index = _detail(source, "object", 3 * len(subjects) + 1)
            subject = subjects[-1 - index // 3] if index < 3 * len(subjects) else None
            if subject is None and self.spec.subject and self.spec.subject.update:
                drafter = self.drafter  # An object of a helper's own choosing may be one that this cannot take.
            step = self._try(builder, drafter, source, room, subject)
            if _detail(source, "look", 3) == 2 and step and step.target:
                builder.read_state(step.target)

    def _succession(self, builder: Builder, source: Source, room: int) -> None:
        """One call, then one of the family on the same object: what the first left shared, the second may spoil."""
        builder.add(self._draft(source, room))
        drafter = self._any_drafter(source)
        subjects = _subjects(builder.case, drafter.spec)
        step = self._try(builder, drafter, source, room, subjects[-1]) if subjects else None
        if step is None or step.clause:
            raise NoCaseError

    def _any_drafter(self, source: Source) -> Drafter:
        index = source.pick(Label(Role.SIBLING), len(self.siblings) + 1, 0.3)
        return self.siblings[index - 1] if index else self.drafter

    def _try(
        self,
        builder: Builder,
        drafter: Drafter,
        source: Source,
        room: int,
        subject: Value | None,
        thread: int | None = None,
    ) -> Step | None:
        """Add a call on `subject`, or on a new object, unless the spec's draws do not fit what that now holds."""
        with contextlib.suppress(NoCaseError):
            try:
                draft = drafter.valid(source, room, subject)
            except SpecError:
                if subject is None:
                    raise
                return None
            draft.altered = subject is not None
            if thread is None:
                if drafter is self.drafter:
                    drafter.alter(draft, source)
                drafter.choose_call(draft, source)
            return builder.add(draft, thread=thread)
        return None

    def _growth(self, builder: Builder, source: Source, room: int) -> None:
        """Many equal additions to one tensor."""
        assert self.spec.inplace is not None
        assert self.spec.inplace.growth is not None
        growth, draft = self.spec.inplace.growth, self.drafter.valid(source, room)
        if not growth.when.evaluate(draft.env):
            raise NoCaseError
        self.drafter.omit_defaults(draft, source)
        count = INCREMENTS[source.pick(Label(Role.INCREMENT), len(INCREMENTS))]
        for _ in range(_steps(source)):
            draws = Draws(source, self.limits, room, ("random",))
            for item in (item for item in self.spec.inputs if item.name in growth.step):
                draws.dtype = dtype_of(draft.env[item.name]).name
                drawn = growth.step[item.name].evaluate(draft.env | {CONTEXT: draws, "count": count})
                draft.replace(item.name, as_input(item, drawn, draws.dtype))
            builder.add(draft)
            draft = self.drafter.again(draft, SimplestSource(), room, "present")

    def _race(self, builder: Builder, source: Source, room: int) -> None:
        """Threads on one object: all repeating one call, or each making calls of the whole family."""
        assert self.spec.subject is not None
        first = builder.add(self.drafter.valid(source, room), thread=0)
        subject = first.inputs[self.spec.inputs.index(self.spec.subject)]
        assert isinstance(subject, Value)
        threads, calls = 2 + source.pick(Label(Role.THREADS), 3), _steps(source)
        mixed = source.pick(Label(Role.MIXED), 2) and self.limits.validates  # In another order, they may be invalid.
        for index in range(1, threads * calls):
            drafter = self._any_drafter(source) if mixed else self.drafter
            if not mixed:
                builder.call(self.spec, first.inputs, first.attrs, thread=index % threads)
            elif drafter.spec.atomic and subject in _subjects(builder.case, drafter.spec):
                self._try(builder, drafter, source, room, subject, index % threads)
        if not subject.known or not any(step.update for step in builder.case.steps):
            raise NoCaseError


def _subjects(case: Case, spec: Spec) -> list[Value]:
    """The live values on which an operator with state could act."""
    others = {step.out for step in case.steps if step.out not in step.inputs}
    return [
        value
        for value in case.values.values()
        if spec.subject
        and value.handle == spec.subject.handle
        and value.known
        and not (value.host or value.layout in OVERLAPPING or value in others)
        and dtype_of(value.array).name in spec.subject.dtypes
    ]


def _detail(source: Source, part: str, options: int) -> int:
    return source.number(Label(Role.DETAIL, part=part), options)


def _steps(source: Source) -> int:
    size = source.size(Label(Role.STEPS), CALLS)
    return 1 if size == EMPTY else min(size + 1, _MAX_STEPS)
