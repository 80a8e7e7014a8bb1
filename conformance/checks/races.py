"""Runs a case's threads at once, and holds the history against the spec's model."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...spec.dtypes import Array
from ...spec.expressions import NoCaseError
from ..cases.case import MAX_ELEMENTS, Case, Slot, Step
from .driver import Driver
from .execution import Execution
from .memory import describe_error
from .portable import as_text, error_class, linearizable, race
from .verdict import Verdict, Violation

_MAX_NODES = 500_000


class Race:
    """The threaded steps of a case, which all act on one object, as a machine over states written as text."""

    def __init__(self, case: Case) -> None:
        self._case, self._oracle = case, case.oracle
        indices = [index for index, step in enumerate(case.steps) if step.thread is not None]
        self.start = indices[0]
        steps = [case.steps[index] for index in indices]
        self.threads = [[step for step in steps if step.thread == n] for n in sorted({s.thread or 0 for s in steps})]
        first = steps[0]
        assert first.spec.subject is not None
        subject = first.inputs[first.spec.inputs.index(first.spec.subject)]
        assert isinstance(subject, Slot)
        self.subject = subject
        self.reader = next((step for step in case.steps[indices[-1] + 1 :] if subject in step.operands), None)
        initial = first.env[first.spec.subject.name]
        self.initial = as_text(initial)
        self._states: dict[str, Array] = {self.initial: initial}
        self._moves: dict[tuple[str, int, int], tuple[str, str]] = {}

    def model(self, state: str, thread: int, index: int) -> tuple[str, str]:
        """What a call gives in a state, and the state after it; NoCaseError if that is undefined."""
        key = (state, thread, index)
        if key not in self._moves:
            self._moves[key] = self._move(self.threads[thread][index], state)
        return self._moves[key]

    def table(self) -> dict[tuple[str, int, int], tuple[str, str]]:
        """Every move that some order of the calls makes."""
        pending = [((0,) * len(self.threads), self.initial)]
        seen = set(pending)
        while pending and len(seen) < _MAX_NODES:
            done, state = pending.pop()
            for thread, steps in enumerate(self.threads):
                if done[thread] < len(steps):
                    with contextlib.suppress(NoCaseError):
                        after = self.model(state, thread, done[thread])[1]
                        node = ((*done[:thread], done[thread] + 1, *done[thread + 1 :]), after)
                        pending += {node} - seen
                        seen.add(node)
        return self._moves

    def _move(self, step: Step, state: str) -> tuple[str, str]:
        spec, value = step.spec, self._states[state]
        assert spec.subject is not None
        env = step.env | {spec.subject.name: value}
        if clause := self._oracle.classify(spec, env):
            if not clause.keeps_state:
                raise NoCaseError
            return "rejected" if clause.raises == "any" else f"raises {clause.raises}", state
        outcomes = self._oracle.predict(spec, env, MAX_ELEMENTS)
        if spec.subject.update:
            value = np.asarray(spec.subject.update(env)).astype(value.dtype)
            self._states[state := as_text(value)] = value
        return "; ".join(as_text(outcome.expected[0].value) for outcome in outcomes), state

    def run(self, driver: Driver, preempt: bool, beat: Callable[[int], None]) -> None:
        execution = Execution(driver, self._case, Verdict(), beat)
        execution.run(stop=self.start)
        beat(
            next(
                (i for i, s in enumerate(self._case.steps) if s.spec is self._case.spec and i >= self.start),
                0,
            )
        )
        calls: list[list[Callable[[], Any]]] = [
            [partial(method, *args, **kwargs) for method, args, kwargs in map(execution.arguments, steps)]
            for steps in self.threads
        ]
        histories = [
            [
                (start, end, _observe(driver, step, result))
                for step, (start, end, result) in zip(steps, history, strict=True)
            ]
            for steps, history in zip(self.threads, race(calls, preempt), strict=True)
        ]
        final = None
        if self.reader:
            method, args, kwargs = execution.arguments(self.reader)
            final = _observe(driver, self.reader, method(*args, **kwargs))
        elif not self.subject.handle:
            final = as_text(execution.memory.read(self.subject))
        try:
            explained = linearizable(histories, self.initial, final, self.model)
        except NoCaseError:
            return
        if not explained:
            seen = [
                f"thread {n}: {', '.join(text or 'done' for *_, text in calls[:4])}"
                for n, calls in enumerate(histories)
            ]
            got = "; ".join(seen + [f"finally {final}"] * (final is not None))
            message = "gave results that no order of the concurrent calls explains"
            raise Violation("linearizable", message, got=got[:500], step=len(self._case.steps) - 1)


def _observe(driver: Driver, step: Step, result: Any) -> str:
    outputs = step.spec.outputs
    if not isinstance(result, BaseException):
        try:
            parts = zip(outputs, result if len(outputs) > 1 else [result], strict=False)
            return "; ".join(as_text(part if output.host else driver.to_numpy(part)) for output, part in parts)
        except Exception as error:
            result = error
    kind = error_class(driver.backend, result)
    return f"raises {kind}" if kind else describe_error(result)
