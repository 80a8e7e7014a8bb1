"""A refill is the first call of a case again, with another dtype, other data and other layouts.

It keeps the shapes, the attributes and the form, so nothing that depends on those alone is worked out again.
"""

from msgspec import Struct

from ...spec.dtypes import NAME, Array
from ...spec.errors import SpecError
from ...spec.expressions import MEMO, Env, Expression, NoCaseError
from ...spec.model import Spec
from .builder import Builder
from .case import PLAIN_MEMORY, Case, Limits, Operand, Slot, Step, each
from .choices import Source
from .draws import Draws
from .layouts import LAYOUTS, OVERLAPPING, PLAIN_LAYOUT, fitted
from .oracle import Oracle

REFILL = "refill.turn"
"""The label of a case's last choice. Zero leaves it as it is; any other asks for a refill, and gives its dtype."""

_KEPT = "kept"
_OPEN = len(LAYOUTS) - len(OVERLAPPING)
"""So many layouts, from the first, can hold any data."""


class Pattern(Struct):
    """What the refills of one case share."""

    step: Step
    operands: list[tuple[Slot, Array, str]]
    """Each with its data, and what it is filled with: data of a dtype, or of T, or that which it has."""


class Refiller:
    def __init__(self, spec: Spec, oracle: Oracle, limits: Limits, profiles: tuple[str, ...]) -> None:
        self._spec, self._oracle, self._limits, self._profiles = spec, oracle, limits, profiles
        self._changing = {"T", *(item.name for item in spec.inputs if not (item.host or item.drawn_whole))}
        bars = [*(clause.when for clause in spec.errors), *spec.undefined.values()]
        self._bars = [condition for condition in bars if self._may_change(condition)]
        """The errors and undefined conditions that a refill may meet, although the first call did not."""
        self._may_stop_fitting = bool(spec.inplace and self._may_change(spec.inplace.when))
        self._reshapes = any(not output.shape or self._may_change(output.shape) for output in spec.outputs)
        tailored = any(item.follows == "T" and item.name not in self._changing for item in spec.inputs)
        self.dtypes = [] if spec.stateful or tailored else [name for name in spec.dtypes if name in limits.dtypes]
        """Those that T can have in a refill: none if the operator has state, or its spec tailors values to T."""

    def pattern(self, case: Case) -> Pattern:
        """NoCaseError if the first call is not valid, has nothing to fill, or passes one handle in unlike roles."""
        step = case.steps[0]
        if step.clause:
            raise NoCaseError
        operands: dict[Slot, tuple[Slot, Array, str]] = {}
        for item, operand in zip(self._spec.inputs, step.inputs, strict=True):
            for slot in each(operand):
                dtype = "T" if item.follows == "T" else NAME[slot.given.dtype]
                fill = dtype if item.name in self._changing else _KEPT
                if operands.setdefault(slot, (slot, slot.given, fill))[2] != fill:
                    raise NoCaseError
        if all(fill == _KEPT for _, _, fill in operands.values()):
            raise NoCaseError
        return Pattern(step, list(operands.values()))

    def refill(self, pattern: Pattern, turn: int, source: Source, room: int, lazy: bool = False) -> Case:
        """The refill with dtype number `turn`, from one; NoCaseError if that is no valid call.

        If `lazy`, its tolerances are worked out only if they are needed.
        """
        spec, old, dtype = self._spec, pattern.step, self.dtypes[turn - 1]
        slots = self._fill(pattern, dtype, source, room)
        inputs: list[Operand] = []
        env = old.env.copy()
        env["T"], env[MEMO] = dtype, {}
        for index, operand in enumerate(old.inputs):
            if isinstance(operand, Slot):
                operand = slots[operand]
                env[spec.inputs[index].name] = operand.value
            elif operand:
                operand = [slots[slot] for slot in operand]
                env[spec.inputs[index].name] = [slot.value for slot in operand]
            inputs.append(operand)
        if self._bars and self._is_barred(env):
            raise NoCaseError
        out = old.out and slots[old.out]
        if out and self._may_stop_fitting and not self._oracle.fits_in_place(spec, env):
            raise NoCaseError
        outcomes = self._oracle.predict(spec, env, room if self._reshapes else None, lazy)
        del env[MEMO]
        builder = Builder(spec, self._oracle, self._limits, room, source.pick("refill.dirty", 2, PLAIN_MEMORY) == 1)
        step = Step(
            spec, inputs, old.attrs, out, env, [*slots.values()], outcomes=outcomes, target=out, stays=old.stays
        )
        builder.commit(step)
        return builder.case

    def _fill(self, pattern: Pattern, dtype: str, source: Source, room: int) -> dict[Slot, Slot]:
        """The new operand for each old one. A target keeps its layout, on which `Step.stays` depends."""
        draws, slots = Draws(source, self._limits, room, self._profiles), {}
        for slot, array, fill in pattern.operands:
            layout = slot.layout
            if not (slot.host or slot is pattern.step.target):
                layout = LAYOUTS[source.pick("refill.layout", _OPEN if fill == _KEPT else len(LAYOUTS), PLAIN_LAYOUT)]
            if fill != _KEPT:
                array = draws.data("refill.data", array.shape, dtype if fill == "T" else fill)
                if layout in OVERLAPPING:
                    array = fitted(array, layout)
            slots[slot] = Slot(slot.name, array, array, layout, slot.host)
        return slots

    def _may_change(self, expression: Expression) -> bool:
        return not self._changing.isdisjoint(expression.contents())

    def _is_barred(self, env: Env) -> bool:
        try:
            return any(condition.evaluate(env) for condition in self._bars)
        except SpecError:
            return True
