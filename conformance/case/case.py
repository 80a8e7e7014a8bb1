"""A case: a short program of calls on named values, each call with what it must do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct

from ...spec.dtypes import DTYPES, USUAL_DTYPES, Array, DType
from ...spec.expressions import Env
from ...spec.model import Clause, Output, Spec
from .narrowing import Narrowing

MAX_ELEMENTS = 1 << 27
"""Of one output, and of all the inputs of one call, outside the huge tier. Only a named shape comes near it."""
SMALL_ROOM = 1 << 13
"""The same, for a case that is not meant to be large."""
HUGE = 2**31 + 7
HUGE_ROOM = 2 * HUGE + 65536


@dataclass(frozen=True)
class Limits:
    """What a backend rules out, and what it is allowed."""

    dtypes: frozenset[str] = USUAL_DTYPES
    flushed: frozenset[str] = frozenset()
    lossy: frozenset[str] = frozenset()
    """Dtypes that do not survive its conversions. They are not among `dtypes`."""
    absent: frozenset[str] = frozenset()
    """Operators that cannot serve as helpers."""
    only: Narrowing = field(default_factory=Narrowing)
    helpers_only: tuple[tuple[str, Narrowing], ...] = ()
    """The same for each helper that is narrowed."""
    views: bool = True
    inplace: bool = True
    threads: bool = True
    validates: bool = True
    factor: float = 1.0
    """The user's settings multiply every bound by this."""
    ulps: float = 0.0
    """And add so many units in the last place, to exact float results too."""
    opset: int | None = None
    data_seed: int = 0
    """Of the normal data that a spec with derived bounds gets, in the sweep too."""
    compiles: bool = False
    static_only: bool = False
    """Whether it compiles every valid call, with static extents and constant host inputs."""
    nodes: tuple[tuple[str, "Limits"], ...] = ()
    """For graphs: the operators that can be in one, each with its own limits."""

    @cached_property
    def of_nodes(self) -> dict[str, "Limits"]:
        return dict(self.nodes)

    @cached_property
    def is_narrowed(self) -> bool:
        return self.only != Narrowing() or bool(self.helpers_only)

    def only_of(self, helper: str) -> Narrowing:
        return next((only for op, only in self.helpers_only if op == helper), Narrowing())

    @cached_property
    def loosens(self) -> bool:
        return bool(self.flushed or self.ulps or self.factor != 1)


EVERYTHING = Limits(dtypes=frozenset(DTYPES))


class Value(Struct, eq=False):
    """A tensor, a host array or a piece of state, for which the backend has one handle."""

    name: str
    """Once it is in a case, no other value there has the same."""
    array: Array
    """What it holds after the steps built so far."""
    given: Array | None = None
    """What it is made from; None if a call returns it."""
    layout: str = "contiguous"
    host: bool = False
    handle: str | None = None
    """The kind of state that it is."""
    known: bool = True
    """False once what it holds depends on the backend's rounding, or is unspecified."""
    in_case: bool = False


class Expected(NamedTuple):
    array: Array
    oracle: Array | None = None
    """What `bound` is measured from, in float64."""
    bound: Array | None = None
    """The error that each element may have; infinite where it is not judged. None means exact."""
    signed_zero: bool = True
    any_order: int | None = None
    """An axis along which a result is sorted before it is compared."""
    also: Array | None = None
    """Other results that are right, along a first axis, in float64."""
    also_bound: Array | None = None
    """The error that an element may have from one of those."""
    distinct: int | None = None
    """An axis along which an exact element may not come twice."""

    @property
    def definite(self) -> bool:
        """Whether every correct result is `array`."""
        return self.bound is None and self.also is None and self.signed_zero


class Outline(NamedTuple):
    """What a spec says of one output before the reference has run."""

    output: Output
    dtype: DType
    shapes: list[Any] | None
    """One unless it is variadic. An extent of None depends on the data."""


class Prediction(Struct):
    """One output of a call; `expected` and `values` have one item unless it is variadic."""

    output: Output
    expected: list[Expected]
    values: list[Value] = []
    terms: int = 0
    """Of the sum behind each element, if its bound names one."""
    wider: list[Callable[[], Expected]] = []
    """If its bound is only a part of the whole: what gives ever more of that, the last giving all."""


Operand: TypeAlias = Value | list[Value] | None


class Step(Struct):
    """One call, or one graph of calls."""

    spec: Spec
    inputs: list[Operand]
    attrs: dict[str, Any]
    """The attributes that are passed, and not left at their defaults."""
    out: Value | None
    env: Env
    """What every input and attribute holds just before the call."""
    operands: list[Value]
    """Every value that is passed, once each."""
    clause: Clause | None = None
    """The first clause that the call breaks; None for a valid call."""
    outlines: list[Outline] = []
    predictions: list[Prediction] = []
    target: Value | None = None
    """The value that a valid call writes, or that a rejected one leaves unspecified."""
    update: Expected | None = None
    """What the target must hold afterwards, where it is not also the output."""
    stays: bool = False
    """Whether the target must keep its storage."""
    grows: bool = False
    """Whether the call adds to the target, and must do so in amortised time."""
    law: str | None = None
    thread: int | None = None
    nodes: list["Step"] = []
    """The calls of a graph."""
    compiled: bool = False
    """Whether it goes to the backend's `compile`, and not to its methods."""
    constants: list[Value] = []
    """The operands that `compile` is given, and not the function that it returns."""
    static: bool = False
    """Whether it is compiled for its very extents."""

    @property
    def results(self) -> list[Value]:
        return [value for prediction in self.predictions for value in prediction.values]

    @property
    def written(self) -> list[Value]:
        """The operands that hold outputs afterwards."""
        return [each.values[0] for each in self.predictions if each.output.writes]

    @property
    def layouts(self) -> list[str]:
        """Of the operands that are not contiguous."""
        return [value.layout for value in self.operands if value.layout != "contiguous"]


class Case(Struct):
    spec: Spec
    """The operator under test. Steps of other operators are its helpers."""
    steps: list[Step] = []
    values: dict[str, Value] = {}
    dirty: bool = False
    """Whether to fill and free memory of each output's size before its call."""
    elements: int = 0
    """The size of its largest tensor."""
    work: int = 0
    """The same, or an eighth of the terms that its costliest call adds up if those are more. Timeouts grow with it."""
    dtypes: frozenset[str] = frozenset(DTYPES)
    """Those that the backend has. It may leave off an optional output of any other."""
    opset: int | None = None
    origin: str = ""
    """The node of the user's model that it stands for."""

    @property
    def calls(self) -> list[Step]:
        """Its steps, with a graph's nodes in the place of the graph."""
        return [call for step in self.steps for call in step.nodes or [step]]

    def own_step(self, index: int) -> Step | None:
        """The last call of the operator under test up to step `index`; failing that, its first."""
        candidates = (*reversed(self.steps[: index + 1]), *self.steps)
        return next((step for step in candidates if step.spec is self.spec), None)


def each(operand: Any) -> Sequence[Any]:
    """The items of a variadic operand, a single one itself, and nothing of an omitted one."""
    return operand if type(operand) is list else () if operand is None else (operand,)


def names_of(operand: Operand) -> Any:
    return [value.name for value in operand] if isinstance(operand, list) else operand and operand.name
