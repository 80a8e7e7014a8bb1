"""The same units on a dask.distributed cluster. Each Dask worker runs them in worker processes of ours."""

import contextlib
import dataclasses
import math
import os
import tempfile
import threading
import uuid
from importlib.metadata import version
from pathlib import Path
from typing import Any

import distributed
import msgspec

from ...backends import BackendUnavailableError
from ...backends.names import locate
from ...spec.model import Spec
from ...spec.templates import SUFFIXES
from ..case.case import EVERYTHING, MAX_ELEMENTS
from ..case.codec import freeze
from ..drive.naming import Named
from ..triage.baseline import Entry
from ..triage.trials import FailingCase
from .job import Job
from .options import Options, UsageError
from .runner import Runner
from .target import Target
from .unit import Outcome

_CONNECT_SECONDS = 10


@dataclasses.dataclass(frozen=True)
class _Parcel:
    """All that a Dask worker needs to run the units of one backend."""

    key: str
    version: str
    backend: Named
    options: Options
    files: dict[Path, bytes]
    """The user's specs, references and backend file, by their absolute paths on the client."""
    backend_file: Path | None


class ClusterRunner(Runner):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if options.jobs == 0:
            raise UsageError("--scheduler cannot run in this process; leave out --jobs 0")
        try:
            self._client = distributed.Client(options.scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"the scheduler at {options.scheduler} does not answer: {error}") from None
        self._jobs = max(sum(self._client.nthreads().values()), 1)
        self._homes: dict[Target, tuple[_Parcel, list[str]]] = {}
        self._keys: list[str] = []
        self._started_on: dict[tuple[Target, Spec], str] = {}

    def __exit__(self, *exception: object) -> None:
        super().__exit__(*exception)
        with contextlib.suppress(Exception), self._client:
            self._client.run(_close, self._keys)

    def _open(self, target: Target) -> None:
        """Ask every worker. The backend goes to those that have the same device as the first that can load it."""
        if not target.loadable:
            raise BackendUnavailableError("a cluster needs it by name, or as a class at the top of a file")
        parcel = self._parcel(target)
        self._keys.append(parcel.key)
        asked = {address: self._submit([address], _describe, parcel) for address in sorted(self._client.nthreads())}
        able, reasons = {}, dict[str, None]()
        for address, future in asked.items():
            try:
                able[address] = self._answer(future, [address])
            except UsageError as error:
                reasons[str(error)] = None
        if not able:
            raise BackendUnavailableError(f"no worker can serve it: {'; '.join(reasons) or 'the cluster has none'}")
        target.capabilities, target.lossy = next(iter(able.values()))
        self._homes[target] = parcel, [address for address, (d, _) in able.items() if d == target.capabilities]

    def take_turn(
        self, target: Target, spec: Spec, known: tuple[Entry, ...], seconds: float = math.inf, left: float = math.inf
    ) -> Outcome | None:
        """A later turn goes to the Dask worker that holds the unit. If that has left, the unit starts again."""
        parcel, addresses = self._homes[target]
        if (holder := self._started_on.get((target, spec), "")) in self._client.nthreads():
            addresses = [holder]
        future = self._submit(addresses, _take_turn, parcel, spec.op, known, seconds, left)
        answer: str | tuple[Outcome, list[Any]] = self._answer(future, addresses)
        if isinstance(answer, str):
            self._started_on[target, spec] = answer
            return None
        outcome, frozen = answer
        limits = dataclasses.replace(target.limits(spec, []), dtypes=EVERYTHING.dtypes)
        limits = target.graph_limits(spec, self.oracle.catalogue.at(target.opset)) if spec.is_graph else limits
        generator = Job(spec.op, limits).generator(self.oracle)
        outcome.cases = [f and FailingCase(generator, generator.thaw(f[0]), *f[1:]) for f in frozen]
        return outcome

    def _parcel(self, target: Target) -> _Parcel:
        options, catalogue = self.options, self.oracle.catalogue
        module = locate(target.named.address).module
        backend_file = Path(module).expanduser().resolve() if module.endswith(".py") else None
        folders = [source for source in options.specs if isinstance(source, Path)]
        paths = [p for folder in folders for p in (folder, *folder.rglob("*")) if p.suffix.lower() in SUFFIXES]
        paths += [
            Path(name.rpartition(":")[0]) for op in catalogue.own if isinstance(name := catalogue[op].reference, str)
        ]
        files = {path: path.read_bytes() for path in (*paths, backend_file) if path and path.is_file()}
        relax = [
            msgspec.structs.replace(each, backend="*") for each in options.relax if target.named.matches(each.backend)
        ]
        only = [
            msgspec.structs.replace(each, backend="*") for each in options.only if target.named.matches(each.backend)
        ]
        options = dataclasses.replace(
            options, backends=[target.named], baseline=None, out=None, scheduler=None, relax=relax, only=only
        )
        return _Parcel(uuid.uuid4().hex, version("opconform"), target.named, options, files, backend_file)

    def _submit(self, addresses: list[str], function: Any, *arguments: Any) -> Any:
        return self._client.submit(function, *arguments, workers=addresses, pure=False)

    def _answer(self, future: Any, addresses: list[str]) -> Any:
        """Dask moves the task of a worker that dies to another; this notices when there is no other."""
        while not self._closed:
            with contextlib.suppress(TimeoutError):
                return future.result(timeout=1)
            if self._client.nthreads().keys().isdisjoint(addresses):
                raise UsageError("every worker that can serve the backend has left the cluster")
        raise KeyboardInterrupt


_runners: dict[str, tuple[Runner, contextlib.ExitStack]] = {}
_lock = threading.Lock()


def _runner(parcel: _Parcel) -> Runner:
    """On a Dask worker: the local runner of a parcel, with its files unpacked."""
    with _lock, contextlib.ExitStack() as stack:
        if parcel.key not in _runners:
            if parcel.version != version("opconform"):
                raise UsageError(f"it has opconform {version('opconform')}, not {parcel.version}")
            root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="opconform-")))

            def here(path: Path) -> Path:
                return root.joinpath(*Path(os.path.normpath(path)).parts[1:])

            for path, content in parcel.files.items():
                here(path).parent.mkdir(parents=True, exist_ok=True)
                here(path).write_bytes(content)
            address = parcel.backend.address
            if parcel.backend_file:
                address = f"{here(parcel.backend_file)}:{address.rpartition('.py:')[2]}"
            options = dataclasses.replace(
                parcel.options,
                backends=[dataclasses.replace(parcel.backend, address=address)],
                specs=[here(source) if isinstance(source, Path) else source for source in parcel.options.specs],
            )
            runner = stack.enter_context(Runner(options))
            runner.open()
            _runners[parcel.key] = runner, stack.pop_all()
        return _runners[parcel.key][0]


def _describe(parcel: _Parcel) -> Any:
    (target,) = _runner(parcel).targets
    return target.capabilities, target.lossy


def _take_turn(parcel: _Parcel, op: str, known: tuple[Entry, ...], seconds: float, left: float) -> Any:
    """Failing cases travel frozen, since a compiled spec cannot."""
    runner = _runner(parcel)
    (target,), spec = runner.targets, runner.oracle.catalogue[op]
    outcome = runner.take_turn(target, spec, known, seconds, left)
    if outcome is None:
        return distributed.get_worker().address
    frozen = [
        (freeze(f.case), f.violation, f.repeats) if f and f.case.elements <= MAX_ELEMENTS else None
        for f in outcome.cases
    ]
    return dataclasses.replace(outcome, cases=[]), frozen


def _close(keys: list[str]) -> None:
    for key in keys:
        if key in _runners:
            _runners.pop(key)[1].close()
