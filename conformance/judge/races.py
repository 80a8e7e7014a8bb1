"""Runs a case's threads at once, and holds the history against the spec's model."""

import contextlib
from collections.abc import Callable

import numpy as np

from ...spec.dtypes import Array
from ...spec.expressions import NoCaseError
from ..case.case import MAX_ELEMENTS, Case, Step, Value, each
from ..drive.driver import Driver
from ..oracle.oracle import Oracle
from .bench import Bench
from .histories import Histories, as_text
from .program import Program
from .verdict import Violation

_MAX_NODES = 500_000


class Model(dict[tuple[str, int, int], tuple[str, str]]):
    """From a state, a thread and its call's index to the call's result and the next state, worked out as needed."""

    def __init__(self, threads: list[list[Step]], initial: Array, oracle: Oracle) -> None:
        self._threads, self._oracle = threads, oracle
        self.initial = as_text(initial)
        self._states = {self.initial: initial}

    def __missing__(self, key: tuple[str, int, int]) -> tuple[str, str]:
        """KeyError if the call is undefined in that state."""
        try:
            return self.setdefault(key, self._move(self._threads[key[1]][key[2]], key[0]))
        except NoCaseError:
            raise KeyError(key) from None

    def complete(self) -> None:
        """Work out every move that some order of the calls makes."""
        pending = [((0,) * len(self._threads), self.initial)]
        seen = set(pending)
        while pending and len(seen) < _MAX_NODES:
            done, state = pending.pop()
            for thread in (thread for thread, steps in enumerate(self._threads) if done[thread] < len(steps)):
                with contextlib.suppress(KeyError):
                    node = (
                        (*done[:thread], done[thread] + 1, *done[thread + 1 :]),
                        self[state, thread, done[thread]][1],
                    )
                    pending += {node} - seen
                    seen.add(node)

    def _move(self, step: Step, state: str) -> tuple[str, str]:
        spec, array = step.spec, self._states[state]
        assert spec.subject is not None
        env = step.env | {spec.subject.name: array}
        if clause := self._oracle.classify(spec, env):
            if not clause.keeps_state:
                raise NoCaseError
            return "rejected" if clause.raises == "any" else f"raises {clause.raises}", state
        predictions = self._oracle.predict(spec, env, self._oracle.outline(spec, env, MAX_ELEMENTS))
        if spec.subject.update:
            array = np.asarray(spec.subject.update.evaluate(env)).astype(array.dtype)
            self._states[state := as_text(array)] = array
        return "; ".join(as_text(each.expected[0].array) for each in predictions), state


class Race:
    """The threaded steps of a case, which all act on one object."""

    def __init__(self, case: Case, oracle: Oracle, method_of: Callable[[str], str | None]) -> None:
        self._case, self._method_of = case, method_of
        indices = [index for index, step in enumerate(case.steps) if step.thread is not None]
        steps, self._start = [case.steps[index] for index in indices], indices[0]
        self._threads = [[step for step in steps if step.thread == n] for n in sorted({s.thread or 0 for s in steps})]
        subject = steps[0].spec.subject
        assert subject is not None
        self._subject: Value = each(steps[0].inputs[steps[0].spec.inputs.index(subject)])[0]
        self._reader = next((step for step in case.steps[indices[-1] + 1 :] if self._subject in step.operands), None)
        self.model = Model(self._threads, steps[0].env[subject.name], oracle)

    def round(self, bench: Bench, preempt: bool, order: list[int] | None = None) -> None:
        """On a new object. With an `order`, the threads take turns."""
        program = Program(self._case, self._method_of, bench)
        for step in self._case.steps[: self._start]:
            program.step(step)
        threads = [list(map(program.prepare, steps)) for steps in self._threads]
        final = program.prepare(self._reader) if self._reader else None if self._subject.handle else self._subject.name
        bench.check_linearizable(threads, self.model.initial, final, self.model, preempt=preempt, order=order)

    def run(self, driver: Driver, rounds: int, beat: Callable[[int], None]) -> None:
        """A history that also goes wrong with no two calls at once shows a fault of state, not of locking."""
        steps = enumerate(self._case.steps[self._start :], self._start)
        own = next((index for index, step in steps if step.spec is self._case.spec), 0)
        for number in range(rounds):
            beat(own)
            try:
                self.round(bench := Bench(driver), preempt=number % 2 == 0)
            except Violation as violation:
                if violation.check == "linearizable" and self._fails_in_turn(driver, bench.histories):
                    violation.check, violation.message = "state", "gave wrong results when the threads took turns"
                raise

    def _fails_in_turn(self, driver: Driver, histories: Histories) -> bool:
        """In the order in which the calls began, or in that in which they ended."""
        try:
            for moment in (0, 1):
                order = sorted((call[moment], thread) for thread, calls in enumerate(histories) for call in calls)
                self.round(Bench(driver), False, [thread for _, thread in order])
        except Violation:
            return True
        return False
