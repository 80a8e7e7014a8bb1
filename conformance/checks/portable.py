"""Judging that needs only NumPy and the standard library. Reproducers carry copies of these functions."""

import itertools
import random
import re
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np


def mismatches(got: Any, want: Any, oracle: Any = None, bound: Any = None, signed_zero: bool = True) -> Any:
    """Which elements of `got` are wrong. Each must equal `want` or lie within `bound` of `oracle`."""
    with np.errstate(all="ignore"):
        right = (got == want) | ((got != got) & (want != want))
        if signed_zero and want.dtype.kind not in "biu":
            right &= (want != 0) | (np.signbit(got) == np.signbit(want))
        if bound is not None:
            wide = got.astype(np.float64)
            right |= np.isinf(bound) | ((np.abs(wide - oracle) <= bound) & (bound > 0))
            if np.count_nonzero(right) < want.size:
                right |= np.isinf(wide) & ((oracle + np.sign(wide) * bound).astype(got.dtype) == got)
    return ~right


def error_class(backend: Any, error: BaseException) -> str | None:
    """InvalidArgument, OutOfRange or Unsupported; None for an exception that is no rejection."""
    fault = (
        r"(?i)out of memory|allocate memory|failed to allocate|bad_alloc|resource.exhausted|device.side assert"
        r"|illegal (memory|address|instruction)"
        r"|(?-i:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(cuda|hip|cublas|cudnn|device)[ _]?(error|status|fault|lost)"
    )
    classes = {ValueError: "InvalidArgument", IndexError: "OutOfRange", NotImplementedError: "Unsupported"}
    declared = {own: classes[meant] for own, meant in dict(getattr(backend, "errors", {})).items()}
    text = str(error) if type(error) in declared else f"{type(error).__name__} {error}"
    if isinstance(error, MemoryError | RecursionError) or re.search(fault, text):
        return None
    known = {TypeError: "InvalidArgument", RuntimeError: "InvalidArgument", **classes, **declared}
    return next((known[kind] for kind in type(error).__mro__ if kind in known), None)


def race(threads: list[list[Callable[[], Any]]], preempt: bool) -> list[list[tuple[int, int, Any]]]:
    """Run each list of calls in a thread. Gives each call's start, end, and result or exception.

    With `preempt`, a thread offers the processor between lines of Python, which shows in a few calls a
    race that would otherwise need millions.
    """
    clock, barrier = itertools.count(), threading.Barrier(len(threads))
    histories: list[list[tuple[int, int, Any]]] = [[] for _ in threads]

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


def linearizable(histories: list[list[tuple[int, int, str]]], state: str, final: str | None, model: Any) -> bool:
    """Whether some order of the calls, true to their timing, explains every result and the final state.

    `model(state, thread, index)` gives the result of that thread's call and the state after it.
    """
    start = ((0,) * len(histories), state)
    pending, seen = [start], {start}
    while pending:
        done, state = pending.pop()
        heads = {thread: calls[done[thread]] for thread, calls in enumerate(histories) if done[thread] < len(calls)}
        if not heads and final in (None, state):
            return True
        for thread, (began, _, observed) in heads.items():
            if began < min(ended for _, ended, _ in heads.values()):
                result, after = model(state, thread, done[thread])
                node = ((*done[:thread], done[thread] + 1, *done[thread + 1 :]), after)
                if result in (observed, "rejected" * observed.startswith("raises")) and node not in seen:
                    seen.add(node)
                    pending.append(node)
    return False


def as_text(array: Any) -> str:
    """A value in the form that `linearizable` compares."""
    array = np.asarray(array)
    return f"{array.dtype}{list(array.shape)} {array.ravel().tolist()}"
