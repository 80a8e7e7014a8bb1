"""Concurrent histories: making one, and whether any order of its calls explains it. Reproducers carry a copy."""

import itertools
import random
import sys
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from ..drive.driver import Driver
from .calling import Call, arguments, describe_error, results_of

Histories: TypeAlias = list[list[tuple[int, int, Any]]]
"""For each thread, each call's start, end and result."""


def observed(
    driver: Driver,
    threads: list[list[Call]],
    handles: Mapping[str, Any],
    preempt: bool = False,
    order: list[int] | None = None,
) -> Histories:
    """With each result as text. With an `order`, the threads take turns in it."""
    ready: list[list[Callable[[], Any]]] = [
        [partial(driver.call, call.method, *arguments(driver, call, handles)) for call in calls] for calls in threads
    ]
    if order:
        pending = list(map(iter, ready))
        (history,) = _run_threads([[next(pending[thread]) for thread in order]], False)
        histories = [
            [each for each, owner in zip(history, order, strict=True) if owner == n] for n in range(len(ready))
        ]
    else:
        histories = _run_threads(ready, preempt)
    return [
        [
            (start, end, _result_text(driver, call, result))
            for call, (start, end, result) in zip(calls, history, strict=True)
        ]
        for calls, history in zip(threads, histories, strict=True)
    ]


def _result_text(driver: Driver, call: Call, result: Any) -> str:
    if not isinstance(result, BaseException):
        try:
            return "; ".join(map(as_text, results_of(driver, call, result)))
        except Exception as error:
            result = error
    kind = driver.error_class(result)
    return describe_error(result) if kind in (None, "Fatal") else f"raises {kind}"


def _run_threads(threads: list[list[Callable[[], Any]]], preempt: bool) -> Histories:
    """Run each list of calls in a thread. A call's result may be an exception.

    With `preempt`, a thread offers the processor between lines of Python, which shows in a few calls a
    race that would otherwise need millions.
    """
    clock, barrier = itertools.count(), threading.Barrier(len(threads))
    histories: Histories = [[] for _ in threads]

    def work(calls: list[Callable[[], Any]], history: list[tuple[int, int, Any]]) -> None:
        def trace(frame: Any, event: str, argument: Any) -> Any:
            if event == "line" and next(lines) < 200 and random.random() < 0.5:
                time.sleep(1e-6)
            return trace

        barrier.wait()
        for call in calls:
            start, lines = next(clock), itertools.count()
            sys.settrace(trace if preempt else None)
            try:
                result = call()
            except BaseException as error:
                result = error
            sys.settrace(None)
            history.append((start, next(clock), result))

    workers = [threading.Thread(target=work, args=pair, daemon=True) for pair in zip(threads, histories, strict=True)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()
    finally:
        sys.setswitchinterval(interval)
    return histories


def linearizable(histories: Histories, state: str, final: str | None, model: Mapping[Any, tuple[str, str]]) -> bool:
    """Whether some order of the calls, true to their timing, explains every result and the final state.

    `model[state, thread, index]` is the result of that thread's call and the state after it. An order that it
    does not define explains anything.
    """
    start = ((0,) * len(histories), state)
    pending, seen = [start], {start}
    while pending:
        done, state = pending.pop()
        heads = {thread: calls[done[thread]] for thread, calls in enumerate(histories) if done[thread] < len(calls)}
        if not heads and final in (None, state):
            return True
        for thread, (began, _, seen_result) in heads.items():
            if began < min(ended for _, ended, _ in heads.values()):
                try:
                    result, after = model[state, thread, done[thread]]
                except KeyError:
                    return True
                node = ((*done[:thread], done[thread] + 1, *done[thread + 1 :]), after)
                fits = result == seen_result or (result == "rejected" and seen_result.startswith("raises"))
                if fits and node not in seen:
                    seen.add(node)
                    pending.append(node)
    return False


def as_text(array: Any) -> str:
    """A value in the form that `linearizable` compares."""
    array = np.asarray(array)
    return f"{array.dtype}{list(array.shape)} {array.ravel().tolist()}"
