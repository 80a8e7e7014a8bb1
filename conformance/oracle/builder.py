"""Assembles a case call by call, keeping track of what every value holds."""

import contextlib
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import numpy as np

from ...spec.compiler import as_attribute
from ...spec.dtypes import Array, dtype_of
from ...spec.errors import SpecError
from ...spec.expressions import MEMO, OPERATORS, Env, NoCaseError
from ...spec.model import Input, Law, Output, Spec
from ..case.case import Case, Expected, Limits, Operand, Step, Value, each
from ..case.layouts import DENSE, OVERLAPPING, is_among
from ..case.text import arguments_text
from .bounds import loosened
from .conditions import RuledOutError, check_inside
from .draft import Draft, as_input
from .helpers import state_operators
from .oracle import Oracle


class Builder:
    """Every method raises NoCaseError, and adds no step of the call, if it is undefined or ruled out."""

    def __init__(self, spec: Spec, oracle: Oracle, limits: Limits, room: int, dirty: bool = False) -> None:
        self.case = Case(spec, dirty=dirty, dtypes=limits.dtypes, opset=limits.opset)
        self._oracle, self._limits, self._room = oracle, limits, room
        self._namesakes = dict[str, int]()

    def add(self, draft: Draft, *, law: str | None = None, thread: int | None = None) -> Step:
        """Add a draft's call, after those that make the state that it needs."""
        return self.commit(self.sketch(draft), law, thread)

    def sketch(self, draft: Draft) -> Step:
        """A draft's call, classified and outlined, for `commit` to work out its results and add."""
        spec, env = draft.spec, draft.env
        inputs: list[Operand] = []
        for item in spec.inputs:
            values = draft.values_of(item)
            for index, value in enumerate(values):
                if item.handle and not value.handle:
                    values[index] = self._create(spec, item, value.array)
                    draft.put(item, index, values[index])
            inputs.append(values if item.variadic else values[0] if values else None)
        out = _target(spec, inputs) if draft.out else None
        if out and draft.out == "other":
            out = Value("other", out.array, out.array)
        attrs = {a.name: env[a.name] for a in spec.attrs if env[a.name] is not None and a.name not in draft.omitted}
        step = self._sketch(spec, inputs, attrs, out, draft.altered)
        named = zip(spec.inputs, inputs, strict=True) if draft.constants else ()
        self._deploy(
            step, [v for item, operand in named if item.name in draft.constants for v in each(operand)], draft.static
        )
        return step

    def call(
        self,
        spec: Spec,
        inputs: list[Operand],
        attrs: dict[str, Any],
        out: Value | None = None,
        *,
        law: str | None = None,
        thread: int | None = None,
        constants: Collection[Value] = (),
        static: bool = False,
    ) -> Step:
        step = self._sketch(spec, inputs, attrs, out, altered=True)
        self._deploy(step, constants, static)
        return self.commit(step, law, thread)

    def commit(self, step: Step, law: str | None = None, thread: int | None = None) -> Step:
        step.law, step.thread = law, thread
        if step.clause is None:
            step.predictions = self._oracle.predict(step.spec, step.env, step.outlines)
        del step.env[MEMO]
        self._record(step)
        return step

    def _sketch(
        self, spec: Spec, inputs: list[Operand], attrs: dict[str, Any], out: Value | None, altered: bool
    ) -> Step:
        operands = list(dict.fromkeys([value for operand in (*inputs, out) for value in each(operand)]))
        if spec.op in self._limits.absent or not all(map(self._can_be_passed, operands)):
            raise RuledOutError("the backend lacks a dtype or a helper that it needs")
        env: Env = {OPERATORS: self._oracle.operators(spec), MEMO: {}}
        for item, operand in zip(spec.inputs, inputs, strict=True):
            env[item.name] = [v.array for v in operand] if isinstance(operand, list) else operand and operand.array
        for attr in spec.attrs:
            env[attr.name] = attrs.get(attr.name, attr.default)
            if attr.required and env[attr.name] is None:
                raise NoCaseError(f"it lacks `{attr.name}`")
        step = Step(spec, inputs, attrs, out, env, operands, self._oracle.classify(spec, env, altered))
        _check_passing(spec, inputs, self._limits)
        if out or spec.subject:
            self._find_target(step)
        if step.clause is None:
            step.outlines = self._oracle.outline(spec, env, self._room)
            _check_dtypes(step, self._limits)
        elif spec is not self.case.spec or not self._limits.validates:
            raise NoCaseError(f"it breaks `{step.clause.slug}`")
        if self._limits.is_narrowed:
            check_inside(step, self._limits.only if spec is self.case.spec else self._limits.only_of(spec.op))
        return step

    def _deploy(self, step: Step, constants: Collection[Value], static: bool) -> None:
        """Have a call compiled if it has constants or static extents, and is a plain function of its inputs."""
        spec, limits = step.spec, self._limits
        if limits.compiles and not (step.clause or step.out or spec.stateful or spec.written):
            wanted = (value for value in step.operands if value in constants or (value.host and limits.static_only))
            step.constants = [value for value in wanted if value.given is not None and value.layout == "contiguous"]
            step.static = static or limits.static_only
            step.compiled = bool(step.constants or step.static)

    def enter(self, value: Value) -> None:
        """Make a value part of the case, under a name of its own."""
        case, stem = self.case, value.name
        while not value.in_case:
            self._namesakes[stem] = self._namesakes.get(stem, 0) + 1
            value.name = f"{stem}_{self._namesakes[stem]}" if self._namesakes[stem] > 1 else stem
            value.in_case = case.values.setdefault(value.name, value) is value
        case.elements = max(case.elements, value.array.size)
        case.work = max(case.work, case.elements)

    def read_state(self, *values: Value) -> None:
        """Observe those of the values that are state, where there is an operator that can."""
        for value in values:
            reader = value.handle and state_operators(self._oracle.catalogue, self.case.spec, value.handle)[1]
            if reader and reader.op not in self._limits.absent and value.known:
                self.call(reader, [value], {})

    def apply(self, law: Law, step: Step) -> None:
        """Follow a valid call with the call that a law makes of its results."""
        env = dict(step.env)
        named: Env = {item.name: operand for item, operand in zip(step.spec.inputs, step.inputs, strict=True)}
        named = {name: operand for name, operand in named.items() if step.target not in each(operand)}
        for output, expected, values in ((p.output, p.expected, p.values) for p in step.predictions):
            env[output.name] = [part.array for part in expected] if output.variadic else expected[0].array
            named[output.name] = values if output.variadic else values[0]
        if law.op in self._limits.absent or not law.when.evaluate(env):
            return
        follower = self.add(self._draft_of(law, env, named), law=law.slug)
        stated = law.result.evaluate(env)
        stated = [array for part in (stated if type(stated) is tuple else [stated]) for array in each(part)]
        actual = [expected.array for prediction in follower.predictions for expected in prediction.expected]
        if follower.clause or len(stated) > len(actual) or not all(map(_equal, stated, actual)):
            cause = f"the reference breaks `{law.text}`, for {step.spec.op}({arguments_text(step.spec, step.env)})"
            raise SpecError(law.result.place(), cause, "Correct the law, or narrow it with `when`.")

    def _draft_of(self, law: Law, env: Env, named: Env) -> Draft:
        """An argument that only picks among the `named` values passes those, and not copies of them."""
        spec = self._oracle.catalogue[law.op]
        if len(law.arguments) > len(spec.inputs) or not law.attrs.keys() <= spec.fields.attrs.keys():
            raise NoCaseError(f"{spec.op} has another form at this opset")
        draft = Draft(spec, dict.fromkeys(item.name for item in spec.inputs), altered=True)
        for item, argument in zip(spec.inputs, law.arguments, strict=False):
            draft.env[item.name] = as_input(item, argument.evaluate(env))
            with contextlib.suppress(SpecError):
                for index, value in enumerate(each(argument.evaluate(env | named))):
                    if isinstance(value, Value) and (value.host, value.handle) == (item.host, item.handle):
                        draft.put(item, index, value)
        for attr in spec.attrs:
            given = law.attrs.get(attr.name)
            draft.env[attr.name] = as_attribute(given.evaluate(env), attr.type) if given else attr.default
        return draft

    def _can_be_passed(self, value: Value) -> bool:
        return value.known and bool(value.host or value.handle or dtype_of(value.array).name in self._limits.dtypes)

    def _create(self, spec: Spec, item: Input, array: Array) -> Value:
        assert item.handle is not None
        creator, _ = state_operators(self._oracle.catalogue, spec, item.handle)
        if creator.inputs:
            return self.call(creator, [Value(creator.inputs[0].name, array, array)], {}).results[0]
        if array.ndim == 0 and dtype_of(array).name in item.dtypes:
            return self.call(creator, [], {creator.attrs[0].name: array.item()}).results[0]
        raise NoCaseError

    def _find_target(self, step: Step) -> None:
        spec, inplace, target = step.spec, step.spec.inplace, _target(step.spec, step.inputs)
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
            update = Expected(np.asarray(spec.subject.update.evaluate(step.env)).astype(target.array.dtype))
            step.update = loosened(update, self._limits)

    def _record(self, step: Step) -> None:
        for value in step.operands:
            self.enter(value)
        for prediction in step.predictions:
            output, growth = prediction.output, step.spec.inplace and step.spec.inplace.growth
            if not output.handle:
                prediction.expected = [loosened(expected, self._limits) for expected in prediction.expected]
                prediction.wider = [partial(_loosened_later, later, self._limits) for later in prediction.wider]
            for expected in prediction.expected:
                value = (
                    _written(step, output)
                    or step.out
                    or Value(output.name, expected.array, host=output.host, handle=output.handle)
                )
                step.grows = bool(growth and expected.array.size > value.array.size and growth.when.evaluate(step.env))
                value.array, value.known = expected.array, expected.definite
                prediction.values.append(value)
                self.enter(value)
                self.case.work = max(self.case.work, prediction.terms * expected.array.size // 8)
        self.case.steps.append(step)
        if step.target and step.update:
            step.target.array = step.update.array
            if not step.update.definite:  # A state that may be a little off can be read once, but not built on.
                self.read_state(step.target)
                step.target.known = False
        elif step.target and step.clause:
            step.target.known = False


def _loosened_later(later: Callable[[], Expected], limits: Limits) -> Expected:
    return loosened(later(), limits)


def _target(spec: Spec, inputs: list[Operand]) -> Value:
    name = spec.inplace.target if spec.inplace else spec.subject.name if spec.subject else None
    values = next(each(operand) for item, operand in zip(spec.inputs, inputs, strict=True) if item.name == name)
    if not values:
        raise NoCaseError
    target: Value = values[0]
    return target


def _written(step: Step, output: Output) -> Value | None:
    named = (
        each(operand) for item, operand in zip(step.spec.inputs, step.inputs, strict=True) if item.name == output.writes
    )
    return next(named)[0] if output.writes else None


def _check_passing(spec: Spec, inputs: list[Operand], limits: Limits) -> None:
    """Each input has a layout that it may have, and one that is written is passed once and has no stride of zero."""
    for item, operand in zip(spec.inputs, inputs, strict=True):
        if item.layouts and not all(is_among(value.layout, item.layouts, value.array.shape) for value in each(operand)):
            raise NoCaseError(f"`{item.name}` cannot have that layout")
    for name in spec.written:
        if not limits.inplace:
            raise RuledOutError("the backend sets `inplace = False`")
        (value,) = next(each(operand) for item, operand in zip(spec.inputs, inputs, strict=True) if item.name == name)
        if value.layout in OVERLAPPING or sum(other is value for operand in inputs for other in each(operand)) > 1:
            raise NoCaseError(f"`{name}` cannot be written")


def _check_dtypes(step: Step, limits: Limits) -> None:
    """A call cannot ask for a dtype that the backend lacks, but an output that always has one is still judged."""
    for output, dtype, _ in step.outlines:
        chosen = output.dtype.names and not output.optional
        lacked = dtype.name in limits.lossy or (chosen and dtype.name not in limits.dtypes)
        if lacked and not (output.host or output.handle):
            raise RuledOutError(f"the backend lacks {dtype.name}")


def _equal(stated: Any, actual: Array) -> bool:
    stated = np.asarray(stated)
    return stated.shape == actual.shape and bool(((stated == actual) | (stated != stated)).all())
