"""Writes a failure as a script that needs only NumPy and the backend."""

import textwrap

import numpy as np

from .cases import layouts
from .cases.case import Expected, Slot, Step, each
from .cases.describe import slot_names
from .checks.execution import allowed_moves, dirty_sizes
from .checks.races import Race
from .running.investigation import Finding
from .running.process import Deadlines
from .running.target import Target
from .script import Script, variable

_IN_TIME = """\
for seconds in {allowed}:  # The first time, the backend may be warming up.
    faulthandler.dump_traceback_later(seconds, exit=True)
{body}
faulthandler.cancel_dump_traceback_later()"""
_OVER_AND_OVER = """\
# Spoilt memory, like any fault of chance, may show only later.
kept, start = [], time.monotonic()
while len(kept) < 2000 and time.monotonic() < start + 3:
{body}
    kept.append([bytearray(random.randrange(1 << random.randrange(4, 14))) for _ in range(8)])
    kept[random.randrange(len(kept))] = None
del kept
gc.collect()"""


def reproducer(finding: Finding, target: Target, timeout: float) -> tuple[str, bytes | None]:
    """A script that fails while the fault exists, and the content of the `.npz` file beside it."""
    script, check = Script(), finding.violation.check
    writer = _Writer(finding, target, script)
    if finding.violation.kind == "linearizable":
        writer.race(Race(finding.case))
    else:
        writer.sequence()
        body = textwrap.indent("\n".join(script.lines), "    ")
        if check == "hang":
            allowed = Deadlines(timeout + finding.warm_up, timeout).scaled(finding.case.elements)
            script.lines[:] = [_IN_TIME.format(allowed=[round(seconds, 2) for seconds in allowed], body=body)]
        elif check == "crash" or not finding.repeats:
            script.lines[:] = [_OVER_AND_OVER.format(body=body)]
    return script.text(f"{finding.case.spec.op}/{check}", target.named.address), script.data()


def _moves_count(step: Step) -> bool:
    """Whether a step grows a tensor that already has storage."""
    return bool(step.grows and step.spec.inplace and step.env[step.spec.inplace.target].size)


class _Writer:
    """Writes a case's calls, and then the one check that failed."""

    def __init__(self, finding: Finding, target: Target, script: Script) -> None:
        self._case, self._violation, self._target = finding.case, finding.violation, target
        self._names = {slot: variable(name) for slot, name in slot_names(finding.case).items()}
        self._held: dict[Slot, Expected] = {}
        self._lines, self._literal = script.lines, script.literal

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
        parts += [f"{name}={value!r}" for name, value in step.attrs.items()]
        parts += [f"out={names[slot]}" for slot in each(step.out)]
        return f"backend.{self._target.method(step.spec.op)}({', '.join(parts)})"

    def _read(self, slot: Slot) -> str:
        return self._names[slot] if slot.host else f"backend.to_numpy({self._names[slot]})"

    def _step(self, step: Step, last: bool) -> None:
        call, lines, kind = self._call(step), self._lines, self._violation.kind
        for sizes, dtype in dirty_sizes(step, self._case) if self._case.dirty else ():
            dirt = f"backend.from_numpy(sentinel(size, {self._literal(np.zeros(0, dtype))}.dtype))"
            lines.append(f"[{dirt} for size in {[size for size in sizes if size]} * 3]  # Freed memory is dirty.")
        moves = kind == "amortised" and _moves_count(step)
        if step.target and (moves or (last and kind == "no-copy")):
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
        if step.target and moves:
            lines.append(f"moves += backend.storage({self._names[step.target]}) != storage")
        for outcome in step.outcomes:
            self._held |= zip(outcome.slots, outcome.expected, strict=True)
        if step.target and step.update is not None:
            self._held[step.target] = step.update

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

    def sequence(self) -> None:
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
            sizes = [step.outcomes[0].expected[0].value.size for step in steps if _moves_count(step)]
            lines.append(f"assert moves <= {int(allowed_moves(sizes[0], sizes[-1]))}, moves")
        elif violation.kind == "no-copy":
            lines.append(f"assert backend.storage({self._names[slots[0]]}) == storage")
        elif violation.kind == "guard-zone":
            self._guard(slots[0])
        else:
            outcomes = [outcome for step in steps[-1:] for outcome in step.outcomes]
            needed = [outcome for outcome in outcomes if not outcome.output.optional or violation.kind == "unsupported"]
            outputs = [slot for outcome in needed for slot in outcome.slots]
            for slot in slots or [slot for slot in outputs if not slot.handle and steps[-1].clause is None][:3]:
                self._check(slot)

    def _check(self, slot: Slot) -> None:
        expected = self._held[slot]
        if slot.host and self._violation.kind == "returns":
            self._lines.append(f"assert isinstance({self._names[slot]}, np.ndarray | np.generic)")
        got = self._read(slot) if expected.any_order is None else f"np.sort({self._read(slot)}, {expected.any_order})"
        arguments = [got, self._literal(expected.value)] + ["signed_zero=False"] * (not expected.signed_zero)
        if expected.oracle is not None and expected.bound is not None:
            arguments += [f"oracle={self._literal(expected.oracle)}", f"bound={self._literal(expected.bound)}"]
        self._lines.append(f"check({', '.join(arguments)})")

    def _guard(self, slot: Slot) -> None:
        assert slot.given is not None
        size, strides, offset, fill = layouts.geometry(slot.layout, slot.given.shape)
        inside = f"window(memory, {slot.given.shape}, {strides}, {offset})"
        self._lines.append(f"memory = np.array(backend.to_numpy({self._names[slot]}_base))")
        self._lines.append(f"check(memory, guarded({inside}, {size}, {strides}, {offset}, {fill}))")

    def race(self, race: Race) -> None:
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
        self._lines[:] = [
            f"# (state, thread, call): (result, next state)\nMODEL = {{\n{table}}}",
            f"HOSTS = {hosts}",
            "for attempt in range(400):",
            textwrap.indent("\n".join(body), "    "),
        ]
