"""Draws one valid call from a spec, perhaps alters it, and chooses how it is made."""

from typing import Any, Literal

import numpy as np

from ...spec.compiler import as_attribute
from ...spec.dtypes import DTYPES, Array, dtype_of
from ...spec.errors import SpecError
from ...spec.expressions import CONTEXT, OPERATORS, Env, NoCaseError, TooLargeError
from ...spec.model import Attribute, Drawn, Input, Spec, Temporary, Typical
from ..case.case import Limits, Value, each
from ..case.layouts import OVERLAPPING, fitted, is_among
from ..oracle.draft import Draft, Form, as_input
from ..oracle.oracle import Oracle
from .choices import EMPTY, Label, Role, Source
from .data import OF_SUMS, PROFILES
from .draws import Draws
from .moderate import ModerateDraws
from .mutations import Mutation, mutations

_FORMS: tuple[Form, ...] = ("target", None, "other")
_UNFIT = (TypeError, ValueError, AttributeError, OverflowError)
_CONTIGUOUS = 0.8
"""The share of random operands that are contiguous outright."""
_TYPICAL, _MUTATION, _TWICE, _LAYOUT = map(Label, (Role.TYPICAL, Role.MUTATION, Role.TWICE, Role.LAYOUT))
_DEPLOYMENT = Label(Role.DEPLOYMENT)


def size_label(typical: Typical, name: str) -> Label:
    return Label(Role.EXTENT, name, part=typical.name)


class Drafter:
    def __init__(self, spec: Spec, oracle: Oracle, limits: Limits) -> None:
        self.spec, self._oracle, self._limits = spec, oracle, limits
        self.mutations = mutations(spec)
        self.profiles: tuple[str, ...] = (
            *PROFILES,
            *spec.fields.data,
            *(OF_SUMS if "sparse" in spec.fields.data else []),
        )
        self.profiles += ("whole",) if spec.derives_bounds else ()
        self._items = {item.name: item for item in spec.draws}
        self._tensors = [item for item in spec.inputs if not item.host and not item.handle]
        settings = [attr.name for attr in spec.attrs] + [item.name for item in spec.inputs if item.host]
        self._nearby = [m for name in settings for m in [m for m in self.mutations if m.name == name][:4]]
        self._often_t = {item.name for item in self._tensors if spec.dtypes and set(item.dtypes) >= set(spec.dtypes)}
        self._own_dtype = [item.name for item in spec.inputs if item.follows is None and not item.draw_dtype]
        self._with_defaults = [(a, Label(Role.DEFAULT_GIVEN, a.name)) for a in spec.attrs if a.default is not None]
        self._dtype_draws = {item.name: item.draw_dtype for item in spec.inputs if item.draw_dtype}
        listed = {"": spec.dtypes} if spec.dtypes else {}
        listed |= {item.name: item.dtypes for item in spec.inputs if item.follows is None}
        self.dtypes = {owner: _usable(names, limits, owner, spec) for owner, names in listed.items()}
        """Those to choose from: for `T` under "", and for each input that has its own."""
        self._dtype_labels = {owner: Label(Role.DTYPE, owner) for owner in listed}
        self.layouts = limits.only.layouts if limits.views else limits.only.layouts[:1]
        self._deployments = _deployments(spec, limits)
        self.moderate_inputs = spec.derives_bounds * sum(DTYPES[item.dtypes[0]].is_float for item in self._tensors)
        """How many float inputs it has, if its bounds are derived."""
        self.has_several_tensors = len(self._tensors) > 1 or any(item.variadic for item in self._tensors)

    def draws(self, source: Source, room: int) -> Draws:
        if not self.spec.derives_bounds:
            return Draws(source, self._limits, room, self.profiles)
        return ModerateDraws(source, self._limits, room, self.profiles, self.moderate_inputs)

    def valid(self, source: Source, room: int, subject: Value | None = None) -> Draft:
        """A valid call with contiguous inputs. `subject` is passed as the input that carries state."""
        spec, draws = self.spec, self.draws(source, room)
        env: Env = {CONTEXT: draws, OPERATORS: self._oracle.operators(spec)}
        env["T"] = self._dtype(source, "") if spec.dtypes else None
        draft = Draft(spec, env, "target" if spec.inplace and spec.inplace.requirement else None)
        if subject and spec.subject:
            if (dtype := dtype_of(subject.array).name) not in spec.subject.dtypes:
                raise NoCaseError
            env["T"] = dtype if spec.subject.follows == "T" else env["T"]
            draft.put(spec.subject, 0, subject)
        for name in self._own_dtype:
            shared = name in self._often_t and not source.pick(Label(Role.OWN_DTYPE, name), 2)
            env[f"{name}.dtype"] = env["T"] if shared else self._dtype(source, name)
        for name, draw in self._dtype_draws.items():
            env[f"{name}.dtype"] = dtype = draw.evaluate(env)
            if dtype not in next(item.dtypes for item in spec.inputs if item.name == name):
                raise SpecError(draw.place(), f"`{name}` cannot have the dtype {dtype!r}", "Draw one that it lists.")
        items = spec.draws if subject else self._draws(source, env)
        draft.altered = items is not spec.draws  # A typical call may have sizes that its author did not foresee.
        try:
            for item in items:
                if item.name not in env:
                    draws.dtype = env["T"] or "float32"
                    env[item.name] = _draw(item, env)
        except SpecError as error:
            if not draft.altered:
                raise
            raise NoCaseError(error.cause) from None
        return draft

    def alter(self, draft: Draft, source: Source) -> None:
        """Perhaps change one thing, and perhaps pass one handle twice."""
        if index := source.pick(_MUTATION, len(self.mutations) + 1, 0.75):
            self.mutate(draft, self.mutations[index - 1], source)
        if self.has_several_tensors and source.pick(_TWICE, 2, 0.88):
            self._pass_twice(draft, source)

    def vary(self, draft: Draft, source: Source) -> None:
        """Change one attribute or host value a little, or failing those, anything."""
        options = self._nearby or self.mutations
        self.mutate(draft, options[source.pick(Label(Role.CHANGE), len(options))], source)

    def choose_form(self, draft: Draft, source: Source) -> None:
        """In place or not."""
        inplace = self.spec.inplace
        if inplace and inplace.requirement:
            draft.out = _FORMS[source.pick(Label(Role.TARGET), 3, 0.9)]
        elif inplace and self._limits.inplace:
            wanted = source.pick(Label(Role.FORM), 2, 0.3)
            draft.out = "target" if wanted and self._oracle.fits_in_place(self.spec, draft.env) else None

    def omit_defaults(self, draft: Draft, source: Source) -> None:
        for attr, label in self._with_defaults:
            if not source.pick(label, 2) and draft.env[attr.name] == attr.default:
                draft.omitted.add(attr.name)

    def choose_call(self, draft: Draft, source: Source) -> None:
        """Choose how the call is made: its form, which defaults are left out, and the layouts."""
        self.choose_form(draft, source)
        self.omit_defaults(draft, source)
        if self._deployments:
            draft.static, draft.constants = self._deployments[source.pick(_DEPLOYMENT, len(self._deployments), 0.3)]
        for item, _, value in self._places(draft) if self.layouts else ():
            layout = self.layouts[source.pick(_LAYOUT, len(self.layouts), _CONTIGUOUS)]
            is_free = not (value.in_case or item.name in draft.constants)
            if layout != "contiguous" and is_free and is_among(layout, item.layouts, value.array.shape):
                self._lay_out(draft, value, layout)

    def again(self, draft: Draft, source: Source, room: int, data: Literal["first", "present", "other"]) -> Draft:
        """The same call: on the data that it first had, on what its values hold at present, or on other data."""
        draws = self.draws(source, room)
        copy = Draft(self.spec, draft.env | {CONTEXT: draws}, draft.out, set(draft.omitted), altered=True)
        copy.static, copy.constants = draft.static, draft.constants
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
            except (SpecError, TooLargeError):
                raise NoCaseError from None
        names = [mutation.name] if mutation.name else [item.name for item in self.spec.inputs]
        try:
            changed = {name: mutation.change(env[name], env, source) for name in names if env[name] is not None}
        except (IndexError, ValueError, OverflowError, StopIteration):
            raise NoCaseError from None
        for name, new in changed.items():
            if isinstance(item := self._items[name], Attribute):
                try:
                    new = as_attribute(new, item.type)
                except TypeError:  # The change has taken a float past the finite ones.
                    raise NoCaseError from None
                if any(type(number) is int and not -(2**63) <= number < 2**63 for number in each(new)):
                    raise NoCaseError
            draft.replace(name, new)

    def _dtype(self, source: Source, owner: str) -> str:
        options = self.dtypes[owner]
        return options[source.pick(self._dtype_labels[owner], len(options))] if len(options) > 1 else options[0]

    def _draws(self, source: Source, env: Env) -> tuple[Drawn, ...]:
        """The spec's own, or those of a typical call, whose sizes this puts in `env`."""
        listed = self.spec.typical
        if not (listed and (index := source.pick(_TYPICAL, len(listed) + 1, 1.0))):
            return self.spec.draws
        typical = listed[index - 1]
        for name in typical.sizes:
            env[name] = source.size(size_label(typical, name)) % EMPTY + 1
        return typical.draws

    def _places(self, draft: Draft) -> list[tuple[Input, int, Value]]:
        """Of the tensors that are passed."""
        return [(item, index, value) for item in self._tensors for index, value in enumerate(draft.values_of(item))]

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
            if any(index == 0 and (item.update or item.name in (target, *self.spec.written)) for item, index in places):
                return
            value.array = value.given = fitted(value.array, layout)
            for item, index in places:
                draft.put(item, index, value)
            draft.altered = True
        value.layout = layout


def _deployments(spec: Spec, limits: Limits) -> list[tuple[bool, set[str]]]:
    """Whether extents are static, and the inputs that are constants. With neither, the call goes to its method."""
    if not limits.compiles or spec.stateful or spec.written:
        return []
    hosts, tensors = ([item.name for item in spec.inputs if item.host == host] for host in (True, False))
    weights = [*hosts, *tensors[1:]]
    static = [(True, hosts), (True, weights), (True, [*hosts, *tensors]), (True, [*hosts, *tensors[:1]])]
    forms = static if limits.static_only else [(False, []), (True, []), *static, (False, weights)]
    return [(is_static, set(names)) for is_static, names in dict.fromkeys((a, frozenset(b)) for a, b in forms)]


def _usable(names: tuple[str, ...], limits: Limits, owner: str, spec: Spec) -> tuple[str, ...]:
    """Those that the backend has and the run keeps. If there are none, the builder refuses every call."""
    on_host = all(item.host for item in spec.inputs if (item.follows or item.name) == (owner or "T"))
    kept = [name for name in names if owner or name in limits.only.dtypes] or names
    return tuple([name for name in kept if name in limits.dtypes or (owner and on_host)] or kept)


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
        arrays = [draws.data(site, shape) for shape in value] if item.variadic else [draws.data(site, value)]
        if item.within:
            low, high = item.within.evaluate(env)
            arrays = [draws.confined(array, low, high, item.distinct, item.skip) for array in arrays]
        return arrays if item.variadic else arrays[0]
    except _UNFIT as error:
        raise _unfit(item, error) from None


def _unfit(item: Input | Attribute, error: Exception) -> Exception:
    if isinstance(error, OverflowError):
        return NoCaseError()
    cause = f"`{item.draw.text}` gives no value for `{item.name}`: {error}"
    return SpecError(item.draw.place(), cause, "Check it against the type, or give a list as a shape.")


def _other_data(item: Input, array: Array, draws: Draws) -> Array:
    """Values that the spec draws whole are only moved about, which tends to keep them valid."""
    if item.drawn_whole or item.within:
        return array if item.host or array.ndim == 0 else np.roll(array, 1)
    return draws.data(("", 0), array.shape, dtype_of(array).name)
