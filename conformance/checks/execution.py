"""Runs the steps of a case on a backend, one after another, and judges each."""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...reports.evidence import Symptoms
from ...spec.dtypes import NAME, Array
from ...spec.errors import SpecError
from ...spec.model import Output
from ..cases.case import Case, Expected, Outcome, Slot, Step
from ..cases.describe import tensor_text
from .driver import Driver, signature_fault
from .float_mode import as_backend
from .memory import Memory, describe_error
from .verdict import Verdict, Violation, difference, identical, share_of_bound

_CALLED = frozenset({"accepts-valid", "signature"})
_FORMED = _CALLED | {"returns", "shape", "dtype"}
_JUDGED = _FORMED | {"values"}
_WRONG = {"shape": "gave {} the wrong shape", "dtype": "gave {} the wrong dtype", "values": "gave wrong values in {}"}


def allowed_moves(first: int, last: int) -> float:
    """Any growth by a factor of 1.1 or more stays within this, from `first` elements to `last`."""
    return 8 + 8 * math.log2(last / first)


def dirty_sizes(step: Step, case: Case) -> list[tuple[list[int], np.dtype]]:
    """The sizes that a call is likely to allocate: its outputs', and the usual capacities of one that grows."""
    tensors = [outcome for outcome in step.outcomes if not (outcome.output.host or outcome.output.handle)]
    arrays = [expected.value for outcome in tensors for expected in outcome.expected[:4]]
    arrays = [array for array in arrays if NAME[array.dtype] in case.dtypes]
    if not step.grows or step.spec.inplace is None:
        return [([array.size], array.dtype) for array in arrays]
    rows, width = len(step.env[step.spec.inplace.target]), math.prod(arrays[0].shape[1:])
    return [([arrays[0].size, *(-(-rows * percent // 100) * width for percent in (140, 150, 200))], arrays[0].dtype)]


class Execution:
    """`beat` is told the index of each step as it starts."""

    __slots__ = ("_beat", "_called", "_growth", "_left_off", "case", "driver", "index", "memory", "verdict")

    def __init__(self, driver: Driver, case: Case, verdict: Verdict, beat: Callable[[int], None]) -> None:
        self.driver, self.case, self.verdict, self._beat = driver, case, verdict, beat
        self.memory = Memory(driver, case.slots, verdict)
        self.index = 0
        self._growth: dict[Slot, list[int]] = {}
        self._called = False
        """Whether the operator under test has had a valid call."""
        self._left_off: Violation | None = None

    def run(self, stop: int | None = None) -> None:
        steps = self.case.steps
        for self.index, step in enumerate(steps if stop is None else steps[:stop]):
            self._beat(self.index)
            self._step(step)
        if not steps:
            self._round_trip()
        elif len(steps) > 1 and stop is None:
            self.verdict.checks.add("earlier-results")
            for slot in self.memory.held:
                self.memory.check_held(slot, "earlier-results", "changed {}, which an earlier call gave or took")
                self.memory.check_guard(slot, False)
        if self._left_off and stop is None:
            self.verdict.left_off = True
            raise self._left_off

    def arguments(self, step: Step) -> tuple[Callable[..., Any], list[Any], dict[str, Any]]:
        method, takes_out = self.driver.method(step.spec)
        if not takes_out and (step.out or step.spec.subject):
            raise Violation("unsupported", "declined a case", got="the method has no `out` parameter")
        handles = self.memory.handles
        for slot in step.operands:
            if slot not in handles:
                if slot.given is None:
                    raise Violation("unsupported", "declined a case", got=f"it leaves off {slot.name}")
                self.memory.make(slot)
        args: list[Any] = []
        for operand in step.inputs:
            args.append(list(map(handles.get, operand)) if isinstance(operand, list) else operand and handles[operand])
        while args and step.inputs[len(args) - 1] is None:
            args.pop()
        kwargs = step.attrs.copy()
        for name, value in step.attrs.items():
            if type(value) is list:
                kwargs[name] = value.copy()
        if step.out:
            kwargs["out"] = handles[step.out]
        return method, args, kwargs

    def _round_trip(self) -> None:
        self._beat(0)
        for slot in self.case.slots:
            self.memory.make(slot)
            self.memory.check_held(slot, "round-trip", "does not give back what it was given")
        self.verdict.checks.add("round-trip")

    def _step(self, step: Step) -> None:
        memory, target, own = self.memory, step.target, step.spec is self.case.spec
        method, args, kwargs = self.arguments(step)
        before = memory.storage(target) if target and (step.stays or step.grows) else None
        if self.case.dirty:
            for sizes, dtype in dirty_sizes(step, self.case):
                memory.soil(sizes, dtype)
        self._called |= own and not step.clause
        reading = False
        try:
            returned, reading = as_backend(method, *args, **kwargs), True
            if step.clause:
                self._accepted(step, returned)
            self._outputs(step, returned, own)
        except (Violation, SpecError):
            raise
        except (Exception, SystemExit) as error:
            self._raised(step, error, reading, isinstance(error, TypeError) and signature_fault(method, args, kwargs))
        if target and step.clause:
            memory.held.pop(target, None)
        elif target and not target.handle:
            self._written(step, target, before)
        check, message = (
            ("unchanged-after-error", "changed {} in a call that it rejected")
            if step.clause
            else ("inputs-unchanged", "changed its input {}")
        )
        for slot in step.operands:
            if slot is not target:
                memory.check_held(slot, check, message)
            if slot.layout != "contiguous":
                memory.check_guard(slot, slot is target)
        if own:
            self.verdict.checks.add(check)
        if self.verdict.checks and (step.law or not own):
            self.verdict.checks.add(step.law or "state")

    def _raised(self, step: Step, error: BaseException, reading: bool, misfit: object) -> None:
        got, kind, clause = describe_error(error), self.driver.error_class(error), step.clause
        symptoms: Symptoms = {f"raises {type(error).__name__}": {}}
        if misfit:
            raise Violation("signature", "has a method whose signature does not fit the call", got=got)
        if kind == "Unsupported":
            raise Violation("unsupported", "declined a case", got=got)
        if isinstance(error, SystemExit) or (kind is None and self.driver.error_class(RuntimeError(got)) is None):
            raise Violation("crash", "exited, ran out of memory or faulted the device", got=got)
        if clause is None and reading and not kind:
            message = "returned something that `to_numpy` cannot read"
            raise Violation("accepts-valid", message, got=got, kind="returns", symptoms=symptoms)
        if clause is None:
            message = "rejected a valid call" if kind else "raised on a valid call"
            raise Violation("accepts-valid", message, got=got, symptoms=symptoms)
        if kind is None or clause.raises not in ("any", kind):
            want = "IndexError" if clause.raises == "OutOfRange" else "ValueError"
            raise Violation(
                clause.slug, "raised the wrong class of error", want, got, kind="rejects", symptoms=symptoms
            )
        self.verdict.checks.add(clause.slug)

    def _accepted(self, step: Step, returned: Any) -> None:
        """An error may still surface when the results are read."""
        assert step.clause is not None
        outputs, texts = step.spec.outputs, []
        parts = returned if len(outputs) > 1 and isinstance(returned, tuple | list) else [returned]
        for output, part in zip(outputs, parts, strict=False):
            for item in part if output.variadic and isinstance(part, tuple | list) else [part]:
                if item is None or output.handle:
                    texts.append("nothing" if item is None else f"a {output.handle}")
                else:
                    texts.append(tensor_text(np.asarray(item if output.host else self.driver.to_numpy(item)), False))
        got = ", ".join(texts[:6]) or "no error"
        message = "accepted a call that it must reject"
        raise Violation(step.clause.slug, message, got=got, kind="rejects", symptoms={"accepted": {}})

    def _outputs(self, step: Step, returned: Any, own: bool) -> None:
        outcomes = step.outcomes
        if step.out and returned is not self.memory.handles[step.out]:
            raise self.memory.violation("in-place", "did not return the handle passed as out", "", "", step.out)
        if len(outcomes) == 1:
            self._output(outcomes[0], returned, own, step)
        else:
            for outcome, part in itertools.zip_longest(outcomes, self._several(outcomes, returned)):
                self._output(outcome, part, own, step)
        if own and (not outcomes or outcomes[0].output.handle):
            self.verdict.checks.update(_CALLED)

    def _several(self, outcomes: list[Outcome], returned: Any) -> list[Any]:
        needed = sum(not outcome.output.optional for outcome in outcomes)
        if not outcomes:
            return []
        parts = list(returned) if isinstance(returned, tuple) or type(returned) is list else [returned]
        while len(parts) > needed and parts[-1] is None:
            parts.pop()
        if not needed <= len(parts) <= len(outcomes):
            want = f"a tuple of {', '.join(outcome.output.name for outcome in outcomes)}"
            raise Violation("returns", "gave the wrong number of outputs", want, str(len(parts)))
        return parts

    def _output(self, outcome: Outcome, part: Any, own: bool, step: Step) -> None:
        output, slots = outcome.output, outcome.slots
        if self._lacks(outcome, part, own):
            return
        if not output.variadic:
            self._take(output, slots[0], outcome.expected[0], part, own, step)
        elif isinstance(part, list | tuple) and len(part) == len(slots):
            for slot, expected, item in zip(slots, outcome.expected, part, strict=True):
                self._take(output, slot, expected, item, own, step)
        else:
            got = f"{len(part)} tensors" if isinstance(part, list | tuple) else f"a {type(part).__name__}"
            raise Violation("returns", f"returned {output.name} in the wrong form", f"a list of {len(slots)}", got)

    def _lacks(self, outcome: Outcome, part: Any, own: bool) -> bool:
        """Whether an optional output is left off. One in a dtype that the backend lacks may also come in another."""
        output = outcome.output
        if output.handle or not outcome.expected:
            return False
        want = outcome.expected[0].value
        undeclared = not output.host and NAME[want.dtype] not in self.case.dtypes
        reason = f"{output.name} is {want.dtype}, which the backend's `dtypes` leaves out"
        if undeclared and part is not None and not output.variadic:
            got = np.asarray(self.driver.to_numpy(part))
            if got.dtype != want.dtype and NAME.get(got.dtype) in self.case.dtypes and got.shape == want.shape:
                if not output.optional:
                    raise Violation("unsupported", "declined a case", got=reason)
                part = None
        if part is not None or not output.optional:
            return False
        if own and undeclared:
            self.verdict.not_run[f"output {output.name}"] = reason
        elif own and not self._left_off:
            self._left_off = Violation("unsupported", "declined a case", got=f"it leaves off {output.name}")
        return True

    def _take(self, output: Output, slot: Slot, expected: Expected, item: Any, own: bool, step: Step) -> None:
        """Keep one result as its slot's handle, and judge it."""
        if item is None or (output.host and not isinstance(item, np.ndarray | np.generic)):
            want = "a NumPy array or scalar" if output.host else "a handle"
            raise Violation("returns", f"returned {output.name} in the wrong form", want, f"a {type(item).__name__}")
        memory = self.memory
        memory.handles[slot] = item
        if output.handle:
            return
        got = memory.read(slot)
        if expected.bound is None and identical(got, expected.value):
            memory.held[slot], checks = expected.value, _JUDGED
            self.verdict.judged |= self._called and got.size > 0
        else:
            checks = self._compare(slot, got, expected.pending() if expected.pending else expected, own, output.name)
        if own:
            self.verdict.checks |= checks
        other = memory.note_storage(slot)
        if own and self.driver.storage and not (output.view or step.out or output.host):
            if other:
                message = f"gave {slot.name} the same storage as {other.name}"
                raise memory.violation("aliasing", message, "", "", slot, other)
            self.verdict.checks.add("aliasing")

    @np.errstate(all="ignore")
    def _compare(self, slot: Slot, got: Array, expected: Expected, own: bool, name: str) -> frozenset[str]:
        """Judge a result element by element, and give the checks that it passed."""
        compared = got.size if expected.bound is None else np.count_nonzero(expected.bound < np.inf)
        self.verdict.judged |= self._called and bool(compared)
        if differs := difference(got, expected):
            if own and expected.bound is not None and differs.symptoms:
                self.verdict.worst = max(errors["bounds"] for errors in differs.symptoms.values())
            raise self.memory.blame(differs, differs.check, _WRONG[differs.check].format(name), slot)
        self.memory.held[slot] = expected.value if expected.definite else got.copy()
        if expected.bound is None or not own:
            return _JUDGED
        self.verdict.worst = max(self.verdict.worst or 0.0, share_of_bound(got, expected))
        return _JUDGED if compared or not got.size else _FORMED

    def _written(self, step: Step, target: Slot, before: Any) -> None:
        memory, checks = self.memory, self.verdict.checks if step.spec is self.case.spec else set()
        if step.update is not None:
            self.verdict.judged |= self._called and step.update.value.size > 0
            memory.check_held(target, "state", "left a wrong value in {}", step.update)
        checks.add("in-place" if step.out else "state")
        if before is None:
            return
        moved = memory.storage(target) != before
        if step.stays:
            checks.add("no-copy")
            if moved:
                raise memory.violation("no-copy", f"moved {target.name} to other storage", "", "", target)
            return
        size = memory.held[target].size
        growth = self._growth.setdefault(target, [size, 0])
        growth[1] += moved
        checks.add("amortised")
        if growth[1] > allowed_moves(growth[0], size):
            want = f"at most {int(allowed_moves(growth[0], size))} moves from {growth[0]} elements to {size}"
            raise memory.violation(
                "amortised", f"moves {target.name} too often as it grows", want, f"{growth[1]} moves", target
            )
