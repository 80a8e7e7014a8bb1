"""A zoo of kernels for `check_function`: correct ones, and ones with a single fault each.

They are plain torch on the CPU, in the manner of Triton and CUDA kernels. This folder must be on `sys.path`.
"""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Specimen:
    """A kernel, and the keyword arguments of `check_function` that its author would give."""

    name: str
    function: Callable
    options: dict
    faulty: bool


_SPECIMENS: dict[str, Specimen] = {}


def _registrar(options, *, faulty):
    def register(kernel):
        name = f"{kernel.__module__}.{kernel.__name__}"
        _SPECIMENS[name] = Specimen(name, kernel() if isinstance(kernel, type) else kernel, options, faulty)
        return kernel

    return register


def faulty(**options):
    """Register a function, or an instance of a module class, that has the fault stated in its docstring."""
    return _registrar(options, faulty=True)


def correct(**options):
    """Register a function, or an instance of a module class, that is right for all that its options allow."""
    return _registrar(options, faulty=False)


def collect() -> list[Specimen]:
    """The specimens of every module in this folder, by name."""
    for path in sorted(Path(__file__).parent.glob("*.py")):
        importlib.import_module(path.stem)
    return [_SPECIMENS[name] for name in sorted(_SPECIMENS)]
