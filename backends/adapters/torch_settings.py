"""Torch's global settings that change what a function computes, so that a worker can have those of its caller."""

import contextlib
import functools
from collections.abc import Callable
from typing import Any

import torch


def _attribute(path: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
    """How to get and to set one of `torch.backends`."""
    *owners, name = path.split(".")
    owner = functools.partial(functools.reduce, getattr, owners, torch.backends)
    return lambda: getattr(owner(), name), lambda value: setattr(owner(), name, value)


_ATTRIBUTES = ("cudnn.allow_tf32", "cuda.matmul.fp32_precision", "cudnn.conv.fp32_precision")
_SETTINGS: dict[str, tuple[Callable[[], Any], Callable[[Any], None]]] = {
    "device": (torch.get_default_device, torch.set_default_device),
    "dtype": (torch.get_default_dtype, torch.set_default_dtype),
    "matmul": (torch.get_float32_matmul_precision, torch.set_float32_matmul_precision),
    **{path: _attribute(path) for path in _ATTRIBUTES},
}


def current_settings() -> dict[str, Any]:
    """Torch has two ways to allow TF32. Old versions lack one, and new ones refuse the other once both are mixed."""
    found = {}
    for name, (get, _) in _SETTINGS.items():
        with contextlib.suppress(AttributeError, RuntimeError):
            found[name] = get()
    return found


def apply_settings(wanted: dict[str, Any]) -> None:
    for name, value in wanted.items():
        if current_settings().get(name) != value:
            _SETTINGS[name][1](value)
