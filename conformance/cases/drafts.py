"""A draft is one call before it joins a case: drawn valid from the spec, then perhaps altered."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np
from msgspec import Struct

from ...spec.compiler import as_attribute
from ...spec.dtypes import DTYPE, NAME, Array
from ...spec.errors import SpecError
from ...spec.expressions import CONTEXT, OPERATORS, Env, NoCaseError
from ...spec.model import Attribute, Input, Spec, Temporary
from .case import Limits, each, first
from .choices import Source
from .data import PROFILES
from .draws import Draws
from .layouts import LAYOUTS, OVERLAPPING, PLAIN_LAYOUT, fitted
from .mutations import Mutation, mutations
from .oracle import Oracle

MUTATION, TWICE, FORM, LAYOUT, DTYPE_OF, GIVEN = "mutation", "twice", "form", "layout", "dtype", ".given"
"""Labels of choices that the sweep steers."""

Form: TypeAlias = Literal["target", "other"] | None
"""What is passed as `out`."""
_FORMS: tuple[Form, ...] = ("target", None, "other")
_UNFIT = (TypeError, ValueError, AttributeError, OverflowError)


class Draft(Struct):
    spec: Spec
    env: Env
    out: Form = None
    omitted: set[str] = set()
    """Attributes that are at their default and left out."""
    layouts: dict[int, str] = {}
    """By the identity of the array."""
    altered: bool = False
    """Whether it may have stopped being valid."""

    @property
    def source(self) -> Source:
        source: Source = self.env[CONTEXT].source
        return source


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
        self._own_dtypes = [item for item in spec.inputs if item.follows is None]
        self._defaults = [(attr, f"{attr.name}{GIVEN}") for attr in spec.attrs if attr.default is not None]
        self._draws = {item.name: _drawing(item) for item in spec.draws}
        self._may_repeat = len(self._tensors) > 1 or any(item.variadic for item in self._tensors)

    def valid(self, source: Source, room: int, subject: Array | None = None) -> Draft:
        """A valid call with contiguous inputs. `subject` stands in for the input that carries state."""
        spec, given = self.spec, None
        draws = Draws(source, self._limits, room, self.profiles)
        env: Env = {CONTEXT: draws, OPERATORS: self._oracle.operate}
        env["T"] = self._dtype(source, DTYPE_OF, spec.dtypes) if spec.dtypes else None
        if subject is not None:
            assert spec.subject is not None
            if NAME[subject.dtype] not in spec.subject.dtypes:
                raise NoCaseError
            if spec.subject.follows == "T":
                env["T"] = NAME[subject.dtype]
            given = spec.subject.name
        for item in self._own_dtypes:
            env[f"{item.name}.dtype"] = self._dtype(source, f"{DTYPE_OF}.{item.name}", item.dtypes)
            if item.name in self._often_t and not source.pick(f"{item.name}.own-dtype", 2):
                env[f"{item.name}.dtype"] = env["T"]
        for name, draw in self._draws.items():
            draws.dtype = env["T"] or "float32"
            env[name] = subject if name == given else draw(env)
        return Draft(spec, env, "target" if spec.inplace and spec.inplace.requirement else None)

    def alter(self, draft: Draft) -> None:
        """Perhaps change one thing, and perhaps pass one handle twice."""
        source = draft.source
        if index := source.pick(MUTATION, len(self.mutations) + 1, 0.75):
            self.mutate(draft, self.mutations[index - 1])
        if self._may_repeat and source.pick(TWICE, 2, 0.88):
            self._repeat(draft)

    def vary(self, draft: Draft, label: str) -> None:
        """Change one attribute or host value a little, or failing those, anything."""
        options = self._nearby or self.mutations
        self.mutate(draft, options[draft.source.pick(label, len(options))])

    def choose_form(self, draft: Draft) -> None:
        """In place or not."""
        inplace = self.spec.inplace
        if inplace and inplace.requirement:
            draft.out = _FORMS[draft.source.pick(FORM, 3, 0.9)]
        elif inplace:
            wanted = draft.source.pick(FORM, 2, 0.3) and self._limits.inplace
            draft.out = "target" if wanted and self._oracle.fits_in_place(self.spec, draft.env) else None

    def omit_defaults(self, draft: Draft) -> None:
        for attr, label in self._defaults:
            if not draft.source.pick(label, 2) and draft.env[attr.name] == attr.default:
                draft.omitted.add(attr.name)

    def dress(self, draft: Draft) -> None:
        """Choose how the call is made: its form, which defaults are left out, and the layouts."""
        env, source = draft.env, draft.source
        self.choose_form(draft)
        self.omit_defaults(draft)
        for item in self._tensors:
            for array in each(env[item.name]):
                if index := source.pick(LAYOUT, len(LAYOUTS), PLAIN_LAYOUT):
                    self._lay_out(draft, array, LAYOUTS[index])

    def again(self, draft: Draft, room: int, other_data: bool) -> Draft:
        """The same call: on the same handles, or on new ones of the same shapes with other data."""
        env = dict(draft.env)
        env[CONTEXT] = draws = Draws(draft.source, self._limits, room, self.profiles)
        layouts = dict(draft.layouts)
        for item in self.spec.inputs if other_data else ():
            fresh = []
            for array in each(env[item.name]):
                filled = _other_data(item, array, draws)
                layout = layouts.get(id(array), LAYOUTS[0])
                fresh.append(fitted(filled, layout))
                layouts[id(fresh[-1])] = layout
            env[item.name] = fresh if item.variadic else next(iter(fresh), None)
        return Draft(self.spec, env, draft.out, set(draft.omitted), layouts, altered=True)

    def _dtype(self, source: Source, label: str, options: tuple[str, ...]) -> str:
        """A dtype that the backend rules out gives way to one that it has, so that it loses no case."""
        if len(options) == 1:
            return options[0]
        index = source.pick(label, len(options))
        if options[index] in self._limits.dtypes:
            return options[index]
        supported = [name for name in options if name in self._limits.dtypes] or options
        return supported[index % len(supported)]

    def mutate(self, draft: Draft, mutation: Mutation) -> None:
        env = draft.env
        draft.altered = True
        if mutation.change is None:
            try:
                env[mutation.name] = self._draws[mutation.name](env)
            except SpecError:
                raise NoCaseError from None
            draft.omitted.discard(mutation.name)
            return
        names = [mutation.name] if mutation.name else [item.name for item in self.spec.inputs]
        try:
            changed = {name: mutation.change(env[name], env, draft.source) for name in names if env[name] is not None}
        except (IndexError, ValueError, OverflowError, StopIteration):
            raise NoCaseError from None
        for name, value in changed.items():
            item = self._items[name]
            if isinstance(item, Attribute):
                value = as_attribute(value, item.type)
                if any(type(number) is int and not -(2**63) <= number < 2**63 for number in each(value)):
                    raise NoCaseError
            env[name] = value
        draft.omitted -= changed.keys()

    def _repeat(self, draft: Draft) -> None:
        arrays = [array for item in self._tensors for array in each(draft.env[item.name])]
        others = [array for array in arrays[1:] if array.dtype == arrays[0].dtype]
        if others:
            self._replace(draft, others[-1 - draft.source.number("twice.which", len(others))], arrays[0])

    def _lay_out(self, draft: Draft, array: Array, layout: str) -> None:
        if layout in OVERLAPPING:
            target = self.spec.inplace.target if draft.out and self.spec.inplace else None
            written = [draft.env[item.name] for item in self._tensors if item.update or item.name == target]
            if any(array is first(value) for value in written):
                return
            constant = fitted(array, layout)
            self._replace(draft, array, constant)
            array = constant
        draft.layouts[id(array)] = layout

    def _replace(self, draft: Draft, old: Array, new: Array) -> None:
        draft.altered = True
        draft.layouts.pop(id(old), None)
        for item in self._tensors:
            value = draft.env[item.name]
            if item.variadic:
                draft.env[item.name] = [new if array is old else array for array in value]
            elif value is old:
                draft.env[item.name] = new


def _drawing(item: Input | Attribute | Temporary) -> Callable[[Env], Any]:
    """The function that draws an item's value."""
    if isinstance(item, Temporary):
        return item.draw.evaluate
    if isinstance(item, Attribute):
        return partial(_draw_attribute, item)
    return partial(_draw_input, item, "T" if item.follows == "T" else f"{item.follows or item.name}.dtype")


def _draw_attribute(attr: Attribute, env: Env) -> Any:
    try:
        return as_attribute(attr.draw.evaluate(env), attr.type)
    except _UNFIT as error:
        raise _unfit(attr, error) from None


def _draw_input(item: Input, dtype_name: str, env: Env) -> Any:
    draws: Draws = env[CONTEXT]
    draws.dtype = env[dtype_name]
    try:
        value = item.draw.evaluate(env)
        if item.drawn_whole or value is None:
            return as_input(item, value, draws.dtype)
        label = f"{item.name}.data"
        return [draws.data(label, shape) for shape in value] if item.variadic else draws.data(label, value)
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
        return array.view() if item.host or array.ndim == 0 else np.roll(array, 1)
    return draws.data("refill", array.shape, NAME[array.dtype])


def as_input(item: Input, value: Any, dtype: str | None = None) -> Any:
    """An expression's value as the array or arrays of an input."""
    if value is None:
        return None
    if dtype is None and not isinstance(value, np.ndarray) and not item.variadic:
        dtype = item.dtypes[0]
    kind = DTYPE[dtype] if dtype else None
    return [np.asarray(part, kind) for part in value] if item.variadic else np.asarray(value, kind)
