"""A user's function as a backend, and their reference as a function of NumPy arrays."""

import ctypes
import dataclasses
import math
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from ..names import load
from ..rules import Host
from .function_pickling import unpickled

_LONG, _SLOW_SECONDS = 1024, 2
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


class Mode(NamedTuple):
    """How a callable is run."""

    widened: bool = False
    """Whether all its floats are kept in the precision of its inputs."""
    error: float = 0.0
    """By how much of themselves intermediate results are moved, where the library allows that."""
    turn: int = 0
    """Seeds those moves."""


AS_WRITTEN = Mode()


@dataclasses.dataclass
class Pair:
    """A function and its reference, on NumPy's or CuPy's own arrays. It is sent to a worker whole.

    A call's operands are the function's inputs, then any that a subclass adds.
    """

    function: Callable[..., Any]
    reference: Callable[..., Any]
    backend: str
    inputs: int
    written: Sequence[int] = ()
    """The places of the inputs that are written."""
    grad: Sequence[int] = ()
    kept: Sequence[int] | None = None
    """Of the tensors that the reference returns, those that are outputs; None for all."""
    returned: int = 0
    """How many tensors the reference returns."""
    echoes: Mapping[int, int] = dataclasses.field(default_factory=dict)
    """The others are written inputs: the place of each among the results, and among the inputs."""
    scales: Sequence[float] = ()
    """The size of each output on normal data."""
    narrows: bool = False
    """Whether the reference is only as accurate as float32, even when it is given float64."""
    redraws: bool = True
    """Whether the parameters of modules get new values."""
    reference_writes: bool = True
    """False if it returns the new values of the written inputs instead."""
    required: Sequence[Mapping[str, int]] = ()
    """The sizes of the calls that are made however slow they may be."""

    @cached_property
    def base(self) -> Any:
        """The built-in backend whose tensors these are."""
        return load(self.backend)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "base"}

    def extra_shapes(self) -> dict[str, tuple[int, ...]]:
        """Of the operands that follow the inputs, by name."""
        return {}

    def is_positive(self, extra: str) -> bool:
        """Whether one of those may need to be, as a variance does."""
        return False

    def differentiated_extras(self) -> list[str]:
        return []

    def __call__(self, /, *arrays: Host, **attrs: Any) -> Any:
        """The reference, in the precision of its arguments."""
        return self._as_a_spec_s_reference(arrays, attrs, Mode(widened=True))

    def as_written(self, /, *arrays: Host, **attrs: Any) -> Any:
        return self._as_a_spec_s_reference(arrays, attrs, AS_WRITTEN)

    def with_noise(self, error: float, turn: int) -> Callable[..., Any]:
        return lambda *arrays, **attrs: self._as_a_spec_s_reference(arrays, attrs, Mode(True, error, turn))

    def run_function(self, handles: Sequence[Any], attrs: dict[str, Any]) -> Any:
        """TypeError if it returns something else than the reference does."""
        tensors = list(map(self._tensor_of, handles))
        results = self._evaluate(self.function, tensors, attrs, AS_WRITTEN)
        for place, written in self.echoes.items() if len(results) == self.returned else ():
            if self.to_numpy(results[place]).tobytes() != self.to_numpy(tensors[written]).tobytes():
                raise TypeError("it returns other values than it has written")
        if self.kept is not None and not self.kept:
            return None
        if len(results) != self.returned:
            raise TypeError(f"it gives {len(results)} tensors, and the reference {self.returned}")
        results = [self._handle_of(each) for place, each in enumerate(results) if place in (self.kept or [place])]
        return results[0] if len(results) == 1 else tuple(results)

    def run_reference(self, arrays: Sequence[Host], attrs: dict[str, Any], mode: Mode) -> tuple[list[Any], list[Any]]:
        """Its results, and its operands afterwards, as the backend's own tensors."""
        tensors = [self._tensor_of(self.base.from_numpy(np.array(array, order="C"))) for array in arrays]
        return self._evaluate(self.reference, tensors, attrs, mode), tensors

    def to_numpy(self, tensor: Any) -> Host:
        array: Host = self.base.to_numpy(self._handle_of(tensor))
        return array

    def peak(self, arrays: Sequence[Host], attrs: dict[str, Any]) -> int:
        """A measure of the largest thing that the reference makes."""
        measure = _peak_on_a_gpu if self.backend == "cupy" else _peak_on_the_host
        return measure(lambda: self.run_reference(arrays, attrs, AS_WRITTEN))

    def _as_a_spec_s_reference(self, arrays: Sequence[Host], attrs: dict[str, Any], mode: Mode) -> Any:
        results, tensors = self.run_reference(arrays, attrs, mode)
        new = [tensors[place] for place in self.written] if self.reference_writes else results
        for place, tensor in zip(self.written, new, strict=False):
            arrays[place][...] = self.to_numpy(tensor)
        kept = [self.to_numpy(each) for place, each in enumerate(results) if self.kept is None or place in self.kept]
        return kept[0] if len(kept) == 1 else tuple(kept)

    def _evaluate(
        self, function: Callable[..., Any], tensors: list[Any], attrs: dict[str, Any], mode: Mode
    ) -> list[Any]:
        return list(flattened(function(*tensors)))

    def _tensor_of(self, handle: Any) -> Any:
        return handle.data

    def _handle_of(self, result: Any) -> Any:
        from ..arrays import Tensor

        if not isinstance(result, self.base.xp.ndarray | np.generic):
            raise TypeError(f"it gives a {type(result).__name__}, which is no array of {self.backend}")
        return Tensor(self.base.xp.asarray(result))


def _peak_on_the_host(run: Callable[[], object]) -> int:
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    tracemalloc.reset_peak()
    before = tracemalloc.get_traced_memory()[0]
    try:
        run()
        return tracemalloc.get_traced_memory()[1] - before
    finally:
        if not was_tracing:
            tracemalloc.stop()


def _peak_on_a_gpu(run: Callable[[], object]) -> int:
    """A new pool of CuPy's grows only as far as it must."""
    import cupy

    pool = cupy.cuda.MemoryPool()
    with cupy.cuda.using_allocator(pool.malloc):
        run()
    return int(pool.total_bytes())


def flattened(returned: Any) -> Iterator[Any]:
    """The tensors in nested tuples, lists and dicts, the last in the order of their keys."""
    if isinstance(returned, tuple | list | dict):
        for item in [returned[key] for key in sorted(returned, key=str)] if isinstance(returned, dict) else returned:
            yield from flattened(item)
    elif returned is not None:
        yield returned


class FunctionBackend:
    """Its one operator is the pair's function. `device` is the path of a file with its name and the pair."""

    validates = False
    threadsafe = False

    def __init__(self, device: str | tuple[str, Pair]) -> None:
        if isinstance(device, str):
            _keep_freed_memory()
        op, self._pair = cast(tuple[str, Pair], unpickled(device)) if isinstance(device, str) else device
        for member in ("from_numpy", "to_numpy", "view", "storage", "versions", "dtypes", "flushes_subnormals"):
            setattr(self, member, getattr(self._pair.base, member, None))
        self._timed: list[tuple[dict[str, int], float]] = []
        setattr(self, op, self._call)

    def _call(self, /, *handles: Any, **attrs: Any) -> Any:
        """It declines a long call that would be slow, as in an interpreter, so that this is not taken for a hang."""
        sizes, started = {name: size for name, size in attrs.items() if type(size) is int}, time.perf_counter()
        optional = not any(call.items() <= sizes.items() for call in self._pair.required)
        if optional and max(sizes.values(), default=0) >= _LONG and self._seconds_for(sizes) > _SLOW_SECONDS:
            raise NotImplementedError(f"it might take over {_SLOW_SECONDS} s, to judge by smaller calls")
        try:
            returned = self._pair.run_function(handles, attrs)
        except NotImplementedError as error:
            raise RuntimeError(f"NotImplementedError: {error}") from error
        self._timed.append((sizes, time.perf_counter() - started))
        return returned

    def _seconds_for(self, sizes: dict[str, int]) -> float:
        """At most, if the time grows in step with each size."""
        growths = ((math.prod(max(sizes[n] / (was[n] or 1), 1) for n in was), took) for was, took in self._timed)
        return min((growth * took for growth, took in growths), default=0.0) if len(self._timed) > 8 else 0.0


def _keep_freed_memory() -> None:
    """An eager reference makes temporaries of hundreds of megabytes, which glibc would map and fault in each time."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "gnu_get_libc_version"):
        libc.mallopt(_M_MMAP_THRESHOLD, 1 << 30)
        libc.mallopt(_M_TRIM_THRESHOLD, (1 << 31) - 1)
