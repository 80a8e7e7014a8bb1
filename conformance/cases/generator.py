"""The one generator of cases. The sweep, the random search, the shrinker and Hypothesis all drive it."""

import contextlib
from collections.abc import Callable

import numpy as np

from ...spec.errors import SpecError
from ...spec.expressions import CONTEXT, Env, NoCaseError
from ...spec.model import Spec
from .builder import Builder, Wanted
from .case import PLAIN_MEMORY, Case, Limits, Slot, Step, each
from .choices import CALLS, EMPTY, Source
from .drafts import Draft, Drafter, as_input
from .draws import MAX_RANK, Draws
from .helpers import siblings
from .layouts import OVERLAPPING
from .mutations import Mutation
from .oracle import Oracle
from .refills import REFILL, Refiller

SCENARIO, STEPS, DIRTY, LAWS = "scenario", "steps", "dirty", "laws"
VARIATION, CHANGE, INCREMENT, THREADS, MIXED = "variation", "change", "increment", "threads", "mixed"
"""Labels of choices that the sweep steers."""

INCREMENTS = (1, 24, 400)
VARIATIONS = ("other data", "same handles", "one change", "a new call", "its own result", "any")
_MAX_STEPS = 200


class Generator:
    """Makes the cases of one operator, for a backend with the given limits."""

    def __init__(self, spec: Spec, oracle: Oracle, limits: Limits) -> None:
        self.spec, self.oracle, self.limits = spec, oracle, limits
        self.drafter = Drafter(spec, oracle, limits)
        self.refiller = Refiller(spec, oracle, limits, self.drafter.profiles)
        self._siblings = [Drafter(other, oracle, limits) for other in siblings(oracle.catalogue, spec)]
        self.scenarios: dict[str, Callable[[Builder, Source, int], None]] = {
            "sequence": self._sequence if spec.stateful else self._history
        }
        if spec.inplace and spec.inplace.growth:
            self.scenarios["growth"] = self._growth
        if spec.atomic:
            self.scenarios["race"] = self._race

    @np.errstate(all="ignore")
    def case(self, source: Source, room: int, scenario: str | None = None, wanted: Wanted | None = None) -> Case:
        """The case that `source` chooses, with no tensor over `room` elements; NoCaseError if there is none.

        Growth and races are costly, so they are made only when named as the `scenario`.
        A single call that is not `wanted` is given up early.
        """
        sequence = source.pick(SCENARIO, 2, 0.5 if self.spec.stateful else 0.9)
        builder = Builder(self.spec, self.oracle, self.limits, room, dirty=source.pick(DIRTY, 2, PLAIN_MEMORY) == 1)
        if scenario or sequence:
            self.scenarios[scenario or "sequence"](builder, source, room)
        else:
            self._single(builder, source, room, wanted)
        if self.spec.stateful:
            for slot in [slot for slot in builder.case.slots if slot.handle]:
                builder.read(slot)
        if builder.case.own_step(0) is None:
            raise NoCaseError
        if turn := source.pick(REFILL, len(self.refiller.dtypes) + 1, 1.0):
            return self.refiller.refill(self.refiller.pattern(builder.case), turn, source, room)
        return builder.case

    def _draft(self, source: Source, room: int) -> Draft:
        draft = self.drafter.valid(source, room)
        self.drafter.alter(draft)
        self.drafter.dress(draft)
        return draft

    def _single(self, builder: Builder, source: Source, room: int, wanted: Wanted | None) -> None:
        step = builder.add(self._draft(source, room), wanted=wanted)
        if self.spec.laws and source.pick(LAWS, 2, 0.5) and step.clause is None:
            for law in self.spec.laws:
                with contextlib.suppress(NoCaseError):
                    builder.apply(law, step)

    def _history(self, builder: Builder, source: Source, room: int) -> None:
        """Calls that resemble each other, so that a stale cache or a reused buffer shows."""
        first = self._draft(source, room)
        builder.add(first)
        style = source.pick(VARIATION, len(VARIATIONS))
        for _ in range(_count(source, STEPS)):
            variation = VARIATIONS[source.number("next", len(VARIATIONS) - 1) if VARIATIONS[style] == "any" else style]
            with contextlib.suppress(NoCaseError):
                if variation == "a new call":
                    builder.add(self._draft(source, room))
                    continue
                draft = self.drafter.again(first, room, other_data=variation == "other data")
                if variation == "one change":
                    self.drafter.vary(draft, CHANGE)
                elif variation == "same handles":
                    self._follow_writes(builder, draft)
                elif variation == "its own result":
                    self._feed_back(builder.case.steps[-1], draft)
                builder.add(draft)

    def _feed_back(self, previous: Step, draft: Draft) -> None:
        """Pass the last result as the first input, with one attribute drawn again."""
        item, results = self.spec.inputs[0], [slot for outcome in previous.outcomes for slot in outcome.slots]
        if not results or (results[0].host and not item.host) or results[0].value.ndim > MAX_RANK:
            raise NoCaseError
        draft.env[item.name] = [results[0].value, *draft.env[item.name][1:]] if item.variadic else results[0].value
        draft.out = None
        if self.spec.attrs:
            attr = self.spec.attrs[draft.source.number("redrawn", len(self.spec.attrs))]
            self.drafter.mutate(draft, Mutation(attr.name, None))

    def _follow_writes(self, builder: Builder, draft: Draft) -> None:
        """Let a draft see what earlier calls wrote into its inputs, and choose its form again."""
        for item in self.spec.inputs:
            arrays = [slot.value if (slot := builder.slot_of(a)) else a for a in each(draft.env[item.name])]
            draft.env[item.name] = arrays if item.variadic else next(iter(arrays), None)
        self.drafter.choose_form(draft)

    def _sequence(self, builder: Builder, source: Source, room: int) -> None:
        """Calls of the whole family on several live objects."""
        for _ in range(2 * _count(source, STEPS) + 1):
            drafter = self._any_drafter(source)
            subjects = self._subjects(builder, drafter.spec)
            index = source.number("object", 3 * len(subjects) + 1)
            subject = subjects[-1 - index // 3] if index < 3 * len(subjects) else None
            if subject is None and self.spec.subject and self.spec.subject.update:
                drafter = self.drafter  # An object of a helper's own choosing may be one that this cannot take.
            step = self._try(builder, drafter, source, room, subject)
            if source.number("look", 3) == 2 and step and step.target and step.target.handle:
                builder.read(step.target)

    def _any_drafter(self, source: Source) -> Drafter:
        index = source.pick("operator", len(self._siblings) + 1, 0.3)
        return self._siblings[index - 1] if index else self.drafter

    def _subjects(self, builder: Builder, spec: Spec) -> list[Slot]:
        subject = spec.subject
        return [
            slot
            for slot in builder.case.slots
            if subject
            and slot.handle == subject.handle
            and slot.known
            and not slot.host
            and slot.value.dtype.name in subject.dtypes
            and slot.layout not in OVERLAPPING
            and (slot.handle or slot.name != "other")
        ]

    def _try(
        self,
        builder: Builder,
        drafter: Drafter,
        source: Source,
        room: int,
        subject: Slot | None,
        thread: int | None = None,
    ) -> Step | None:
        """Add a call on `subject`, or on a new object, unless the spec's draws do not fit its present value."""
        try:
            try:
                draft = drafter.valid(source, room, subject.value if subject else None)
            except SpecError:
                if subject is None:
                    raise
                return None
            draft.altered = subject is not None
            if thread is None:
                if drafter is self.drafter:
                    drafter.alter(draft)
                drafter.dress(draft)
            return builder.add(draft, thread=thread)
        except NoCaseError:
            return None

    def _growth(self, builder: Builder, source: Source, room: int) -> None:
        """Many equal additions to one tensor."""
        assert self.spec.inplace is not None
        assert self.spec.inplace.growth is not None
        growth, target = self.spec.inplace.growth, self.spec.inplace.target
        draft = self.drafter.valid(source, room)
        if not growth.when.evaluate(draft.env):
            raise NoCaseError
        self.drafter.omit_defaults(draft)
        env: Env = draft.env | {"count": INCREMENTS[source.pick(INCREMENT, len(INCREMENTS))]}
        for _ in range(_count(source, STEPS)):
            env[CONTEXT] = draws = Draws(source, self.limits, room, ("random",))
            for item in self.spec.inputs:
                if item.name in growth.step:
                    draws.dtype = env[item.name].dtype.name
                    env[item.name] = as_input(item, growth.step[item.name].evaluate(env), draws.dtype)
            env[target] = builder.add(Draft(self.spec, env, "target", draft.omitted)).outcomes[0].expected[0].value

    def _race(self, builder: Builder, source: Source, room: int) -> None:
        """Threads on one object: all repeating one call, or each making calls of the whole family."""
        assert self.spec.subject is not None
        first = builder.add(self.drafter.valid(source, room), thread=0)
        subject = first.inputs[self.spec.inputs.index(self.spec.subject)]
        assert isinstance(subject, Slot)
        threads, calls, mixed = 2 + source.pick(THREADS, 3), _count(source, STEPS), source.pick(MIXED, 2)
        mixed = mixed and self.limits.validates  # In another order, mixed calls may be invalid.
        for index in range(1, threads * calls):
            drafter = self._any_drafter(source) if mixed else self.drafter
            if not mixed:
                builder.call(self.spec, first.inputs, first.attrs, thread=index % threads)
            elif drafter.spec.atomic and subject in self._subjects(builder, drafter.spec):
                self._try(builder, drafter, source, room, subject, index % threads)
        if not subject.known or not any(step.update is not None for step in builder.case.steps):
            raise NoCaseError


def _count(source: Source, label: str) -> int:
    size = source.size(label, CALLS)
    return 1 if size == EMPTY else min(size + 1, _MAX_STEPS)
