"""A case: a short program of calls, each with what it must do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct

from ...spec.dtypes import ALL, Array
from ...spec.expressions import Env
from ...spec.model import Clause, Output, Spec

if TYPE_CHECKING:
    from .oracle import Oracle

MAX_ELEMENTS = 1 << 22
"""Of one tensor, and of all the inputs of one call, outside the huge tier."""
SMALL_ROOM = 1 << 15
"""The same, for a case that is not meant to be large."""
HUGE = 2**31 + 7
HUGE_ROOM = 2 * HUGE + 65536
PLAIN_MEMORY = 0.9
"""The share of random cases that are not dirty outright."""


@dataclass(frozen=True, slots=True)
class Limits:
    """What a backend rules out, and what it is allowed."""

    dtypes: frozenset[str] = frozenset(ALL)
    flushed: frozenset[str] = frozenset()
    lossy: frozenset[str] = frozenset()
    """Dtypes that do not survive its conversions. They are not among `dtypes`."""
    absent: frozenset[str] = frozenset()
    """Operators that cannot serve as helpers."""
    inplace: bool = True
    threads: bool = True
    validates: bool = True
    factor: float = 1.0
    """The user's settings multiply every bound by this."""
    ulps: float = 0.0
    """And add so many units in the last place, to exact float results too."""

    @property
    def loosens(self) -> bool:
        return bool(self.flushed or self.ulps or self.factor != 1)


class Slot(Struct, eq=False, gc=False):
    """One handle in a case."""

    name: str
    value: Array
    """What it holds after the steps built so far."""
    given: Array | None = None
    """What it is made from; None if a call returns it."""
    layout: str = "contiguous"
    host: bool = False
    handle: str | None = None
    known: bool = True
    """False once its value depends on the backend's rounding, or is unspecified."""


class Expected(Struct):
    value: Array
    oracle: Array | None = None
    """What `bound` is measured from, in float64."""
    bound: Array | None = None
    """The error that each element may have; infinite where it is not judged. None means exact."""
    signed_zero: bool = True
    any_order: int | None = None
    """An axis along which a result is sorted before it is compared."""
    pending: Callable[[], "Expected"] | None = None
    """Gives the same with its tolerance, which a result that has the very bytes of `value` does not need."""

    @property
    def definite(self) -> bool:
        """Whether every correct result is `value`."""
        return self.bound is None and self.signed_zero and self.pending is None


class Outcome(Struct):
    """One output of a call; `slots` and `expected` have one item unless it is variadic."""

    output: Output
    expected: list[Expected]
    slots: list[Slot] = []


Operand: TypeAlias = Slot | list[Slot] | None


class Step(Struct):
    spec: Spec
    inputs: list[Operand]
    attrs: dict[str, Any]
    """Those that are passed."""
    out: Slot | None
    env: Env
    """The value of every input and attribute just before the call."""
    operands: list[Slot]
    """Every slot that is passed, once each."""
    clause: Clause | None = None
    """The first clause that the call breaks; None for a valid call."""
    outcomes: list[Outcome] = []
    target: Slot | None = None
    """The slot that a valid call writes, or that a rejected one leaves unspecified."""
    update: Expected | None = None
    """The target's new value, where it is not also the output."""
    stays: bool = False
    """Whether the target must keep its storage."""
    grows: bool = False
    """Whether the call adds to the target, and must do so in amortised time."""
    law: str | None = None
    thread: int | None = None

    @property
    def layouts(self) -> list[str]:
        """Of the operands that are not plain."""
        return [slot.layout for slot in self.operands if slot.layout != "contiguous"]


class Case(Struct):
    spec: Spec
    """The operator under test. Steps of other operators are its helpers."""
    oracle: "Oracle"
    steps: list[Step]
    slots: list[Slot]
    dirty: bool = False
    """Whether to fill and free memory of each output's size before its call."""
    elements: int = 0
    """The size of its largest tensor."""
    dtypes: frozenset[str] = frozenset(ALL)
    """Those that the backend has. It may leave off an optional output of any other."""

    def __repr__(self) -> str:
        from .describe import call_lines

        return "; ".join(call_lines(self))

    def own_step(self, index: int) -> Step | None:
        """The last call of the operator under test up to step `index`; failing that, its first."""
        if self.steps and self.steps[index].spec is self.spec:
            return self.steps[index]
        candidates = (*reversed(self.steps[:index]), *self.steps)
        return next((step for step in candidates if step.spec is self.spec), None)


def each(value: Any) -> Sequence[Any]:
    """The items of a variadic value, a single value itself, and nothing of an omitted one."""
    return value if type(value) is list else () if value is None else (value,)


def first(value: Any) -> Any:
    """Of `each(value)`; None if there is none."""
    return (value[0] if value else None) if type(value) is list else value
