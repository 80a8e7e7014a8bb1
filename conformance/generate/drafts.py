"""Draws one valid call from a spec, perhaps alters it, and chooses how it is made."""

from typing import Any, Literal

import numpy as np

from ...spec.compiler import as_attribute
from ...spec.dtypes import Array, dtype_of
from ...spec.errors import SpecError
from ...spec.expressions import CONTEXT, OPERATORS, Env, NoCaseError
from ...spec.model import Attribute, Input, Spec, Temporary
from ..case.case import Limits, Value, each
from ..case.layouts import LAYOUTS, OVERLAPPING, fitted
from ..oracle.draft import Draft, Form, as_input
from ..oracle.oracle import Oracle
from .choices import Label, Role, Source
from .data import PROFILES
from .draws import Draws
from .mutations import Mutation, mutations

_FORMS: tuple[Form, ...] = ("target", None, "other")
_UNFIT = (TypeError, ValueError, AttributeError, OverflowError)
_CONTIGUOUS = 0.8
"""The share of random operands that are contiguous outright."""


class Drafter:
    def __init__(self, spec: Spec, oracle: Oracle, limits: Limits) -> None:
        self.spec, self._oracle, self._limits = spec, oracle, limits
        self.mutations = mutations(spec)
        self.profiles = (*PROFILES, *spec.fields.data)
        self._items = {item.name: item for item in spec.draws}
        self._tensors = [item for item in spec.inputs if not item.host and not item.handle]
        settings = [attr.name for attr in spec.attrs] + [item.name for item in spec.inputs if item.host]
        self._nearby = [m for name in settings for m in [m for m in self.mutations if m.name == name][:4]]
        self._often_t = {item.name for item in self._tensors if spec.dtypes and set(item.dtypes) >= set(spec.dtypes)}

    def valid(self, source: Source, room: int, subject: Value | None = None) -> Draft:
        """A valid call with contiguous inputs. `subject` is passed as the input that carries state."""
        spec, draws = self.spec, Draws(source, self._limits, room, self.profiles)
        env: Env = {CONTEXT: draws, OPERATORS: self._oracle.operate}
        env["T"] = self._dtype(source, Label(Role.DTYPE), spec.dtypes) if spec.dtypes else None
        draft = Draft(spec, env, "target" if spec.inplace and spec.inplace.requirement else None)
        if subject and spec.subject:
            if (dtype := dtype_of(subject.array).name) not in spec.subject.dtypes:
                raise NoCaseError
            env["T"] = dtype if spec.subject.follows == "T" else env["T"]
            draft.put(spec.subject, 0, subject)
        for own in (item for item in spec.inputs if item.follows is None):
            env[f"{own.name}.dtype"] = self._dtype(source, Label(Role.DTYPE, own.name), own.dtypes)
            if own.name in self._often_t and not source.pick(Label(Role.DETAIL, own.name, part="own dtype"), 2):
                env[f"{own.name}.dtype"] = env["T"]
        for item in spec.draws:
            if item.name not in env:
                draws.dtype = env["T"] or "float32"
                env[item.name] = _draw(item, env)
        return draft

    def alter(self, draft: Draft, source: Source) -> None:
        """Perhaps change one thing, and perhaps pass one handle twice."""
        if index := source.pick(Label(Role.MUTATION), len(self.mutations) + 1, 0.75):
            self.mutate(draft, self.mutations[index - 1], source)
        several = len(self._tensors) > 1 or any(item.variadic for item in self._tensors)
        if several and source.pick(Label(Role.TWICE), 2, 0.88):
            self._pass_twice(draft, source)

    def vary(self, draft: Draft, source: Source) -> None:
        """Change one attribute or host value a little, or failing those, anything."""
        options = self._nearby or self.mutations
        self.mutate(draft, options[source.pick(Label(Role.CHANGE), len(options))], source)

    def choose_form(self, draft: Draft, source: Source) -> None:
        """In place or not."""
        inplace = self.spec.inplace
        if inplace and inplace.requirement:
            draft.out = _FORMS[source.pick(Label(Role.FORM), 3, 0.9)]
        elif inplace:
            wanted = source.pick(Label(Role.FORM), 2, 0.3) and self._limits.inplace
            draft.out = "target" if wanted and self._oracle.fits_in_place(self.spec, draft.env) else None

    def omit_defaults(self, draft: Draft, source: Source) -> None:
        for attr in (attr for attr in self.spec.attrs if attr.default is not None):
            if not source.pick(Label(Role.DEFAULT_GIVEN, attr.name), 2) and draft.env[attr.name] == attr.default:
                draft.omitted.add(attr.name)

    def choose_call(self, draft: Draft, source: Source) -> None:
        """Choose how the call is made: its form, which defaults are left out, and the layouts."""
        self.choose_form(draft, source)
        self.omit_defaults(draft, source)
        for _, _, value in self._places(draft):
            if (index := source.pick(Label(Role.LAYOUT), len(LAYOUTS), _CONTIGUOUS)) and not value.in_case:
                self._lay_out(draft, value, LAYOUTS[index])

    def again(self, draft: Draft, source: Source, room: int, data: Literal["first", "present", "other"]) -> Draft:
        """The same call: on the data that it first had, on what its values hold at present, or on other data."""
        draws = Draws(source, self._limits, room, self.profiles)
        copy = Draft(self.spec, draft.env | {CONTEXT: draws}, draft.out, set(draft.omitted), altered=True)
        overwritten = {value: None for value in draft.values.values() if value.array is not value.given}
        renewed = {
            old: Value(old.name, old.given, old.given, old.layout) for old in overwritten if old.given is not None
        }
        for item in self.spec.inputs:
            for index, value in enumerate(draft.values_of(item)):
                if data == "other":
                    array = fitted(_other_data(item, each(draft.env[item.name])[index], draws), value.layout)
                    value = Value(item.name, array, array, value.layout, item.host)
                copy.put(item, index, renewed.get(value, value) if data == "first" else value)
        return copy

    def mutate(self, draft: Draft, mutation: Mutation, source: Source) -> None:
        env, draft.altered = draft.env, True
        if mutation.change is None:
            try:
                return draft.replace(mutation.name, _draw(self._items[mutation.name], env))
            except SpecError:
                raise NoCaseError from None
        names = [mutation.name] if mutation.name else [item.name for item in self.spec.inputs]
        try:
            changed = {name: mutation.change(env[name], env, source) for name in names if env[name] is not None}
        except (IndexError, ValueError, OverflowError, StopIteration):
            raise NoCaseError from None
        for name, new in changed.items():
            if isinstance(item := self._items[name], Attribute):
                new = as_attribute(new, item.type)
                if any(type(number) is int and not -(2**63) <= number < 2**63 for number in each(new)):
                    raise NoCaseError
            draft.replace(name, new)

    def _dtype(self, source: Source, label: Label, options: tuple[str, ...]) -> str:
        """A dtype that the backend rules out gives way to one that it has, so that it loses no case."""
        index = source.pick(label, len(options)) if len(options) > 1 else 0
        if options[index] in self._limits.dtypes:
            return options[index]
        supported = [name for name in options if name in self._limits.dtypes] or options
        return supported[index % len(supported)]

    def _places(self, draft: Draft) -> list[tuple[Input, int, Value]]:
        """Of the tensors that are passed."""
        return [(item, *pair) for item in self._tensors for pair in enumerate(draft.values_of(item))]

    def _pass_twice(self, draft: Draft, source: Source) -> None:
        places = self._places(draft)
        others = [place for place in places[1:] if place[2].array.dtype == places[0][2].array.dtype]
        if others:
            item, index, _ = others[-1 - source.number(Label(Role.DETAIL, part="twice"), len(others))]
            draft.put(item, index, places[0][2])
            draft.altered = True

    def _lay_out(self, draft: Draft, value: Value, layout: str) -> None:
        if layout in OVERLAPPING:
            places = [(item, index) for item, index, other in self._places(draft) if other is value]
            target = self.spec.inplace.target if draft.out and self.spec.inplace else None
            if any(index == 0 and (item.update or item.name == target) for item, index in places):
                return
            value.array = value.given = fitted(value.array, layout)
            for item, index in places:
                draft.put(item, index, value)
            draft.altered = True
        value.layout = layout


def _draw(item: Input | Attribute | Temporary, env: Env) -> Any:
    if isinstance(item, Temporary):
        return item.draw.evaluate(env)
    return _draw_attribute(item, env) if isinstance(item, Attribute) else _draw_input(item, env)


def _draw_attribute(attr: Attribute, env: Env) -> Any:
    try:
        return as_attribute(attr.draw.evaluate(env), attr.type)
    except _UNFIT as error:
        raise _unfit(attr, error) from None


def _draw_input(item: Input, env: Env) -> Any:
    draws: Draws = env[CONTEXT]
    draws.dtype = env["T" if item.follows == "T" else f"{item.follows or item.name}.dtype"]
    try:
        value = item.draw.evaluate(env)
        if item.drawn_whole or value is None:
            return as_input(item, value, draws.dtype)
        site = (item.name, 0)
        return [draws.data(site, shape) for shape in value] if item.variadic else draws.data(site, value)
    except _UNFIT as error:
        raise _unfit(item, error) from None


def _unfit(item: Input | Attribute, error: Exception) -> Exception:
    if isinstance(error, OverflowError):
        return NoCaseError()
    cause = f"`{item.draw.text}` gives no value for `{item.name}`: {error}"
    return SpecError(item.draw.place(), cause, "Check it against the type, or give a list as a shape.")


def _other_data(item: Input, array: Array, draws: Draws) -> Array:
    """Values that the spec draws whole are only moved about, which tends to keep them valid."""
    if item.drawn_whole:
        return array if item.host or array.ndim == 0 else np.roll(array, 1)
    return draws.data(("", 0), array.shape, dtype_of(array).name)
