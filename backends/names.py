"""From the name that a user types to a backend instance."""

import contextlib
import difflib
import hashlib
import importlib
import importlib.util
import keyword
import os
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

BUILT_IN = ("numpy", "torch", "torch@cuda", "cupy")
"""The backends that a run tries when none is named."""

_CLASSES = {
    "numpy": f"{__package__}.numpy_backend:NumpyBackend",
    "torch": f"{__package__}.pytorch:TorchBackend",
    "cupy": f"{__package__}.cupy_backend:CupyBackend",
    "onnxruntime": f"{__package__}.adapters.onnx_runtime:OnnxRuntimeBackend",
    "onnxruntime.unoptimised": f"{__package__}.adapters.onnx_runtime:UnoptimisedBackend",
    "onnx.reference": f"{__package__}.adapters.onnx_backend:OnnxReferenceBackend",
    "onnx": f"{__package__}.adapters.onnx_backend:OnnxBackend",
    "openvino": f"{__package__}.adapters.openvino_backend:OpenVinoBackend",
    "opencv": f"{__package__}.adapters.opencv_backend:OpenCvBackend",
    "tract": f"{__package__}.adapters.tract_backend:TractBackend",
    "torch.compile": f"{__package__}.adapters.torch_compile:TorchCompileBackend",
    "onnxscript": f"{__package__}.adapters.onnxscript_backend:OnnxScriptBackend",
    "array_api": f"{__package__}.adapters.array_api:ArrayApiBackend",
    "array_api_strict": f"{__package__}.adapters.array_api:StrictBackend",
    "jax": f"{__package__}.adapters.jax_backend:JaxBackend",
    "tensorflow": f"{__package__}.adapters.tensorflow_backend:TensorFlowBackend",
}
_NAME = re.compile(r"(?P<target>.+\.py:[\w.]+|[^@]*)(?:@(?P<device>.*))?", re.DOTALL)


class BackendUnavailableError(Exception):
    """A backend cannot be used here. The message says why."""


class Address(NamedTuple):
    """Where a backend's class lives, and the device to build it for."""

    module: str
    """A dotted module name, or the path of a `.py` file."""
    attribute: str
    device: str | None


def locate(name: str) -> Address:
    """Resolve a name without importing the backend."""
    target, device = _split(name)
    target = _CLASSES.get(target, target)
    if ":" not in target:
        target = _entry_point(target)
    module, _, attribute = target.rpartition(":")
    return Address(module, attribute, device)


def plain_name(name: str) -> str:
    """The shortest spelling of a name, as far as its text tells: `torch` for `torch@cpu`, `b.py:B` for `./b.py:B`."""
    target, device = _split(name)
    target = next((short for short, long in _CLASSES.items() if long == target), target)
    if ".py:" in target:
        target = with_file(target, Path(os.path.normpath(target.rpartition(":")[0])).as_posix())
    if device and target in ("torch", "onnxruntime"):
        device = device.lower().removesuffix("executionprovider").removesuffix(":0")
        device = None if device == "cpu" else device
    return target if device is None else f"{target}@{device}"


def is_built_in(name: str) -> bool:
    """Whether loading it imports nothing that the name itself chooses."""
    target, device = _split(plain_name(name))
    return target in _CLASSES and (device is None or target in ("torch", "onnxruntime"))


def file_of(name: str, start: Path) -> Path | None:
    """The backend's file, if its path or its module's name leads to one from `start`."""
    module = _split(name)[0].rpartition(":")[0]
    stem = module.replace(".", "/")
    paths = [module] if module.endswith(".py") else [f"{stem}/__init__.py", f"{stem}.py"] if module else []
    files = (start / os.path.expanduser(path) for path in paths)
    return next((file.resolve() for file in files if os.path.isfile(file)), None)


def with_file(name: str, file: str) -> str:
    """The same class and device, in this file."""
    target, device = _split(name)
    return f"{file}:{target.rpartition(':')[2]}" + ("" if device is None else f"@{device}")


def known_names() -> dict[str, str]:
    """The built-in and the installed backends, each with its `module:Class`."""
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group="opconform.backends")} | _CLASSES


def _split(name: str) -> tuple[str, str | None]:
    match = _NAME.fullmatch(name)
    assert match is not None
    return match["target"], match["device"]


def load(name: str) -> Any:
    """Return a new instance of the backend called `name`, or raise `BackendUnavailableError`."""
    module, attribute, device = locate(name)
    factory = import_attribute(module, attribute)
    with _as_unavailable():
        return factory() if device is None else factory(device=device)


def import_attribute(module: str, attribute: str) -> Any:
    """A class or function of a `.py` file, or of a module that is installed or in the working folder."""
    with _as_unavailable():
        if module.endswith(".py"):
            found: Any = _import_file(Path(module))
        else:
            if os.getcwd() not in sys.path:
                sys.path.append(os.getcwd())
            found = importlib.import_module(module)
        for part in attribute.split("."):
            if not hasattr(found, part):
                close = difflib.get_close_matches(part, dir(found), 1)
                hint = f" Did you mean {close[0]}?" if close else ""
                raise BackendUnavailableError(f"{module} has no {part}.{hint}")
            found = getattr(found, part)
        return found


@contextlib.contextmanager
def _as_unavailable() -> Iterator[None]:
    """Report whatever the backend's own code raises, with the line that raised it."""
    try:
        yield
    except BackendUnavailableError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [
            frame
            for frame in frames
            if not frame.filename.startswith(("<", os.path.dirname(__file__), importlib.__file__))
        ]
        where = f" ({theirs[-1].filename}:{theirs[-1].lineno})" if theirs else ""
        raise BackendUnavailableError(f"{type(error).__name__}: {error}{where}") from error


def _entry_point(name: str) -> str:
    known = known_names()
    if name in known:
        return known[name]
    if name.endswith(".py"):
        raise BackendUnavailableError(f"name the class too: {name}:ClassName")
    names = list(known)
    close = difflib.get_close_matches(name.lower(), names, 1)
    hint = f"Did you mean {close[0]}?" if close else f"Use {', '.join(names)}, module:Class or file.py:Class."
    raise BackendUnavailableError(f"no backend is called {name!r}. {hint}")


def module_name(path: Path) -> str | None:
    """The file's own name, unless that is taken. The processes that a backend spawns import it by this."""
    name = path.stem
    if not name.isidentifier() or keyword.iskeyword(name) or name in sys.stdlib_module_names:
        return None
    loaded = getattr(sys.modules.get(name), "__file__", None)
    return name if name not in sys.modules or (loaded and Path(loaded).resolve() == path) else None


def _import_file(path: Path) -> ModuleType:
    """Import a file once, with its folder on `sys.path` so that it finds its neighbours."""
    path = path.expanduser().resolve()
    if not path.is_file():
        raise BackendUnavailableError(f"there is no file {path}")
    name = module_name(path) or f"_backend_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec is not None
        assert spec.loader is not None
        sys.path.insert(0, str(path.parent))
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
