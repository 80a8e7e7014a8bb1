"""A compiled spec."""

import graphlib
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from .documents import Keys
from .errors import Place, SpecError
from .expressions import Expression, Scope
from .schema import AttributeType, ErrorClass, SpecFields

CHECKS = {
    "missing": "the backend implements the operator",
    "round-trip": "to_numpy(from_numpy(a)) equals a",
    "signature": "the method takes the spec's inputs and attributes",
    "unsupported": "the backend runs every case",
    "crash": "no call kills the process or faults the device",
    "hang": "every call returns",
    "accepts-valid": "a valid call raises nothing",
    "returns": "one output is returned bare, several as a tuple, a variadic one as a list, a host one as NumPy",
    "shape": "each output has the spec's shape",
    "dtype": "each output has the spec's dtype",
    "values": "each output has the expected values",
    "inputs-unchanged": "a call writes only to what the spec says it writes",
    "unchanged-after-error": "a rejected call changes nothing",
    "guard-zone": "a call writes nothing outside its operands",
    "aliasing": "a fresh output shares storage with nothing",
    "earlier-results": "later calls leave earlier results alone",
    "in-place": "the target holds the result and is returned",
    "in-place-required": "a call without out=, or with another handle, is rejected",
    "no-copy": "the target keeps its storage",
    "amortised": "growth moves the tensor a logarithmic number of times",
    "state": "state follows the spec's model",
    "linearizable": "concurrent calls act as if made one at a time",
}
"""The built-in checks and what each demands. No clause may take one of their names."""

GRAPH = "graph"
"""The name that selects graphs of several operators, as an operator's name selects its calls."""

CHOSEN_OUTPUTS = "outputs"
"""The attribute that a spec's `choose_outputs` adds."""

LAYOUTS = (
    *("contiguous", "offset", "transposed", "stepped", "sliced", "reversed", "channels-last", "swapped"),
    *("permuted", "far", "far-last"),
    *("broadcast", "broadcast-last"),
)
"""The ways in which a tensor can lie in memory."""
DENSE_ROWS = ("contiguous", "offset", "sliced", "permuted", "far")
"""Those in which the last axis has a stride of one, which an input's `layouts` calls `rows`."""

SYMPTOMS = ("lost nan", "lost infinity", "nan", "infinity", "zero", "sign of zero", "inexact", "value")
"""The ways in which an element of a result can be wrong."""


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    dtypes: tuple[str, ...]
    follows: str | None
    """`T`, or the input whose dtype it shares; None if it has its own."""
    draw: Expression
    drawn_whole: bool
    """Whether `draw` gives the values; otherwise it gives the shape."""
    host: bool
    optional: bool
    variadic: bool
    handle: str | None
    update: Expression | None
    atomic: bool
    draw_dtype: Expression | None
    within: Expression | None = None
    distinct: bool = False
    skip: int | None = None
    layouts: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class Attribute:
    name: str
    type: AttributeType
    draw: Expression
    default: Any
    required: bool


@dataclass(frozen=True, slots=True)
class Temporary:
    """A drawn value that is no part of the call."""

    name: str
    draw: Expression


Drawn: TypeAlias = Input | Attribute | Temporary


def _reads(item: Drawn) -> frozenset[str]:
    return item.draw.names | item.within.names if isinstance(item, Input) and item.within else item.draw.names


def in_order(items: Sequence[Drawn]) -> tuple[Drawn, ...]:
    """Each after those that its draw depends on, and otherwise as they are given."""
    by_name = {item.name: item for item in items}
    needs = {item.name: list(filter(_reads(item).__contains__, by_name)) for item in items}
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        cause = f"these draws depend on each other: {' -> '.join(error.args[1])}"
        hint = "Draw what they share first, under `draw`."
        raise SpecError(by_name[error.args[1][0]].draw.place(), cause, hint) from None
    placed: dict[str, Drawn] = {}

    def place(name: str) -> None:
        if name not in placed:
            for needed in needs[name]:
                place(needed)
            placed[name] = by_name[name]

    for name in by_name:
        place(name)
    return tuple(placed.values())


@dataclass(frozen=True, slots=True)
class Typical:
    """A call as models make it."""

    name: str
    sizes: dict[str, tuple[int, ...]]
    """The extents that the plan nudges, each with the values that models give it."""
    draws: tuple[Drawn, ...]
    """In place of the spec's own."""
    from_user: bool
    place: Callable[[], Place]


@dataclass(frozen=True, slots=True)
class Output:
    name: str
    when: Expression | None
    """If given, only calls for which it holds have this output."""
    dtype: Expression
    shape: Expression | None
    value: Expression | None
    host: bool
    optional: bool
    variadic: bool
    handle: str | None
    view: bool
    accuracy: Expression | None
    slack: Expression | None
    undefined: Expression | None
    why_undefined: str
    also: Expression | None
    between: Expression | None
    signed_zero: bool
    any_order: Expression | None
    derived: bool = False
    """Whether its bound is derived from the reference."""
    writes: str | None = None
    distinct: int | None = None


@dataclass(frozen=True, slots=True)
class Clause:
    """A condition under which a call must be rejected."""

    slug: str
    when: Expression
    raises: ErrorClass
    keeps_state: bool = True

    def __str__(self) -> str:
        return f"{self.when.text} {'is rejected' if self.raises == 'any' else f'raises {self.raises}'}"


@dataclass(frozen=True, slots=True)
class Law:
    """`op(*arguments, **attrs) == result`, after a valid call for which `when` holds."""

    slug: str
    text: str
    when: Expression
    op: str
    arguments: tuple[Expression, ...]
    attrs: dict[str, Expression]
    result: Expression


@dataclass(frozen=True, slots=True)
class Growth:
    when: Expression
    step: dict[str, Expression]


@dataclass(frozen=True, slots=True)
class InPlace:
    target: str
    when: Expression
    copies: bool
    requirement: Clause | None
    """The clause that a call breaks if it is not in place; None where both forms are allowed."""
    growth: Growth | None


@dataclass(frozen=True, eq=False)
class Spec:
    op: str
    family: str
    digest: str
    opset: int
    """The one at which it stands."""
    built_in: bool
    fields: SpecFields
    """As written, templates merged."""
    place: Callable[[Keys], Place]
    reference: Callable[..., Any] | str | None
    """A function, or `file.py:function`; None for the built-in one."""
    scope: Scope
    """For conditions on a call."""
    dtypes: tuple[str, ...]
    """What T ranges over; empty if no input has it."""
    inputs: tuple[Input, ...]
    attrs: tuple[Attribute, ...]
    draws: tuple[Drawn, ...]
    """Each after those that it depends on."""
    typical: tuple[Typical, ...]
    outputs: tuple[Output, ...]
    inplace: InPlace | None
    errors: tuple[Clause, ...]
    undefined: dict[str, Expression]
    laws: tuple[Law, ...]
    subject: Input | None
    """The input that carries state from call to call: a handle, or a tensor that every call writes."""
    expressions: tuple[Expression, ...]
    """All but those of its typical calls and `draw_dtype`."""
    modelled: bool
    """Whether it gives its results itself, with no need of a reference."""
    own_demands: dict[str, str]
    """The checks and symptoms whose demand is not the source's, each with a sentence that says so."""
    common_lets: frozenset[str]
    """The `let` names that are the same whichever output is being judged."""

    def ours(self, check: str, symptoms: Collection[str]) -> str:
        """A sentence for a failure whose demand is not the source's, or "". A symptom counts if it is the only one."""
        lone = set(symptoms) - set(self.checks) if len(set(symptoms)) == 1 else ()  # A clause may be called `zero`.
        return next((self.own_demands[key] for key in (*lone, check) if key in self.own_demands), "")

    @property
    def method(self) -> str:
        """The conventional name of a backend's method."""
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", self.op.replace("NaN", "Nan"))
        name = name.lower()
        return f"{name}_" if name in ("and", "or", "not", "if", "in", "is") else name

    def exists_at(self, opset: int | None) -> bool:
        return opset is None or opset >= self.fields.since

    @property
    def is_graph(self) -> bool:
        return self.built_in and self.op == GRAPH

    @cached_property
    def derives_bounds(self) -> bool:
        return any(output.derived for output in self.outputs)

    @cached_property
    def written(self) -> list[str]:
        """The inputs that its outputs are written to."""
        return [output.writes for output in self.outputs if output.writes]

    @property
    def chooses_outputs(self) -> bool:
        return self.fields.choose_outputs is not None

    @cached_property
    def stateful(self) -> bool:
        return bool(self.subject) or any(output.handle for output in self.outputs)

    @property
    def atomic(self) -> bool:
        """Whether concurrent calls on one object must be linearizable."""
        return bool(self.subject and self.subject.atomic and not self.inplace)

    @property
    def checks(self) -> list[str]:
        """Everything that can follow the slash in the id of one of its failures."""
        return [*(clause.slug for clause in self.errors), *(law.slug for law in self.laws), *CHECKS]
