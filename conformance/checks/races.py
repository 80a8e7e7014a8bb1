"""Runs a case's threads at once, and holds the history against the spec's model."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from ...spec.dtypes import Array
from ...spec.expressions import NoCaseError
from ..cases.case import MAX_ELEMENTS, Case, Slot, Step
from .driver import Driver
from .execution import Execution
from .memory import describe_error
from .portable import as_text, linearizable, race
from .verdict import Verdict, Violation

_MAX_NODES = 500_000

Calls: TypeAlias = list[list[Callable[[], Any]]]
Histories: TypeAlias = list[list[tuple[int, int, Any]]]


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
            value = np.asarray(spec.subject.update.evaluate(env)).astype(value.dtype)
            self._states[state := as_text(value)] = value
        return "; ".join(as_text(outcome.expected[0].value) for outcome in outcomes), state

    def run(self, driver: Driver, preempt: bool, beat: Callable[[int], None]) -> None:
        """A history that also goes wrong with no two calls at once shows a fault of state, not of locking."""
        histories, final = self._history(driver, beat, lambda calls: race(calls, preempt))
        if self._explains(histories, final):
            return
        check, message = "linearizable", "gave results that no order of the concurrent calls explains"
        for moment in (0, 1):
            order = sorted((call[moment], thread) for thread, calls in enumerate(histories) for call in calls)
            if not self._explains(*self._history(driver, beat, partial(_in_turn, [thread for _, thread in order]))):
                check, message = "state", "gave wrong results when the threads took turns"
        seen = [
            f"thread {n}: {', '.join(text or 'done' for *_, text in calls[:4])}" for n, calls in enumerate(histories)
        ]
        got = "; ".join(seen + [f"finally {final}"] * (final is not None))
        raise Violation(check, message, got=got[:500], step=len(self._case.steps) - 1, kind="linearizable")

    def _explains(self, histories: Histories, final: str | None) -> bool:
        try:
            return linearizable(histories, self.initial, final, self.model)
        except NoCaseError:
            return True

    def _history(
        self, driver: Driver, beat: Callable[[int], None], schedule: Callable[[Calls], Histories]
    ) -> tuple[Histories, str | None]:
        """What each call gave, on a new object, and the state in which they left it."""
        execution = Execution(driver, self._case, Verdict(), beat)
        execution.run(stop=self.start)
        beat(next((i for i, s in enumerate(self._case.steps) if s.spec is self._case.spec and i >= self.start), 0))
        calls: Calls = [
            [partial(method, *args, **kwargs) for method, args, kwargs in map(execution.arguments, steps)]
            for steps in self.threads
        ]
        histories = [
            [
                (start, end, _observe(driver, step, result))
                for step, (start, end, result) in zip(steps, history, strict=True)
            ]
            for steps, history in zip(self.threads, schedule(calls), strict=True)
        ]
        if self.reader:
            method, args, kwargs = execution.arguments(self.reader)
            return histories, _observe(driver, self.reader, race([[partial(method, *args, **kwargs)]], False)[0][0][2])
        return histories, None if self.subject.handle else as_text(execution.memory.read(self.subject))


def _in_turn(order: list[int], threads: Calls) -> Histories:
    pending = [iter(calls) for calls in threads]
    (history,) = race([[next(pending[thread]) for thread in order]], False)
    return [[call for call, owner in zip(history, order, strict=True) if owner == n] for n in range(len(threads))]


def _observe(driver: Driver, step: Step, result: Any) -> str:
    outputs = step.spec.outputs
    if not isinstance(result, BaseException):
        try:
            parts = zip(outputs, result if len(outputs) > 1 else [result], strict=False)
            return "; ".join(as_text(part if output.host else driver.to_numpy(part)) for output, part in parts)
        except Exception as error:
            result = error
    kind = driver.error_class(result)
    return f"raises {kind}" if kind else describe_error(result)
