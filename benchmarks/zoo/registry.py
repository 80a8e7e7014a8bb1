"""The zoos' tags, and finding the backends that carry them."""

import importlib
import inspect
import sys
from pathlib import Path
from typing import NamedTuple

FOLDERS = [Path(__file__).resolve().parent.with_name(name) for name in ("zoo", "tuned_zoo", "onnx_zoo")]
sys.path += [str(folder) for folder in FOLDERS if str(folder) not in sys.path]


class Specimen(NamedTuple):
    name: str
    file: Path
    kind: str
    ops: tuple[str, ...]
    checks: tuple[str, ...]
    """Any one of these catches the fault. A correct backend has none."""

    @property
    def zoo(self):
        return self.file.parent.name

    @property
    def backend(self):
        return f"{self.file}:{self.name}"


def fault(op, *checks):
    """Tag a backend that has one fault, in `op`. Its kind is the name of its module."""
    return _tag((op,), checks)


def correct(*ops):
    """Tag a backend that must pass these operators or families."""
    return _tag(ops, ())


def _tag(ops, checks):
    def mark(backend):
        backend._tag = ops, checks
        return backend

    return mark


def collect():
    """Every tagged backend in the zoos."""
    return [
        Specimen(name, file, file.stem.replace("_", " "), *backend._tag)
        for folder in FOLDERS
        for file in sorted(folder.glob("*.py"))
        for name, backend in vars(importlib.import_module(file.stem)).items()
        if inspect.isclass(backend) and "_tag" in vars(backend)
    ]
