"""Makes a failing case small. Its data goes first, since that costs a compiler nothing; then all else."""

import contextlib
import itertools
import time
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from msgspec.structs import replace

from ...reports.frozen import FrozenCall, FrozenCase
from ...spec.dtypes import Array
from ...spec.expressions import NoCaseError
from ..case.case import Case, each
from ..case.codec import CYCLES, cycled, freeze, freeze_tensor, thaw_tensor
from ..generate.choices import EMPTY, Choice, Key, Pins, Recorder, Role, SimplestSource, Source
from ..judge.comparing import identical
from .graph_shrinking import less_compiled
from .shapes import cut_down

_MAX_DATA_ATTEMPTS = 64
_PLAIN_SIZE = 16
_MAX_SUBSETS = 300
_KINDS_OF_DATA = (Role.PROFILE, Role.SPECIAL, Role.SPECIAL_PLACE, Role.DIRTY)


class _OutOfTime(Exception):
    pass


class Shrinker:
    """`best` is always a case for which `fails` was true."""

    def __init__(self, frozen: FrozenCase, fails: Callable[[FrozenCase], bool], seconds: float) -> None:
        self.best, self._fails = frozen, fails
        self._deadline = time.monotonic() + seconds
        self.choices: list[Choice] = []
        self._seen: dict[str, bool] = {}

    def shrink_choices(self, make: Callable[[Source], Case], choices: list[Choice], cheap: bool) -> None:
        """Lower each choice by its label. Failing attempts are not `cheap` if each costs a process.

        An example has no choices, so only the simplest case is tried in its place.
        """
        self._make, self.choices, deadline = make, choices, self._deadline
        self._deadline -= 0 if cheap else (deadline - time.monotonic()) / 2  # Leave time to drop calls.
        with contextlib.suppress(_OutOfTime):
            for choice in [choice for choice in choices if choice.key.role in _KINDS_OF_DATA]:
                self._lower(choice.key)
            self._keep_few(1 if cheap else 3)
            before = None
            while before != self.choices:
                before = self.choices
                for choice in sorted(
                    before, key=lambda choice: (choice.key.role is not Role.STEPS, choice.kind != "size")
                ):
                    self._lower(choice.key)
        self._deadline = deadline

    def simplify(self, simpler: Callable[[FrozenCase], Iterable[FrozenCase]]) -> None:
        """Go on to the first of the simpler cases that fails, until none does."""
        with contextlib.suppress(_OutOfTime):
            while any(map(self._try, simpler(self.best))):
                pass

    def shrink_case(self) -> bool:
        """Whether it came to the end in time."""
        try:
            if any(call.thread is not None for call in self.best.calls):
                self._try(replace(self.best, calls=[replace(call, thread=None) for call in self.best.calls]))
            self._drop_calls()
            self.simplify(less_compiled)
            for place, name in enumerate(self.best.tensors):
                self._simplify_data(name, place, attempts=0)
            self._drop_attributes()
            before = None
            while before != self.best:
                before = self.best
                for name, tensor in self.best.tensors.items():
                    if tensor.layout != "contiguous":
                        self._try_tensor(name, replace(tensor, layout="contiguous"))
                cut_down(self.best, self._try)
                for place, name in enumerate(self.best.tensors):
                    self._simplify_data(name, place)
        except _OutOfTime:
            return False
        return True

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

    def _try_pins(self, pins: Pins) -> bool:
        """Whether the case with these choices, and the simplest of all others, fails and is simpler."""
        source = Recorder(SimplestSource(), pins)
        try:
            frozen = freeze(self._make(source))
        except NoCaseError:
            return False
        simpler = (not self.choices or _order(source.choices) < _order(self.choices)) and self._try(frozen)
        if simpler:
            self.choices = source.choices
        return simpler

    def _keep_few(self, most: int) -> None:
        """Most faults need only a few choices. Trying those first spares many failing, and so costly, attempts."""
        made = [(choice.key, choice.value) for choice in self.choices if choice.value and choice.kind != "number"]
        subsets = (subset for size in range(most + 1) for subset in itertools.combinations(made, size))
        any(self._try_pins(dict(subset)) for subset in itertools.islice(subsets, _MAX_SUBSETS))

    def _lower(self, key: Key) -> None:
        def accepts(value: int) -> bool:
            return self._try_pins({choice.key: choice.value for choice in self.choices} | {key: value})

        choice = next((choice for choice in self.choices if choice.key == key), None)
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

    def _drop_attributes(self) -> None:
        for name in self.best.calls[-1].attrs:
            *earlier, last = self.best.calls
            attrs = {other: value for other, value in last.attrs.items() if other != name}
            self._try(replace(self.best, calls=[*earlier, replace(last, attrs=attrs)]))

    def _try_tensor(self, name: str, tensor: Any) -> bool:
        return self._try(replace(self.best, tensors=self.best.tensors | {name: tensor}))

    def _simplify_data(self, name: str, place: int, attempts: int = _MAX_DATA_ATTEMPTS) -> None:
        """Replace ever smaller spans by plain numbers, so that only the elements that matter stay odd."""
        tensor = self.best.tensors[name]
        values = thaw_tensor(tensor).ravel()
        wide = values.astype(np.float64)
        whole = (wide == np.rint(wide)) & ~np.signbit(wide) & (wide <= 251)
        plains = [cycled(cycle, values.size, values.dtype) for cycle in (CYCLES[place % 2], *CYCLES)]
        if (values.size <= _PLAIN_SIZE and whole.all()) or any(identical(values, plain) for plain in plains):
            return

        def accepts(data: Array) -> bool:
            return self._try_tensor(name, freeze_tensor(data.reshape(tensor.shape), tensor.layout))

        if any(map(accepts, plains if values.size > _PLAIN_SIZE else plains[:1])):
            return
        spans = [(0, values.size)]
        for _, (start, stop) in zip(range(attempts), spans, strict=False):
            simpler = np.concatenate([values[:start], plains[0][start:stop], values[stop:]])
            if identical(simpler, values) or accepts(simpler):
                values = simpler
            elif stop - start > 1:
                spans += [(start, (start + stop) // 2), ((start + stop) // 2, stop)]


def _order(choices: list[Choice]) -> tuple[int, list[int]]:
    return len(choices), [choice.value for choice in choices]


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
