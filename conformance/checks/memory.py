"""The handles of a running case, and the checks on what lies in and around them."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...spec.dtypes import Array
from ..cases import layouts
from ..cases.case import Expected, Slot
from .driver import Driver
from .verdict import Verdict, Violation, difference, identical

_DIRTY_COPIES = 3


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error).strip()[:500]}".removesuffix(": ")


class Memory:
    __slots__ = ("_driver", "_guards", "_slots", "_storages", "_verdict", "handles", "held")

    def __init__(self, driver: Driver, slots: list[Slot], verdict: Verdict) -> None:
        self._driver, self._slots, self._verdict = driver, slots, verdict
        self.handles: dict[Slot, Any] = {}
        self.held: dict[Slot, Array] = {}
        """What each tensor and host value must hold now."""
        self._guards: dict[Slot, tuple[Any, Array]] = {}
        self._storages: dict[Any, Slot] = {}

    def make(self, slot: Slot) -> None:
        """Make the handle of a slot that is given as data."""
        given = slot.given
        assert given is not None
        self.held[slot] = given
        if slot.host:
            self.handles[slot] = given.copy()
        else:
            self.handles[slot] = self._upload(given) if slot.layout == "contiguous" else self._view(slot)
            self.note_storage(slot)

    def read(self, slot: Slot) -> Array:
        handle = self.handles[slot]
        return np.asarray(handle if slot.host else self._driver.to_numpy(handle))

    def violation(self, check: str, message: str, want: str, got: str, *slots: Slot) -> Violation:
        return Violation(check, message, want, got, slots=tuple(map(self._slots.index, slots)))

    def blame(self, difference: Violation, check: str, message: str, slot: Slot) -> Violation:
        return replace(difference, check=check, message=message, slots=(self._slots.index(slot),))

    def check_held(self, slot: Slot, check: str, message: str, expected: Expected | None = None) -> None:
        """With `expected`, the slot must now hold that, and from here on whatever it does hold."""
        if expected:
            self.held[slot] = expected.value
        if slot not in self.held:
            return
        want = self.held[slot]
        try:
            got = self.read(slot)
        except Exception as error:
            check = check if self._driver.error_class(error) else "crash"
            raise self.violation(check, f"left {slot.name} unreadable", "", describe_error(error), slot) from None
        if not identical(got, want) and (differs := difference(got, expected or Expected(want))):
            raise self.blame(differs, check, message.format(slot.name), slot)
        if expected and not expected.definite:
            self.held[slot] = got.copy()

    def check_guard(self, slot: Slot, written: bool) -> None:
        """Nothing around a view may change; nor may the view's own memory, unless the call writes it."""
        if slot not in self._guards:
            return
        base, want = self._guards[slot]
        got = np.asarray(self._driver.to_numpy(base))
        self._verdict.checks.add("guard-zone")
        if written and slot.given is not None and got.shape == want.shape:
            shape = slot.given.shape
            _, strides, offset, _ = layouts.geometry(slot.layout, shape)
            inside = layouts.window(np.ascontiguousarray(got), shape, strides, offset)
            layouts.window(want, shape, strides, offset)[...] = inside
        if differs := difference(got, Expected(want)):
            raise self.violation("guard-zone", f"wrote outside the view {slot.name}", differs.want, differs.got, slot)

    def storage(self, slot: Slot) -> Any:
        """What names the slot's allocation; None if there is no telling."""
        storage = self._driver.storage
        held = self.held.get(slot)
        return None if storage is None or slot.host or held is None or not held.size else (storage(self.handles[slot]),)

    def note_storage(self, slot: Slot) -> Slot | None:
        """Remember the slot's allocation, and return another live slot that shares it."""
        storage = self.storage(slot)
        if storage is None:
            return None
        other = self._storages.get(storage, slot)
        if other is not slot and self.storage(other) == storage:
            return other
        self._storages[storage] = slot
        return None

    def soil(self, sizes: list[int], dtype: np.dtype) -> None:
        """Fill and free memory of these sizes, so that an element that is never written shows."""
        dirt = [self._upload(layouts.sentinel(size, dtype)) for size in sizes for _ in range(_DIRTY_COPIES) if size]
        del dirt

    def _upload(self, array: Array) -> Any:
        try:
            return self._driver.from_numpy(array.copy())
        except Exception as error:
            check = "round-trip" if self._driver.error_class(error) else "crash"
            raise Violation(check, "from_numpy raised", "", describe_error(error)) from None

    def _view(self, slot: Slot) -> Any:
        assert slot.given is not None
        view = self._driver.view
        if view is not None:
            size, strides, offset, fill = layouts.geometry(slot.layout, slot.given.shape)
            memory = layouts.guarded(slot.given, size, strides, offset, fill)
            base = self._upload(memory)
            try:
                handle = view(base, slot.given.shape, strides, offset)
            except NotImplementedError as error:
                self._verdict.not_run[f"layout {slot.layout}"] = f"`view` declines it: {error}".removesuffix(": ")
            else:
                self._guards[slot] = base, memory
                self._verdict.layouts.append(slot.layout)
                return handle
        return self._upload(slot.given)
