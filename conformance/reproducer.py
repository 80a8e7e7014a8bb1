"""Writes a failure as a script that needs only NumPy and the backend."""

import ast
import inspect
import io
import keyword
import re
import textwrap
from pathlib import Path
from typing import Any

import numpy as np

from ..backends.names import locate
from ..spec.dtypes import NAME, Array
from .cases import layouts
from .cases.case import Expected, Slot, Step, each
from .cases.describe import slot_names
from .checks import portable
from .checks.execution import allowed_moves, dirty_sizes
from .checks.races import Race
from .running.investigation import Finding
from .running.target import Target

_INLINE = 64
_TAKEN = {
    "backend",
    "np",
    "data",
    "sys",
    "re",
    "time",
    "random",
    "error",
    "result",
    "storage",
    "moves",
    "memory",
}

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
_MODULES = ("faulthandler", "itertools", "random", "re", "runpy", "sys", "threading", "time", "ml_dtypes")


class Reproducer:
    """`script` fails while the fault exists. It reads `data`, if there is any, from the `.npz` file beside it."""

    def __init__(self, finding: Finding, target: Target, timeout: float) -> None:
        self._case, self._violation, self._target = finding.case, finding.violation, target
        self._names = {
            slot: name + "_" * (name in _TAKEN or keyword.iskeyword(name) or f"{name}(" in _HELPERS)
            for slot, name in slot_names(finding.case).items()
        }
        self._arrays: dict[str, Array] = {}
        self._held: dict[Slot, Expected] = {}
        self._lines: list[str] = []
        if self._violation.check == "hang":
            self._lines.append(f"faulthandler.dump_traceback_later({timeout!r}, exit=True)")
        if self._violation.kind == "linearizable":
            self._race(Race(self._case))
        else:
            self._sequence()
        self.script = self._assemble(f"{self._case.spec.op}/{self._violation.check}")
        self.data = b""
        if self._arrays:
            buffer = io.BytesIO()
            np.savez_compressed(buffer, allow_pickle=False, **self._arrays)
            self.data = buffer.getvalue()

    def _assemble(self, title: str) -> str:
        module, attribute, device = locate(self._target.name)
        if module.endswith(".py"):
            path = Path(module).expanduser().resolve()
            setup = [f"sys.path.insert(0, {str(path.parent)!r})", f"module = runpy.run_path({str(path)!r})"]
            first, dot, rest = attribute.partition(".")
            factory = f"module[{first!r}]{dot}{rest}"
        else:
            setup, factory = ["sys.path.append('')", f"import {module}"], f"{module}.{attribute}"
        setup.append(f"backend = {factory}({'' if device is None else f'device={device!r}'})")
        if self._arrays:
            setup.append("data = np.load(__file__.removesuffix('.py') + '.npz')")
        body = "\n".join([*setup, "", *self._lines, 'print("The fault is gone.")'])
        helpers: list[str] = []
        for call, helper in _HELPERS.items():
            if re.search(rf"(?<![\w.]){re.escape(call)}", "\n".join([*helpers, *self._lines])):
                helpers.append(helper if isinstance(helper, str) else _source(helper))
        code = "\n\n\n".join([*helpers, body])
        imports = [f"import {name}" for name in _MODULES if re.search(rf"\b{name}\.\w", code)]
        return "\n".join([f'"""Fails for as long as {title} does."""\n', *imports, "import numpy as np\n\n", code, ""])

    def _literal(self, array: Array) -> str:
        dtype = "ml_dtypes.bfloat16" if NAME[array.dtype] == "bfloat16" else repr(NAME[array.dtype])
        if array.size > _INLINE:
            self._arrays[key := f"a{len(self._arrays)}"] = np.ascontiguousarray(array).view(f"u{array.itemsize}")
            return f"data[{key!r}].view({dtype})"
        if array.size == 0:
            return f"np.zeros({array.shape}, {dtype})"
        return f"np.array({repr(array.tolist()).replace('nan', 'np.nan').replace('inf', 'np.inf')}, {dtype})"

    def _make(self, slot: Slot) -> None:
        if slot in self._held or slot.given is None:
            return
        self._held[slot] = Expected(slot.given)
        name, literal = self._names[slot], self._literal(slot.given)
        if slot.host:
            self._lines.append(f"{name} = {literal}")
        elif self._is_view(slot):
            geometry = ", ".join(map(str, layouts.geometry(slot.layout, slot.given.shape)))
            self._lines.append(f"{name}, {name}_base = view({literal}, {geometry})")
        else:
            self._lines.append(f"{name} = backend.from_numpy({literal})")

    def _is_view(self, slot: Slot) -> bool:
        return slot.layout != "contiguous" and self._target.description.has_view

    def _call(self, step: Step) -> str:
        for slot in step.operands:
            self._make(slot)
        names = self._names
        parts = [
            f"[{', '.join(names[s] for s in x)}]" if isinstance(x, list) else names[x] if x else "None"
            for x in step.inputs
        ]
        while parts and parts[-1] == "None":
            parts.pop()
        parts += [f"{name}={value!r}" for name, value in step.attrs.items()] + [
            f"out={names[s]}" for s in each(step.out)
        ]
        return f"backend.{self._target.method(step.spec.op)}({', '.join(parts)})"

    def _read(self, slot: Slot) -> str:
        return self._names[slot] if slot.host else f"backend.to_numpy({self._names[slot]})"

    def _step(self, step: Step, last: bool) -> None:
        call, lines, kind = self._call(step), self._lines, self._violation.kind
        for sizes, dtype in dirty_sizes(step) if self._case.dirty else ():
            dirt = f"backend.from_numpy(sentinel(size, {self._literal(np.zeros(0, dtype))}.dtype))"
            lines.append(f"[{dirt} for size in {[size for size in sizes if size]} * 3]  # Freed memory is dirty.")
        if (
            step.target
            and not step.clause
            and (kind == "amortised" or (last and kind == "no-copy"))
            and self._target.description.has_storage
        ):
            lines.append(f"storage = backend.storage({self._names[step.target]})")
        if step.clause:
            self._rejected(step, call)
            return
        targets = [
            f"[{', '.join(self._names[s] for s in o.slots)}]" if o.output.variadic else self._names[o.slots[0]]
            for o in step.outcomes
        ]
        if step.out:
            lines.append(f"assert {call} is {self._names[step.out]}")
        elif any(outcome.output.optional for outcome in step.outcomes) and kind != "unsupported":
            lines += [
                f"result = {call}",
                "result = result if isinstance(result, tuple) else (result,)",
                f"{', '.join(targets)}, *_ = *result, *[None] * {len(targets)}",
            ]
        else:
            lines.append(f"{', '.join(targets)} = {call}" if targets else call)
        if (
            kind == "amortised"
            and step.grows
            and step.target
            and step.env[step.spec.inplace.target if step.spec.inplace else ""].size
        ):
            lines.append(f"moves += backend.storage({self._names[step.target]}) != storage")
        for outcome in step.outcomes:
            self._held |= zip(outcome.slots, outcome.expected, strict=True)
        if step.target and step.update is not None:
            self._held[step.target] = Expected(step.update)

    def _rejected(self, step: Step, call: str) -> None:
        assert step.clause is not None
        classes = ("InvalidArgument", "OutOfRange") if step.clause.raises == "any" else (step.clause.raises,)
        first = next(iter(step.spec.outputs), None)
        if first and not (first.host or first.handle):
            item = "result" + "[0]" * (len(step.spec.outputs) > 1)
            call = f"result = {call}\n    " + (
                f"[backend.to_numpy(part) for part in {item}]"
                if first.variadic
                else f"result is None or backend.to_numpy({item})"
            )
        misfit = " and not isinstance(error, TypeError)" * (self._violation.kind == "signature")
        self._lines += [
            f"try:\n    {call}",
            f"except Exception as error:\n    assert error_class(backend, error) in {classes}{misfit}, repr(error)",
            'else:\n    raise AssertionError("accepted a call that it must reject")',
        ]

    def _sequence(self) -> None:
        case, violation, lines = self._case, self._violation, self._lines
        lines += ["moves = 0"] * (violation.kind == "amortised")
        steps = case.steps[: violation.step + 1]
        for step in steps:
            self._step(step, step is steps[-1])
        for slot in () if steps else case.slots:
            self._make(slot)
        slots = [case.slots[index] for index in violation.slots]
        if violation.kind == "aliasing":
            lines.append("assert backend.storage({}) != backend.storage({})".format(*map(self._names.get, slots)))
        elif violation.kind == "amortised":
            sizes = [
                step.outcomes[0].expected[0].value.size
                for step in steps
                if step.grows and step.env[step.spec.inplace.target if step.spec.inplace else ""].size
            ]
            lines.append(f"assert moves <= {int(allowed_moves(sizes[0], sizes[-1]))}, moves")
        elif violation.kind == "no-copy":
            lines.append(f"assert backend.storage({self._names[slots[0]]}) == storage")
        elif violation.kind == "guard-zone":
            self._guard(slots[0])
        else:
            outputs = [slot for step in steps[-1:] for outcome in step.outcomes for slot in outcome.slots]
            for slot in slots or [slot for slot in outputs if not slot.handle and steps[-1].clause is None][:3]:
                self._check(slot)

    def _check(self, slot: Slot) -> None:
        expected = self._held[slot]
        if slot.host and self._violation.kind == "returns":
            self._lines.append(f"assert isinstance({self._names[slot]}, np.ndarray | np.generic)")
        got = self._read(slot) if expected.any_order is None else f"np.sort({self._read(slot)}, {expected.any_order})"
        arguments = [got, self._literal(expected.value)] + ["signed_zero=False"] * (not expected.signed_zero)
        if expected.oracle is not None and expected.bound is not None:
            arguments += [
                f"oracle={self._literal(expected.oracle)}",
                f"bound={self._literal(expected.bound)}",
            ]
        self._lines.append(f"check({', '.join(arguments)})")

    def _guard(self, slot: Slot) -> None:
        assert slot.given is not None
        size, strides, offset, fill = layouts.geometry(slot.layout, slot.given.shape)
        inside = f"window(memory, {slot.given.shape}, {strides}, {offset})"
        self._lines.append(f"memory = np.array(backend.to_numpy({self._names[slot]}_base))")
        self._lines.append(f"check(memory, guarded({inside}, {size}, {strides}, {offset}, {fill}))")

    def _race(self, race: Race) -> None:
        for step in self._case.steps[: race.start]:
            self._step(step, False)
        calls = [[f"lambda: {self._call(step)}" for step in steps] for steps in race.threads]
        hosts = [[[output.host for output in step.spec.outputs] for step in steps] for steps in race.threads]
        final = "None" if race.subject.handle else f"as_text({self._read(race.subject)})"
        if race.reader:
            final = f"observe({self._call(race.reader)}, {[race.reader.spec.outputs[0].host]})"
        body = [
            *self._lines,
            "threads = [",
            *(f"    [{', '.join(thread)}]," for thread in calls),
            "]",
            "histories = [",
            "    [(start, end, observe(result, host)) for host, (start, end, result) in zip(hosts, history)]",
            "    for hosts, history in zip(HOSTS, race(threads, attempt % 2 == 0))",
            "]",
            f"assert linearizable(histories, {race.initial!r}, {final}, lambda *key: MODEL[key]), histories",
        ]
        table = "".join(f"    {key!r}: {move!r},\n" for key, move in race.table().items())
        self._lines = [
            f"# (state, thread, call): (result, next state)\nMODEL = {{\n{table}}}",
            f"HOSTS = {hosts}",
            "for attempt in range(400):",
            textwrap.indent("\n".join(body), "    "),
        ]
