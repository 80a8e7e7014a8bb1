"""The zoo's tags, and finding the backends that carry them."""

import importlib
import inspect
import sys
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parent


class Specimen(NamedTuple):
    name: str
    file: Path
    kind: str
    ops: tuple[str, ...]
    checks: tuple[str, ...]
    """Any one of these catches the fault. A correct backend has none."""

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
    """Every tagged backend in this folder."""
    if str(FOLDER) not in sys.path:
        sys.path.append(str(FOLDER))
    return [
        Specimen(name, file, file.stem.replace("_", " "), *backend._tag)
        for file in sorted(FOLDER.glob("*.py"))
        for name, backend in vars(importlib.import_module(file.stem)).items()
        if inspect.isclass(backend) and "_tag" in vars(backend)
    ]
