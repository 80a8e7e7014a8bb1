"""The handles of a running case, and every action and check on them.

A reproducer is a copy of the parts that its case uses, so this needs only NumPy and the standard library.
"""

import contextlib
import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from ...spec.dtypes import Array
from ..case.case import Expected, each
from ..case.layouts import Geometry, guarded, sentinel, window
from ..case.text import tensor_text
from ..drive.driver import Driver
from ..drive.memory import dirty_allocations, far_apart
from .calling import Call, Returned, arguments, check_error, declined, describe_error, results_of, unpacked
from .comparing import difference, worst_share, wrong_elements
from .histories import Histories, as_text, linearizable, observed
from .patterns import place_text
from .verdict import Violation

_SMALL_BYTES, _SMALL_COPIES, _LARGE_COPIES = 1024, 8, 2
"""NumPy and glibc each hand out up to seven small blocks of a size again, just as they were freed."""
_WRONG = {"shape": "gave {} the wrong shape", "dtype": "gave {} the wrong dtype", "values": "gave wrong values in {}"}
_CHANGED = {
    "inputs-unchanged": "changed its input {}",
    "unchanged-after-error": "changed {} in a call that it rejected",
    "earlier-results": "changed {}, which an earlier call gave or took",
    "state": "left a wrong value in {}",
    "round-trip": "does not give back what it was given",
}


class Bench:
    """Each check raises Violation if it fails."""

    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self.handles: dict[str, Any] = {}
        self.held: dict[str, Array] = {}
        """What each tensor and host array must hold now."""
        self.hosts: set[str] = set()
        self.results: dict[str, Array] = {}
        """As the last call gave them."""
        self.shares: dict[str, float] = {}
        """For results that lie wholly within their bounds, how much of those they take."""
        self.dirty = False
        self.left_off: dict[str, Returned] = {}
        self.compared: tuple[Array, Expected] | None = None
        """The last comparison, if it failed."""
        self.views: dict[str, tuple[Any, Array, tuple[int, ...], Geometry]] = {}
        self.far_views: list[str] = []
        self.declined_views: dict[str, str] = {}
        self.storages: dict[Hashable, str] = {}
        self.watched: Hashable = None
        """The storage of a call's target, before the call."""
        self.histories: Histories = []
        self.moves: dict[str, tuple[int, int]] = {}

    def give_host(self, name: str, array: Array) -> None:
        self.handles[name], self.held[name] = array.copy(), array
        self.hosts.add(name)

    def give(self, name: str, array: Array, resizable: bool = False) -> None:
        self.handles[name], self.held[name] = self._upload(array, not resizable), array
        self.note_storage(name)

    def give_view(self, name: str, array: Array, geometry: Geometry, resizable: bool = False) -> None:
        """A strided view inside a guard zone; a plain tensor if the backend has no such view."""
        if not self.driver.has_view:
            return self.give(name, array, resizable)
        memory = guarded(array, geometry)
        base = self._upload(memory, not resizable)
        try:
            self.handles[name] = self.driver.view(base, array.shape, geometry.strides, geometry.offset)
        except NotImplementedError as error:
            self.declined_views[name] = f"`view` declines it: {error}".removesuffix(": ")
            return self.give(name, array, resizable)
        self.held[name], self.views[name] = array, (base, memory, array.shape, geometry)
        self.note_storage(name)

    def give_far_view(self, name: str, array: Array, geometry: Geometry, resizable: bool = False) -> None:
        """A view across a vast buffer; a plain tensor if that would cost memory, or the backend refuses it."""
        try:
            if not (self.driver.has_view and self.driver.keeps(array.dtype)):
                self.declined_views[name] = "the backend would copy its buffer of 2^32 elements"
                return self.give(name, array, resizable)
            memory = far_apart(array, geometry)
            self.handles[name] = self.driver.view(self.driver.hand_over(memory), array.shape, geometry.strides, 0)
        except Violation:
            raise
        except Exception as error:
            self.declined_views[name] = f"no view across 2^32 elements can be made: {type(error).__name__}"
            return self.give(name, array, resizable)
        self.held[name] = array
        self.far_views.append(name)
        self.note_storage(name)

    def dirty_memory(self, sizes: Sequence[int], dtype: np.dtype) -> None:
        """Fill and free memory of these sizes, so that an element that is never written shows."""
        self.dirty, dirt = True, []
        for size in filter(None, sizes):
            filled, copies = (
                sentinel(size, dtype),
                _SMALL_COPIES if size * dtype.itemsize <= _SMALL_BYTES else _LARGE_COPIES,
            )
            dirt += [self._upload(filled, fence=False) for _ in range(copies)]

    def call(self, call: Call) -> None:
        """Make a valid call, and read its results."""
        args, kwargs = arguments(self.driver, call, self.handles)
        self.results, reading = {}, False
        try:
            with dirty_allocations() if self.dirty else contextlib.nullcontext():
                driver, graph = self.driver, call.graph
                returned = driver.run_graph(graph, args) if graph else driver.call(call.method, args, kwargs)
                reading = True
            if call.out and returned is not self.handles[call.out]:
                self.results[call.out] = self.driver.read(self.handles[call.out])
                raise Violation("in-place", "did not return the handle passed as out")
            for output, name, handle in unpacked(call, returned):
                self._keep(output, name, handle)
        except Violation:
            raise
        except (Exception, SystemExit) as error:
            rejected = self._error_class(call, error)
            found = Violation("accepts-valid", "rejected a valid call" if rejected else "raised on a valid call")
            if reading and not rejected:
                found.message, found.noticed_by = "returned something that `to_numpy` cannot read", "returns"
            found.got, found.symptoms = describe_error(error), {f"raises {type(error).__name__}": {}}
            raise found from error

    def call_invalid(self, call: Call, clause: str, raises: str, unspecified: str | None = None) -> None:
        """Make a call that must be rejected. It may leave one value `unspecified`."""
        args, kwargs = arguments(self.driver, call, self.handles)
        found = Violation(
            clause, "accepted a call that it must reject", noticed_by="rejects", symptoms={"accepted": {}}
        )
        try:
            results = results_of(self.driver, call, self.driver.call(call.method, args, kwargs))
        except (Exception, SystemExit) as error:
            if (kind := self._error_class(call, error, unspecified)) and raises in ("any", kind):
                self.held.pop(unspecified or "", None)
                return
            found.message, found.symptoms = "raised the wrong class of error", {f"raises {type(error).__name__}": {}}
            found.want, found.got = "IndexError" if raises == "OutOfRange" else "ValueError", describe_error(error)
            raise found from error
        found.got = ", ".join(tensor_text(part, False) for part in results[:6] if part is not None) or "no error"
        raise found

    def collect(self, names: Sequence[str]) -> None:
        """Read the outputs of a graph that has run call by call."""
        self.results = {name: self.driver.read(self.handles[name]) for name in names if name in self.handles}

    def check_result(self, name: str, expected: Expected, fresh: bool = False) -> None:
        """A `fresh` result must share its storage with nothing."""
        if name in self.results:
            self._compare(name, self.results[name], expected, "")
            if (other := self.note_storage(name)) and fresh:
                raise Violation("aliasing", f"gave {name} the same storage as {other}")

    def check_written(self, name: str, expected: Expected) -> None:
        """An input that the last call was to write."""
        self.results[name] = self.driver.read(self.handles[name])
        self._compare(name, self.results[name], expected, "")

    def check_holds(self, name: str, check: str, expected: Expected | None = None) -> None:
        """A value must hold what is `expected`, or else what it last did."""
        if name not in self.held:
            return
        try:
            got = np.asarray(self.handles[name]) if name in self.hosts else self.driver.read(self.handles[name])
        except Exception as error:
            raise self.failed_conversion(error, check, f"left {name} unreadable") from error
        self._compare(name, got, expected or Expected(self.held[name]), check)

    def check_guard_zone(self, name: str, written: bool = False) -> None:
        """Nothing around a view may change; nor may the view's own memory, unless the call writes it."""
        if name not in self.views:
            return
        base, want, shape, geometry = self.views[name]
        got = self.driver.read(base)
        if written and got.shape == want.shape:
            window(want, shape, geometry)[...] = window(np.ascontiguousarray(got), shape, geometry)
        if differs := difference(got, Expected(want)):
            wanted, found = differs[1:]
            if differs[0] == "values":
                hits = np.flatnonzero(wrong_elements(got, Expected(want)))
                wanted, found = f"{want[hits[0]]!s}", f"{got[hits[0]]!s}, {place_text(int(hits[0]), shape, geometry)}"
                found += f"; {len(hits):,} elements are changed" if len(hits) > 1 else ""
            raise Violation("guard-zone", f"wrote outside the view {name}", wanted, found)

    def note_storage(self, name: str) -> str | None:
        """Remember a tensor's allocation, and return another live tensor that shares it."""
        if (storage := self._storage(name)) is None:
            return None
        other = self.storages.get(storage, name)
        if other != name and self._storage(other) == storage:
            return other
        self.storages[storage] = name
        return None

    def watch_storage(self, name: str) -> None:
        self.watched = self._storage(name)

    def check_stays(self, name: str) -> None:
        if self.watched is not None and self._storage(name) != self.watched:
            raise Violation("no-copy", f"moved {name} to other storage")

    def check_amortised(self, name: str) -> None:
        """Any growth by a factor of 1.1 or more passes."""
        if self.watched is None:
            return
        size = self.held[name].size
        first, moves = self.moves.get(name, (size, 0))
        self.moves[name] = first, (moves := moves + (self._storage(name) != self.watched))
        if moves > (allowed := 8 + 8 * math.log2(size / first)):
            want = f"at most {int(allowed)} moves from {first} elements to {size}"
            raise Violation("amortised", f"moves {name} too often as it grows", want, f"{moves} moves")

    def check_linearizable(
        self,
        threads: list[list[Call]],
        initial: str,
        final: Call | str | None,
        model: Mapping[tuple[str, int, int], tuple[str, str]],
        preempt: bool = False,
        order: list[int] | None = None,
    ) -> None:
        """Run the threads on one object. `final` reads its state afterwards: a call, or the name of a tensor."""
        self.histories = observed(self.driver, threads, self.handles, preempt, order)
        if isinstance(final, Call):
            final = observed(self.driver, [[final]], self.handles)[0][0][2]
        elif final:
            final = as_text(self.driver.read(self.handles[final]))
        if not linearizable(self.histories, initial, final, model):
            calls = (", ".join(text or "done" for *_, text in history[:4]) for history in self.histories)
            seen = [f"thread {number}: {texts}" for number, texts in enumerate(calls)]
            got = "; ".join(seen if final is None else [*seen, f"finally {final}"])[:500]
            message = "gave results that no order of the concurrent calls explains"
            raise Violation("linearizable", message, got=got, noticed_by="linearizable")

    def failed_conversion(self, error: BaseException, check: str, message: str) -> Violation:
        rejection = self.driver.error_class(error) not in (None, "Fatal")
        return Violation(check if rejection else "crash", message, got=describe_error(error))

    def _error_class(self, call: Call, error: BaseException, unspecified: str | None = None) -> str | None:
        """A call that is declined must leave its operands alone too."""
        if self.driver.error_class(error) == "Unsupported":
            for name in {name for names in call.inputs for name in each(names)} - {unspecified}:
                self.check_holds(name, "unchanged-after-error")
        return check_error(self.driver, call, self.handles, error)

    def _keep(self, output: Returned, name: str, handle: Any) -> None:
        """A result whose dtype the backend lacks may come in another, and then counts as left off."""
        if handle is not None and output.form != "state":
            got = np.asarray(handle) if output.form == "host" else self.driver.read(handle)
            if output.undeclared and output.undeclared != got.dtype.name and got.dtype.kind not in "OUS":
                if not output.optional:
                    raise declined(f"{name} is {output.undeclared}, which the backend's `dtypes` leaves out")
                handle = None
            else:
                self.results[name] = got
                self.hosts.update([name] if output.form == "host" else ())
        if handle is None:
            self.left_off[name] = output
        else:
            self.handles[name] = handle

    def _compare(self, name: str, got: Array, expected: Expected, check: str) -> None:
        in_order = (
            got if expected.any_order is None or got.ndim != expected.array.ndim else np.sort(got, expected.any_order)
        )
        if expected.oracle is not None and (share := worst_share(in_order, expected)) <= 1:
            self.shares[name] = share
        elif differs := difference(in_order, expected):
            self.compared = in_order, expected
            message = _CHANGED[check] if check else _WRONG[differs[0]]
            raise Violation(check or differs[0], message.format(name), *differs[1:])
        self.held[name] = expected.array if expected.definite else got.copy()

    def _storage(self, name: str) -> Hashable:
        """What names a tensor's allocation; None if there is no telling."""
        if self.driver.has_storage and name not in self.hosts and name in self.held and self.held[name].size:
            return (self.driver.storage(self.handles[name]),)
        return None

    def _upload(self, array: Array, fence: bool) -> Any:
        try:
            return self.driver.upload(array, fence)
        except Exception as error:
            raise self.failed_conversion(error, "round-trip", "from_numpy raised") from error
