"""One backend under test: how to reach it, and what is known of it before any operator runs."""

import dataclasses
import difflib
from typing import Any

import numpy as np

from ...backends import BackendUnavailableError, load
from ...reports.frozen import FrozenCase
from ...reports.record import BackendInfo
from ...spec.catalogue import Catalogue, key_of
from ...spec.dtypes import DTYPES, USUAL_DTYPES
from ...spec.model import GRAPH, Spec
from ...spec.opsets import USUAL_OPSET
from ..case.case import Limits
from ..case.codec import freeze_tensor
from ..case.narrowing import Narrowing
from ..drive.capabilities import Capabilities
from ..drive.naming import named
from ..generate import data
from ..judge.verdict import Violation
from ..oracle.graphs import can_be_a_node
from .job import Job
from .options import Options
from .process import WorkerLostError
from .worker import LocalWorker, ProcessWorker, Worker

_GRAPHS_FOR_A_SIGNATURE = 10


class Target:
    capabilities: Capabilities

    def __init__(self, backend: Any, options: Options) -> None:
        self.named = named(backend, options.root)
        self.name, self._factory, self._address = self.named.name, self.named.factory, self.named.address
        self._options = options
        self.lossy: dict[str, tuple[FrozenCase, Violation]] = {}
        """The dtypes that do not survive the two conversions."""
        self.hanging: set[str] = set()
        """Operators that hung as helpers; waiting for one twice would teach nothing."""

    @property
    def in_process(self) -> bool:
        return self._factory is not None or self._options.jobs == 0

    @property
    def loadable(self) -> bool:
        """Whether another process can load it by name."""
        return self._factory is None

    @property
    def opset(self) -> int | None:
        return self._options.opset or self.capabilities.limits.opset

    @property
    def info(self) -> BackendInfo:
        found = self.capabilities
        return BackendInfo(name=self.name, device=found.device, versions=found.versions, opset=self.opset)

    def instance(self) -> Any:
        return self._factory() if self._factory else load(self._address)

    def new_worker(self) -> Worker:
        if self.in_process:
            return LocalWorker(self.instance, self._options.specs, self._options.timeout)
        return ProcessWorker(self._address, self._options.specs, self._options.timeout)

    def open(self, worker: Worker, spec: Spec) -> None:
        """Load the backend and probe each dtype's round trip. `spec` is any that the run has."""
        try:
            self.capabilities = worker.request("describe")
        except WorkerLostError as lost:
            raise BackendUnavailableError(f"loading it ended the process: {lost.reason}") from None
        limits = self.capabilities.limits
        for dtype in (name for name in DTYPES if name in limits.dtypes):
            if any(violation.check == "hang" for _, violation in self.lossy.values()):
                self.lossy[dtype] = next(reversed(self.lossy.values()))
                continue
            for frozen in _probes(dtype, dtype in limits.flushed):
                verdict = worker.attempt(Job(spec.op, limits), frozen)
                if verdict and verdict.violation:
                    self.lossy[dtype] = frozen, verdict.violation
                    break

    def method(self, op: str) -> str | None:
        """Any backend can run graphs, call by call if not whole."""
        return self.capabilities.method(op) or ("compile" if op == GRAPH else None)

    def budget(self, spec: Spec) -> int | None:
        """The run's signatures for each operator, or else the backend's own. Graphs get more of its own."""
        own = self.capabilities.signatures
        return self._options.signatures or (own and own * (_GRAPHS_FOR_A_SIGNATURE if spec.is_graph else 1))

    def is_stub(self, op: str) -> bool:
        return key_of(op) in self.capabilities.stubs

    def misspelling(self, spec: Spec) -> str | None:
        """A public method that matches no operator and is nearly this one's."""
        strays = {key_of(name): name for name in self.capabilities.strays}
        return next((strays[key] for key in difflib.get_close_matches(key_of(spec.op), strays, 1, 0.85)), None)

    def limits(self, spec: Spec, helpers: list[Spec]) -> Limits:
        limits = self.capabilities.limits
        usable = [each for each in helpers if self.method(each.op) and each.exists_at(self.opset)]
        absent = frozenset(each.op for each in helpers if each not in usable or each.op in self.hanging)
        lossy = frozenset(self.lossy)
        limits = dataclasses.replace(limits, dtypes=limits.dtypes - lossy, lossy=lossy, absent=absent, opset=self.opset)
        limits = dataclasses.replace(
            limits, data_seed=self._options.data_seed, only=self._options.narrowing(spec, self.named)
        )
        limits = dataclasses.replace(limits, helpers_only=self._options.helpers_narrowing(helpers, self.named))
        for relaxation in self._options.relaxations(self.named, spec):
            flushed = limits.flushed | frozenset(relaxation.flushes_subnormals)
            factor, ulps = limits.factor * relaxation.factor, limits.ulps + relaxation.ulps
            limits = dataclasses.replace(limits, flushed=flushed, factor=factor, ulps=ulps)
        return limits

    def graph_limits(self, spec: Spec, catalogue: Catalogue) -> Limits:
        """With those of each operator that the backend has and that can be a node."""
        implemented = (catalogue[op] for op in catalogue if self.method(op) and not self.is_stub(op))
        nodes = [each for each in implemented if can_be_a_node(each, self.opset or USUAL_OPSET)]
        narrowed = dict(self._options.helpers_narrowing(nodes, self.named))

        def limits_of(each: Spec, only: Narrowing) -> Limits:
            limits = self.limits(each, [])
            return dataclasses.replace(limits, dtypes=limits.dtypes & USUAL_DTYPES, only=only)

        own = tuple((each.op, limits_of(each, narrowed.get(each.op, Narrowing()))) for each in nodes)
        only = dataclasses.replace(self._options.narrowing(spec, self.named), conditions=())
        return dataclasses.replace(limits_of(spec, only), nodes=own)


def _probes(dtype: str, flushed: bool) -> list[FrozenCase]:
    """A matrix, then the special values a few at a time, then scalars; the fifth special float is -0.0.

    A small dtype's last probe has all its numbers, and an odd size, which leaves a packed byte part empty.
    """
    specials = data.specials(dtype, flushed)
    arrays = [data.take("ramp", dtype, 6, 0, flushed).reshape(2, 3), specials[:8], specials[8:]]
    arrays += [np.asarray(value) for value in specials[1:5:3]]
    arrays += [data.take("wide", dtype, 257, 0, flushed)] if DTYPES[dtype].is_small else []
    return [FrozenCase([], {"array": freeze_tensor(array)}) for array in arrays if array.size]
