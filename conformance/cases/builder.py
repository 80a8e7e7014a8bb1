"""Assembles a case call by call, keeping the model's value of every handle."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ...spec.compiler import as_attribute
from ...spec.dtypes import NAME, Array
from ...spec.errors import SpecError
from ...spec.expressions import MEMO, OPERATORS, Env, NoCaseError
from ...spec.model import Clause, Input, Law, Spec
from .bounds import loosen
from .case import Case, Expected, Limits, Operand, Slot, Step, each, first
from .describe import arguments_text
from .drafts import Draft, as_input
from .helpers import state_operators
from .layouts import DENSE, OVERLAPPING
from .oracle import Oracle

Wanted: TypeAlias = Callable[[Clause | None], bool]
"""Asked once a call is classified, so that the results of an unwanted one are not worked out."""


class Builder:
    """Every method raises NoCaseError, and adds no step of the call, if it is undefined or ruled out."""

    __slots__ = ("_by_array", "_limits", "_oracle", "_room", "case")

    def __init__(self, spec: Spec, oracle: Oracle, limits: Limits, room: int, dirty: bool = False) -> None:
        self.case = Case(spec, oracle, [], [], dirty, dtypes=limits.dtypes)
        self._oracle, self._limits, self._room = oracle, limits, room
        self._by_array: dict[int, Slot] = {}

    def given(self, name: str, array: Array, layout: str = "contiguous", host: bool = False) -> Slot:
        """A slot that is made from data. It joins the case with the first call that uses it."""
        if not host and NAME[array.dtype] not in self._limits.dtypes:
            raise NoCaseError
        slot = self._by_array[id(array)] = Slot(name, array, array, layout, host)
        return slot

    def add(
        self, draft: Draft, *, law: str | None = None, thread: int | None = None, wanted: Wanted | None = None
    ) -> Step:
        """Add a draft's call. An array that is the present value of a slot stands for that slot."""
        spec, env = draft.spec, draft.env
        inputs: list[Operand] = []
        for item in spec.inputs:
            value = env[item.name]
            if item.variadic:
                inputs.append([self._slot(spec, item, array, draft.layouts) for array in each(value)])
            else:
                inputs.append(None if value is None else self._slot(spec, item, value, draft.layouts))
        out = None
        if draft.out:
            assert spec.inplace is not None
            out = self._target(spec, inputs)
            if draft.out == "other":
                out = self.given("other", out.value.view())
        attrs = {a.name: env[a.name] for a in spec.attrs if env[a.name] is not None and a.name not in draft.omitted}
        return self.call(spec, inputs, attrs, out, law=law, thread=thread, altered=draft.altered, wanted=wanted)

    def call(
        self,
        spec: Spec,
        inputs: list[Operand],
        attrs: dict[str, Any],
        out: Slot | None = None,
        *,
        law: str | None = None,
        thread: int | None = None,
        altered: bool = True,
        wanted: Wanted | None = None,
    ) -> Step:
        env: Env = {OPERATORS: self._oracle.operate, MEMO: {}}
        operands: dict[Slot, None] = {}
        for index, item in enumerate(spec.inputs):
            operand = inputs[index]
            if isinstance(operand, Slot):
                env[item.name] = operand.value
                operands[operand] = None
            else:
                env[item.name] = operand and [slot.value for slot in operand]
                operands.update(dict.fromkeys(operand or ()))
        for attr in spec.attrs:
            env[attr.name] = attrs.get(attr.name, attr.default)
        if out:
            operands[out] = None
        if spec.op in self._limits.absent:
            raise NoCaseError
        for slot in operands:
            if not slot.known or not (slot.host or slot.handle or NAME[slot.value.dtype] in self._limits.dtypes):
                raise NoCaseError
        step = Step(spec, inputs, attrs, out, env, list(operands), law=law, thread=thread)
        step.clause = self._oracle.classify(spec, env, altered)
        if spec.inplace or spec.subject:
            self._find_target(step)
        if wanted and not wanted(step.clause):
            raise NoCaseError
        if step.clause is None:
            step.outcomes = self._oracle.predict(spec, env, self._room)
        elif spec is not self.case.spec or not self._limits.validates:
            raise NoCaseError
        del env[MEMO]
        self.commit(step)
        return step

    def commit(self, step: Step) -> None:
        """Add a step whose clause, target and outcomes are worked out."""
        case, limits, target = self.case, self._limits, step.target
        slots, elements = case.slots, case.elements
        if len(limits.dtypes) < len(NAME):
            _check_dtypes(step, limits)
        for slot in step.operands:
            if not case.steps or (slot.given is not None and slot not in slots):
                slots.append(slot)
                if slot.value.size > elements:
                    elements = slot.value.size
        for outcome in step.outcomes:
            output = outcome.output
            for expected in outcome.expected:
                value = expected.value
                if limits.loosens and not output.handle:
                    loosen(expected, limits)
                if step.out:
                    slot = step.out
                    if step.spec.inplace and (growth := step.spec.inplace.growth):
                        step.grows = bool(value.size > slot.value.size and growth.when.evaluate(step.env))
                    slot.value = value
                else:
                    slots.append(slot := Slot(output.name, value, None, "contiguous", output.host, output.handle))
                slot.known = expected.definite
                outcome.slots.append(slot)
                self._by_array[id(value)] = slot
                if value.size > elements:
                    elements = value.size
        if target and step.update is not None:
            target.value = step.update.value
            self._by_array[id(target.value)] = target
        elif target and step.clause:
            target.known = False
        case.elements = elements
        case.steps.append(step)
        if target and step.update is not None and limits.loosens:
            self._loosen_update(step.update, target)

    def _loosen_update(self, update: Expected, target: Slot) -> None:
        """A state that may be a little off can be read once, but no later call can be judged on it."""
        loosen(update, self._limits)
        if not update.definite:
            if target.handle:
                self.read(target)
            target.known = False

    def read(self, slot: Slot) -> None:
        """Observe the state behind a handle, if there is an operator that can."""
        assert slot.handle is not None
        _, reader = state_operators(self._oracle.catalogue, self.case.spec, slot.handle)
        if reader and reader.op not in self._limits.absent and slot.known:
            self.call(reader, [slot], {})

    def apply(self, law: Law, step: Step) -> None:
        """Follow a valid call with the call that a law makes of its results."""
        env = dict(step.env)
        for outcome in step.outcomes:
            values = [expected.value for expected in outcome.expected]
            env[outcome.output.name] = values if outcome.output.variadic else values[0]
        if law.op in self._limits.absent or not law.when.evaluate(env):
            return
        spec = self._oracle.catalogue[law.op]
        call: Env = dict.fromkeys(item.name for item in spec.inputs)
        for item, argument in zip(spec.inputs, law.arguments, strict=False):
            call[item.name] = as_input(item, argument.evaluate(env))
        for attr in spec.attrs:
            given = law.attrs.get(attr.name)
            call[attr.name] = as_attribute(given.evaluate(env), attr.type) if given else attr.default
        follower = self.add(Draft(spec, call, altered=True), law=law.slug)
        stated = law.result.evaluate(env)
        stated = [array for part in (stated if type(stated) is tuple else [stated]) for array in each(part)]
        actual = [expected.value for outcome in follower.outcomes for expected in outcome.expected]
        if follower.clause or len(stated) > len(actual) or not all(map(_equal, stated, actual)):
            cause = f"the reference breaks `{law.text}`, for {step.spec.op}({arguments_text(step.spec, step.env)})"
            raise SpecError(law.result.place(), cause, "Correct the law, or narrow it with `when`.")

    def slot_of(self, array: Array) -> Slot | None:
        """The slot that holds or once held this very array."""
        return self._by_array.get(id(array))

    def _slot(self, spec: Spec, item: Input, array: Array, layouts: dict[int, str]) -> Slot:
        slot = self._by_array.get(id(array))
        if slot and slot.value is array and slot.host == item.host and slot.handle == item.handle:
            return slot
        if item.handle is None:
            return self.given(item.name, array, layouts.get(id(array), "contiguous"), item.host)
        creator, _ = state_operators(self._oracle.catalogue, spec, item.handle)
        if creator.inputs:
            created = self.call(creator, [self.given(creator.inputs[0].name, array.view())], {})
        elif array.ndim == 0 and NAME[array.dtype] in item.dtypes:
            created = self.call(creator, [], {creator.attrs[0].name: array.item()})
        else:
            raise NoCaseError
        slot = self._by_array[id(array)] = created.outcomes[0].slots[0]
        slot.value = array
        return slot

    def _target(self, spec: Spec, inputs: list[Operand]) -> Slot:
        name = spec.inplace.target if spec.inplace else spec.subject.name if spec.subject else None
        operand = next(operand for item, operand in zip(spec.inputs, inputs, strict=True) if item.name == name)
        target: Slot | None = first(operand)
        if target is None:
            raise NoCaseError
        return target

    def _find_target(self, step: Step) -> None:
        spec, inplace = step.spec, step.spec.inplace
        if not (step.out or spec.subject):
            return
        target = self._target(spec, step.inputs)
        if inplace and step.out is not target:
            if inplace.requirement is None:
                raise NoCaseError
            step.clause = step.clause or inplace.requirement
        elif inplace and not self._oracle.fits_in_place(spec, step.env):
            raise NoCaseError
        if not target.handle and (not self._limits.inplace or target.layout in OVERLAPPING):
            raise NoCaseError
        if step.clause is not None:
            step.target = None if step.clause.keeps_state else target
        elif inplace:
            step.target = target
            step.stays = not inplace.copies and target.layout in DENSE and target.given is not None
        elif spec.subject and spec.subject.update:
            step.target, step.stays = target, not target.handle
            step.update = Expected(np.asarray(spec.subject.update.evaluate(step.env)).astype(target.value.dtype))


def _check_dtypes(step: Step, limits: Limits) -> None:
    """A call cannot ask for a dtype that the backend lacks, but an output that always has one is still judged."""
    for outcome in step.outcomes:
        output = outcome.output
        dtypes = set() if output.host or output.handle else {NAME[each.value.dtype] for each in outcome.expected}
        chosen = output.dtype.names and not output.optional
        if dtypes & limits.lossy or (chosen and not dtypes <= limits.dtypes):
            raise NoCaseError


def _equal(stated: Any, actual: Array) -> bool:
    stated = np.asarray(stated)
    return stated.shape == actual.shape and bool(((stated == actual) | (stated != stated)).all())
