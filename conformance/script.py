"""The frame of a standalone script: its imports, helper functions, backend and large arrays."""

import ast
import inspect
import io
import keyword
import re
import textwrap
from pathlib import Path
from typing import Any

import numpy as np

from ..backends.names import locate, module_name
from ..spec.dtypes import NAME, TINY, Array
from .cases import layouts
from .checks import portable

STARTED, GONE = "The backend is loaded.", "The fault is gone."
NOT_SHOWN = "The fault did not show. Nor did it when this script was written, so it may still be there."

_INLINE = 64
_VARIABLES = (
    "backend",
    "module",
    "np",
    "data",
    "error",
    "result",
    "storage",
    "moves",
    "memory",
    "threads",
    "kept",
    "judge",
)

_CHECK = """
def check(got, want, **tolerance):
    got = np.asarray(got)
    assert got.dtype == want.dtype, f"got {got.dtype}, want {want.dtype}"
    assert got.shape == want.shape, f"got shape {got.shape}, want {want.shape}"
    wrong = mismatches(got, want, **tolerance)
    assert not wrong.any(), f"at {np.argwhere(wrong)[0]}: got {got[wrong][0]}, want {want[wrong][0]}"
"""
_VIEW = '''
def view(array, size, strides, offset, fill):
    """A strided view of `array` inside a guard zone, and the whole of its memory."""
    base = backend.from_numpy(guarded(array, size, strides, offset, fill))
    try:
        return backend.view(base, array.shape, strides, offset), base
    except NotImplementedError:
        return backend.from_numpy(array), base
'''
_OWN_THREAD = [
    "judge = concurrent.futures.ThreadPoolExecutor(1)  # A backend's flush-to-zero does not reach this thread.",
    "judge.submit(int).result()",
]
_OBSERVE = """
def observe(result, hosts):
    if isinstance(result, BaseException):
        return f"raises {error_class(backend, result)}"
    parts = zip(hosts, result if len(hosts) > 1 else [result])
    return "; ".join(as_text(part if host else backend.to_numpy(part)) for host, part in parts)
"""


def _source(function: Any) -> str:
    """A function's source without its annotations, which name types that the script does not import."""
    tree = ast.parse(inspect.getsource(function))
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.unparse(tree)


_HELPERS = {
    "check(": _CHECK.strip(),
    "view(": _VIEW.strip(),
    "observe(": _OBSERVE.strip(),
    "mismatches(": portable.mismatches,
    "error_class(": portable.error_class,
    "race(": portable.race,
    "linearizable(": portable.linearizable,
    "as_text(": portable.as_text,
    "guarded(": layouts.guarded,
    "sentinel(": layouts.sentinel,
    "window(": layouts.window,
}
"""Each is included if the script calls it; none calls one that stands before it."""
_MODULES = (
    "faulthandler",
    "gc",
    "itertools",
    "random",
    "re",
    "runpy",
    "sys",
    "threading",
    "time",
    "types",
    "ml_dtypes",
    "concurrent.futures",
)


def variable(name: str) -> str:
    """A name that nothing else in the script has."""
    taken = keyword.iskeyword(name) or name in (*_VARIABLES, *_MODULES) or f"{name}(" in _HELPERS
    return f"{name}_" if taken else name


class Script:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._arrays: dict[str, Array] = {}
        self._has_subnormals = False

    def literal(self, array: Array) -> str:
        """An expression for an array. A large one is read from the `.npz` file beside the script."""
        dtype = "ml_dtypes.bfloat16" if NAME[array.dtype] == "bfloat16" else repr(NAME[array.dtype])
        subnormal = NAME[array.dtype] in TINY and bool(((array != 0) & (abs(array) < TINY[NAME[array.dtype]])).any())
        self._has_subnormals |= subnormal
        if array.size > _INLINE:
            self._arrays[key := f"a{len(self._arrays)}"] = np.ascontiguousarray(array).view(f"u{array.itemsize}")
            return f"data[{key!r}].view({dtype})"
        if subnormal and array.itemsize < 8:  # A backend that flushes them would do so as they are converted.
            return f"np.array({array.view(f'u{array.itemsize}').tolist()}, 'u{array.itemsize}').view({dtype})"
        if array.size == 0:
            return f"np.zeros({array.shape}, {dtype})"
        return f"np.array({repr(array.tolist()).replace('nan', 'np.nan').replace('inf', 'np.inf')}, {dtype})"

    def data(self) -> bytes | None:
        """The content of that file, if it needs one."""
        if not self._arrays:
            return None
        buffer = io.BytesIO()
        np.savez_compressed(buffer, allow_pickle=False, **self._arrays)
        return buffer.getvalue()

    def text(self, title: str, backend: str) -> str:
        lines = [*self._set_up(backend), f"print({STARTED!r}, flush=True)", "", *self.lines, f"print({GONE!r})"]
        if self._has_subnormals:
            lines[:0] = _OWN_THREAD
            lines = [re.sub(r"(?m)^( *)check\((.*)\)$", r"\1judge.submit(check, \2).result()", line) for line in lines]
        body = 'if __name__ == "__main__":\n' + textwrap.indent("\n".join(lines), "    ")
        helpers: list[str] = []
        for call, helper in _HELPERS.items():
            if re.search(rf"(?<![\w.]){re.escape(call)}", "\n".join([*helpers, *self.lines])):
                helpers.append(helper if isinstance(helper, str) else _source(helper))
        code = "\n\n\n".join([*helpers, body])
        imports = [f"import {name}" for name in _MODULES if re.search(rf"\b{name}\.\w", code)]
        return "\n".join([f'"""Fails for as long as {title} does."""\n', *imports, "import numpy as np\n\n", code, ""])

    def _set_up(self, backend: str) -> list[str]:
        module, attribute, device = locate(backend)
        if module.endswith(".py"):
            path = Path(module).expanduser().resolve()
            by_path = f"module = types.SimpleNamespace(**runpy.run_path({str(path)!r}))"
            importing = f"import {name} as module" if (name := module_name(path)) else by_path
            lines = [f"sys.path.insert(0, {str(path.parent)!r})", importing]
        else:
            lines = ["sys.path.append('')", f"import {module} as module"]
        lines.append(f"backend = module.{attribute}({'' if device is None else f'device={device!r}'})")
        if self._arrays:
            lines.insert(0, "data = np.load(__file__.removesuffix('.py') + '.npz')")
        return lines
