"""Sends a user's function to a worker."""

import functools
import io
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cloudpickle

_JIT_OPTIONS = ("version", "do_not_specialize", "do_not_specialize_on_alignment", "debug", "noinline")


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        """A Triton kernel holds a lock and compiled code, so it is made again from its Python function."""
        triton = sys.modules.get("triton.runtime.jit")
        kind: Callable[..., Any] = type(value)
        kernels: Any = getattr(triton, "JITCallable", getattr(triton, "JITFunction", ()))
        if isinstance(value, kernels):
            options = {name: getattr(value, name) for name in _JIT_OPTIONS if hasattr(value, name)}
            return functools.partial(kind, **options), (value.fn,)
        return super().reducer_override(value)


def pickled(value: Any) -> bytes:
    """With the folders from which this process imports."""
    _Pickler(content := io.BytesIO()).dump(value)
    return pickle.dumps(([path or str(Path.cwd()) for path in sys.path], content.getvalue()))


def unpickled(path: str) -> Any:
    """From a file that holds what `pickled` gave."""
    folders, content = pickle.loads(Path(path).read_bytes())
    sys.path += [folder for folder in folders if folder not in sys.path]
    return pickle.loads(content)
