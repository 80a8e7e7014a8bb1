"""Writes a failure as a script: what the judge does on the bench for its case, and the code that this needs."""

import io
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numpy as np

from ...backends.names import locate, module_name
from ...spec.dtypes import Array, dtype_of
from ..judge.bench import Bench
from ..judge.comparing import identical
from ..judge.program import Program
from ..judge.races import Race
from ..running.process import Deadlines
from ..running.target import Target
from ..triage.trials import FailingCase
from .portable import portable_source

STARTED, GONE = "The backend is loaded.", "The fault is gone."
NOT_SHOWN = "The fault did not show. Nor did it when this script was written, so it may still be there."

_INLINE = 64
_SCRIPT = '''\
"""Fails for as long as {title} does."""

from __future__ import annotations

{imports}


def case(bench):
{case}


def main():
{loading}
    print({started!r}, flush=True)
{running}
    print({gone!r})


# The rest is the part of the judge that this case needs.


{judge}


if __name__ == "__main__":
    main()
'''
_ONCE = "case(Bench(driver))"
_IN_TIME = """\
for seconds in {}:  # The first time, the backend may be warming up.
    faulthandler.dump_traceback_later(seconds, exit=True)
    case(Bench(driver))
faulthandler.cancel_dump_traceback_later()"""
_OVER_AND_OVER = """\
# Spoilt memory, like any fault of chance, may show only later.
kept, start = [], time.monotonic()
while len(kept) < 2000 and time.monotonic() < start + 3:
    case(Bench(driver))
    kept.append([bytearray(random.randrange(1 << random.randrange(4, 14))) for _ in range(8)])
    kept[random.randrange(len(kept))] = None
del kept
gc.collect()"""


def reproducer(failing: FailingCase, target: Target, timeout: float) -> tuple[str, bytes | None]:
    """A script that fails while the fault exists, and the content of the `.npz` file beside it."""
    case, violation, transcript = failing.case, failing.violation, _Transcript()
    bench, running = cast(Bench, transcript), _ONCE
    if violation.noticed_by == "linearizable":
        race = Race(case, failing.generator.oracle, target.capabilities.method)
        race.model.complete()
        race.round(bench, preempt=True)
    else:
        program = Program(case, target.capabilities.method, bench)
        for step in case.steps:
            program.step(step)
        program.finish()
    if violation.check == "unsupported":
        transcript.lines.append("assert not bench.left_off, list(bench.left_off)")
    if violation.check == "hang":
        allowed = Deadlines(timeout + failing.warm_up, timeout).scaled(case.work)
        running = _IN_TIME.format([round(seconds, 2) for seconds in allowed])
    elif violation.noticed_by in ("crash", "linearizable") or not failing.repeats:
        running = _OVER_AND_OVER
    parts = {"case": "\n".join(transcript.lines), "loading": _loading(target), "running": running}
    parts = {name: textwrap.indent(text, "    ") for name, text in parts.items()}
    imports, judge = portable_source("\n".join(["def script():", *parts.values()]))
    title = f"{case.spec.op}/{violation.check}"
    return _SCRIPT.format(
        title=title, imports=imports, judge=judge, started=STARTED, gone=GONE, **parts
    ), transcript.data()


def _loading(target: Target) -> str:
    module, attribute, device = locate(target.named.address)
    lines = ["sys.path.append('')", f"module = importlib.import_module({module!r})"]
    if module.endswith(".py"):
        path = Path(module).expanduser().resolve()
        by_path = f"types.SimpleNamespace(**runpy.run_path({str(path)!r}))"
        importing = f"importlib.import_module({name!r})" if (name := module_name(path)) else by_path
        lines = [f"sys.path.insert(0, {str(path.parent)!r})", f"module = {importing}"]
    arguments = "" if device is None else f"device={device!r}"
    opset = f", opset={target.opset}" if target.opset else ""
    return "\n".join([*lines, f"driver = Driver(lambda: module.{attribute}({arguments}){opset})"])


class _Transcript:
    """Stands in for the bench, and writes each action down as a line of Python."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._arrays: dict[str, Array] = {}

    def __getattr__(self, action: str) -> Callable[..., None]:
        def write(*args: Any, **kwargs: Any) -> None:
            named = [f"{name}={self._source(value)}" for name, value in kwargs.items() if value]
            self.lines.append(f"bench.{action}({', '.join([*map(self._source, args), *named])})")

        return write

    def data(self) -> bytes | None:
        if not self._arrays:
            return None
        np.savez_compressed(buffer := io.BytesIO(), **cast(Any, self._arrays))
        return buffer.getvalue()

    def _source(self, value: Any) -> str:
        if isinstance(value, np.ndarray | np.generic):
            return self._array(np.asarray(value))
        if isinstance(value, np.dtype):
            return f"np.dtype({dtype_of(np.empty(0, value)).literal})"
        if isinstance(value, list):
            return f"[{', '.join(map(self._source, value))}]"
        if isinstance(value, dict):
            return f"{{{', '.join(f'{key!r}: {self._source(item)}' for key, item in value.items())}}}"
        if not (fields := getattr(value, "_fields", None)):
            return repr(value)
        defaults = {name: self._source(default) for name, default in value._field_defaults.items()}
        texts = {name: self._source(getattr(value, name)) for name in fields}
        given = [
            f"{name}={text}" if name in defaults else text for name, text in texts.items() if text != defaults.get(name)
        ]
        return f"{type(value).__name__}({', '.join(given)})"

    def _array(self, array: Array) -> str:
        """A large one is read from the `.npz` file."""
        dtype = dtype_of(array).literal
        if array.size > _INLINE:
            if not self._arrays:
                self.lines.insert(0, "data = np.load(__file__.removesuffix('.py') + '.npz')")
            self._arrays[key := f"a{len(self._arrays)}"] = np.ascontiguousarray(array).view(f"u{array.itemsize}")
            return f"data[{key!r}].view({dtype})"
        if array.size == 0:
            return f"np.zeros({array.shape}, {dtype})"
        if (nans := array[array != array]).size and not identical(nans, np.full_like(nans, np.nan)):
            bits = f"u{array.itemsize}"  # A NaN's sign and payload have no other spelling.
            return f"np.array({array.view(bits).tolist()}, {bits!r}).view({dtype})"
        return f"np.array({repr(array.tolist()).replace('nan', 'np.nan').replace('inf', 'np.inf')}, {dtype})"
