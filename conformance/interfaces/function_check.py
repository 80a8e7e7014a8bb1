"""Checks one function against its reference. docs/functions.md shows it in use."""

import contextlib
import inspect
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from ...backends import BackendUnavailableError
from ...backends.adapters.function_pickling import pickled
from ...backends.adapters.functions import FunctionBackend, Pair
from ...reports.record import Result, Run
from ...reports.text import format_failure
from ...reports.verdict import new_failures
from ...spec.catalogue import Definition
from ...spec.errors import SpecError, suggest
from ..case.layouts import FAR, LAYOUTS
from ..drive.float_mode import standard_mode
from ..drive.naming import Named
from ..running.only import Only
from ..running.options import Options, UsageError
from ..running.process import start_spare, stop_spares
from ..running.runner import Runner
from .api import complete
from .function_shapes import Names, Shapes, dtype_name
from .function_spec import FunctionSpec

_USUAL_DTYPES = {
    "torch": ["float32", "float16", "bfloat16"],
    "numpy": ["float32", "float64"],
    "cupy": ["float32", "float64"],
}
_FAILURES_SHOWN = 3


def check_function(
    function: Callable[..., Any],
    *,
    reference: Callable[..., Any],
    inputs: Mapping[str, str | Mapping[str, Any]],
    sizes: Mapping[str, Any] | None = None,
    dtypes: Sequence[Any] | None = None,
    always: Sequence[Mapping[str, int]] = (),
    grad: Sequence[str] = (),
    mutates: Sequence[str] = (),
    backend: str = "torch",
    layouts: Sequence[str] | None = None,
    finite: bool = False,
    redraw: bool = True,
    signatures: int = 120,
    seed: int = 0,
    timeout: float = 10.0,
    jobs: int = 1,
    out: str | Path | None = None,
) -> Run:
    """Check `function` against `reference` on generated inputs, with a tolerance that is derived from the reference.

    AssertionError for a fault of the function, and another exception if it cannot be checked. It returns the record.
    """
    __tracebackhide__ = True
    if not (callable(function) and callable(reference)):
        raise TypeError("the function and its reference must be callable")
    if (library := backend.partition("@")[0]) not in _USUAL_DTYPES:
        raise ValueError(f"`backend` cannot be {backend!r}. {suggest(library, _USUAL_DTYPES)}")
    names, label = Names(), str(getattr(function, "__name__", type(function).__name__))
    shapes = Shapes(inputs, sizes or {}, names)
    op = "".join(word.capitalize() for word in re.findall(r"[A-Za-z][A-Za-z0-9]*", label)) + "Function"
    caller = inspect.stack(0)[1].frame.f_globals.get("__name__")
    with standard_mode(), contextlib.ExitStack() as stack:
        if jobs:
            start_spare()
            stack.callback(stop_spares)
        pair = pair_of(function, reference, backend, shapes, mutates, grad, redraw)
        spec = FunctionSpec(op, pair, shapes, names, _dtypes(dtypes or _USUAL_DTYPES[library], pair))
        definition = spec.definition([always] if isinstance(always, Mapping) else always, optional_dtypes=not dtypes)
        kept = list(layouts or (name for name in LAYOUTS if name not in FAR))
        only = Only(layouts=[layouts] if isinstance(layouts, str) else kept, finite=finite)
        settings = {"signatures": signatures, "seed": seed, "data_seed": seed, "timeout": timeout, "only": [only]}
        folder = Path(out or tempfile.mkdtemp(prefix="opconform-")).absolute()
        try:
            with _by_value(caller, function, reference):
                record = _run(label, definition, pair, folder, jobs, settings)
        except BaseException:
            _discard(folder, out)
            raise
    (result,) = record.results
    if failures := new_failures(result):
        texts = [format_failure(label, failure, folder) for failure in failures[:_FAILURES_SHOWN]]
        more = len(failures) - _FAILURES_SHOWN
        raise AssertionError("\n".join(texts + ([f"and {more} more, in {folder / 'report.html'}"] if more > 0 else [])))
    _discard(folder, out)
    _demand_evidence(result)
    return record


def pair_of(
    function: Any,
    reference: Any,
    backend: str,
    shapes: Shapes,
    mutates: Sequence[str],
    grad: Sequence[str],
    redraw: bool = True,
) -> Pair:
    written, differentiated = shapes.places(mutates, "mutates"), shapes.places(grad, "grad")
    for role, given in (("function", function), ("reference", reference)):
        try:
            signature = inspect.signature(getattr(given, "forward", given), follow_wrapped=False)
        except (TypeError, ValueError):
            continue
        try:
            signature.bind(*shapes.inputs)
        except TypeError as error:
            raise TypeError(f"the {role} does not take the {len(shapes.inputs)} of `inputs`: {error}") from None
    kind = Pair
    if backend.startswith("torch"):
        from ...backends.adapters.torch_functions import TorchPair

        kind = TorchPair
    if differentiated and (kind is Pair or written):
        raise ValueError("`grad` needs torch's tensors, and a function that writes to no input")
    return kind(function, reference, backend, len(shapes.inputs), written, differentiated, redraws=redraw)


def _dtypes(given: Sequence[Any], pair: Pair) -> list[str]:
    names = list(map(dtype_name, given if isinstance(given, list | tuple | set) else [given]))
    known = list(pair.base.dtypes)
    for name in (name for name in names if name not in known):
        raise ValueError(f"{pair.backend} has no dtype {name!r}. {suggest(name, known)}")
    return names


def _run(label: str, definition: Definition, pair: Pair, folder: Path, jobs: int, settings: dict[str, Any]) -> Run:
    """In a worker, if the pair can be sent to one and works there; or else in this process."""
    op = definition.fields["op"]

    def run_on(backend: Named, jobs: int) -> Run:
        options = Options(backends=[backend], ops=[op], specs=[definition], out=folder, jobs=jobs, **settings)
        with Runner(options) as runner:
            return complete(runner)

    apart = None
    if jobs and (content := _pickled(op, pair)):
        folder.mkdir(parents=True, exist_ok=True)
        (path := folder / "function.pickle").write_bytes(content)
        address = f"{FunctionBackend.__module__}:FunctionBackend@{path}"
        with contextlib.suppress(BackendUnavailableError, SpecError, UsageError):
            apart = run_on(Named(label, label, address, folder), 1)
    if apart and not _never_ran(apart.results[0]):
        return apart
    try:
        return run_on(Named(label, label, label, folder, lambda: FunctionBackend((op, pair))), 0)
    except SpecError as error:
        raise ValueError(f"the function cannot be checked: {error.cause}") from error.__cause__


def _never_ran(result: Result) -> bool:
    """As when it calls an operator that only this process has registered."""
    unknown = ("AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "NotImplementedError")
    crashes = any(failure.kind == "crash" for failure in result.failures)
    lacks = any(any(name in failure.got for name in unknown) for failure in result.failures)
    return lacks and not crashes and "values" not in result.coverage.checks


def _pickled(op: str, pair: Pair) -> bytes | None:
    try:
        return pickled((op, pair))
    except Exception:  # Anything may be raised by an object that cannot be pickled.
        return None


@contextlib.contextmanager
def _by_value(caller: str | None, *functions: Any) -> Iterator[None]:
    """A worker must not import the calling module, which would check again, and cannot import some others."""
    names = {caller, *(name for each in functions if not _can_be_imported(name := getattr(each, "__module__", None)))}
    registered = cloudpickle.list_registry_pickle_by_value()
    modules: list[ModuleType] = [sys.modules[name] for name in names if name in sys.modules and name not in registered]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def _can_be_imported(name: str | None) -> bool:
    return name is None or name in sys.builtin_module_names or PathFinder.find_spec(name.partition(".")[0]) is not None


def _discard(folder: Path, out: str | Path | None) -> None:
    if not out:
        shutil.rmtree(folder, ignore_errors=True)


def _demand_evidence(result: Result) -> None:
    left_out = [f"{what}: {why}" for what, why in result.not_run.items() if "`always-" in what]
    if result.status != "pass" or left_out:
        raise RuntimeError(f"the function was not checked: {'; '.join(left_out) or result.reason}")
