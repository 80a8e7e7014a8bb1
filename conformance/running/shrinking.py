"""Makes a failing case small: its choices first, then its calls, layouts and data."""

import contextlib
import itertools
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from msgspec.structs import replace

from ...reports.frozen import FrozenCall, FrozenCase
from ...spec.dtypes import NAME
from ...spec.expressions import NoCaseError
from ..cases import data
from ..cases.case import Case, each
from ..cases.choices import EMPTY, SIMPLEST, Choice, Key, Recorder, Source
from ..cases.freezing import freeze, freeze_tensor, thaw_tensor
from ..cases.generator import STEPS

_MAX_DATA_ATTEMPTS = 48
_MAX_SUBSETS = 300


class _OutOfTime(BaseException):
    """Not an Exception, so that Hypothesis lets it through."""


class Shrinker:
    """`best` is always a case for which `fails` was true."""

    def __init__(self, frozen: FrozenCase, fails: Callable[[FrozenCase], bool], seconds: float) -> None:
        self.best, self._fails = frozen, fails
        self._deadline = time.monotonic() + seconds
        self._seen: dict[str, bool] = {}

    def shrink_choices(self, make: Callable[[Source], Case], choices: list[Choice], thorough: bool) -> None:
        """Lower each choice by its label, which is quick; if `thorough`, Hypothesis' shrinker then takes over."""
        self._make, self._choices = make, choices
        with contextlib.suppress(_OutOfTime):
            self._keep_few(1 if thorough else 3)
            before = None
            while before != self._choices:
                before = self._choices
                for choice in sorted(before, key=lambda choice: (choice.key[0] != STEPS, choice.kind != "size")):
                    self._lower(choice.key)

    def shrink_case(self) -> None:
        with contextlib.suppress(_OutOfTime):
            if any(call.thread is not None for call in self.best.calls):
                self._try(replace(self.best, calls=[replace(call, thread=None) for call in self.best.calls]))
            self._drop_calls()
            for name, tensor in self.best.tensors.items():
                if tensor.layout != "contiguous":
                    self._try_tensor(name, replace(tensor, layout="contiguous"))
            for name in self.best.tensors:
                self._simplify_data(name)

    def _failing(self, frozen: FrozenCase) -> bool:
        key = repr(frozen)
        if key not in self._seen:
            if time.monotonic() > self._deadline:
                raise _OutOfTime
            self._seen[key] = self._fails(frozen)
        return self._seen[key]

    def _try(self, frozen: FrozenCase) -> bool:
        if failing := self._failing(frozen):
            self.best = frozen
        return failing

    def _try_source(self, backdrop: Source, pins: dict[Key, int] | None = None) -> bool:
        source = Recorder(backdrop, pins or {})
        try:
            frozen = freeze(self._make(source))
        except NoCaseError:
            return False
        failing = self._failing(frozen)
        if failing and _order(source.choices) < _order(self._choices):
            self.best, self._choices = frozen, source.choices
        return failing

    def _try_pins(self, pins: dict[Key, int]) -> bool:
        before = self._choices
        return self._try_source(SIMPLEST, pins) and self._choices is not before

    def _keep_few(self, most: int) -> None:
        """Most faults need only a few choices. Trying those first spares many failing, and so costly, attempts."""
        made = [(choice.key, choice.value) for choice in self._choices if choice.value and choice.kind != "number"]
        subsets = (subset for size in range(most + 1) for subset in itertools.combinations(made, size))
        any(self._try_pins(dict(subset)) for subset in itertools.islice(subsets, _MAX_SUBSETS))

    def _lower(self, key: Key) -> None:
        def accepts(value: int) -> bool:
            return self._try_pins({choice.key: choice.value for choice in self._choices} | {key: value})

        choice = next((choice for choice in self._choices if choice.key == key), None)
        if choice is None or choice.value == 0 or accepts(0):
            return
        if choice.kind == "size" and choice.value != EMPTY:
            low, high = 0, choice.value
            while high - low > 1:
                middle = high - 1 if high == choice.value and high > 8 else (low + high) // 2
                low, high = (low, middle) if accepts(middle) else (middle, high)
        elif choice.kind == "pick" and choice.options <= 16:
            any(accepts(value) for value in range(1, choice.value))

    def _drop_calls(self) -> None:
        span = max(len(self.best.calls) // 2, 1)
        while span:
            end = len(self.best.calls)
            while end > 0:
                calls = self.best.calls
                if kept := connected([*calls[: max(end - span, 0)], *calls[end:]], self.best):
                    self._try(kept)
                end = min(end - span, len(self.best.calls))
            span //= 2

    def _try_tensor(self, name: str, tensor: Any) -> bool:
        return self._try(replace(self.best, tensors=self.best.tensors | {name: tensor}))

    def _simplify_data(self, name: str) -> None:
        """Replace ever smaller spans by a ramp, so that only the elements that matter stay odd."""
        tensor = self.best.tensors[name]
        values = thaw_tensor(tensor).ravel()
        ramp = data.take("ramp", NAME[values.dtype], values.size, 0, False)
        if values.size == 0 or ((values == np.rint(values)) & (values >= 0) & (values <= 251)).all():
            return
        for start, stop in list(_spans(values.size))[:_MAX_DATA_ATTEMPTS]:
            simpler = np.concatenate([values[:start], ramp[start:stop], values[stop:]])
            if self._try_tensor(name, freeze_tensor(simpler.reshape(tensor.shape), tensor.layout)):
                values = simpler


def _order(choices: list[Choice]) -> tuple[int, list[int]]:
    return len(choices), [choice.value for choice in choices]


def _spans(size: int) -> Iterator[tuple[int, int]]:
    for parts in (1, 2, 4, 8, 16):
        if parts < 2 * size:
            yield from ((size * part // parts, size * (part + 1) // parts) for part in range(parts))


def connected(calls: list[FrozenCall], whole: FrozenCase) -> FrozenCase | None:
    """The case of those calls whose operands still exist, with only the tensors that they use."""
    available, kept, used = set(whole.tensors), [], set[str]()
    for call in calls:
        names = {name for operand in (*call.inputs, call.out) for name in each(operand)}
        if names <= available:
            kept.append(call)
            available.update(call.outputs)
            used |= names
    tensors = {name: tensor for name, tensor in whole.tensors.items() if name in used}
    return replace(whole, calls=kept, tensors=tensors) if kept else None
