"""Freezes cases with their expected results, for backends with no Python. docs/export.md gives the format."""

import contextlib
import json
from pathlib import Path
from typing import Any

from ...reports.folder import check_ours
from ...reports.store import write_atomically
from ...spec.dtypes import Array, dtype_of
from ...spec.expressions import NoCaseError
from ...spec.model import Spec
from ..case.case import Case, Expected, Limits, Step
from ..case.codec import freeze_call
from ..case.layouts import geometry
from ..generate.generator import Generator
from ..generate.plan import Plan
from ..oracle.oracle import Oracle

FORMAT = 1
_ALIGNMENT = 8


def export(specs: list[Spec], oracle: Oracle, folder: Path, seed: int, random_cases: int, max_elements: int) -> int:
    """Write the files, the manifest last, and return the number of cases."""
    check_ours(folder, ["manifest.json"])
    operators: list[dict[str, Any]] = []
    for spec in specs:
        plan, writer = Plan(Generator(spec, oracle, Limits(threads=False)), seed, random_cases), _Writer()
        for index in range(plan.size):
            with contextlib.suppress(NoCaseError):
                if (case := plan.case(index)).elements <= max_elements:
                    writer.add(index, case)
        write_atomically(folder / f"{spec.op}.bin", bytes(writer.blob))
        write_atomically(folder / f"{spec.op}.jsonl", "".join(writer.lines))
        defaults = {attr.name: attr.default for attr in spec.attrs if attr.default is not None}
        operators.append({"op": spec.op, "digest": spec.digest, "cases": len(writer.lines), "defaults": defaults})
    write_atomically(
        folder / "manifest.json", json.dumps({"format": FORMAT, "seed": seed, "operators": operators}, indent=1)
    )
    return sum(operator["cases"] for operator in operators)


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.blob = bytearray()

    def add(self, index: int, case: Case) -> None:
        tensors = {}
        for name, value in case.values.items():
            if value.given is not None:
                tensors[name] = self._tensor(value.given) | {"host": value.host}
                if value.layout != "contiguous":
                    tensors[name]["view"] = geometry(value.layout, value.given.shape)._asdict()
        calls = [
            {"op": call.op, "inputs": call.inputs, "attrs": call.attrs, "out": call.out} | self._demands(step)
            for step, call in zip(case.steps, map(freeze_call, case.steps), strict=True)
        ]
        self.lines.append(json.dumps({"case": index, "tensors": tensors, "calls": calls}, allow_nan=False) + "\n")

    def _demands(self, step: Step) -> dict[str, Any]:
        if step.clause:
            return {
                "error": {
                    "clause": step.clause.slug,
                    "raises": step.clause.raises,
                    "keeps_state": step.clause.keeps_state,
                }
            }
        outputs: list[Any] = []
        for prediction in step.predictions:
            output = prediction.output
            flags = {"host": output.host, "optional": output.optional, "fresh": not (output.view or step.out)}
            parts = [
                {"name": value.name}
                | ({"handle": output.handle} if output.handle else self._expected(expected) | flags)
                for value, expected in zip(prediction.values, prediction.expected, strict=True)
            ]
            outputs.append(parts if output.variadic else parts[0])
        if step.target and step.update is not None:
            return {
                "outputs": outputs,
                "update": {"name": step.target.name, "value": self._tensor(step.update.array)},
            }
        return {"outputs": outputs}

    def _expected(self, expected: Expected) -> dict[str, Any]:
        fields: dict[str, Any] = {"value": self._tensor(expected.array), "signed_zero": expected.signed_zero}
        if expected.oracle is not None and expected.bound is not None:
            fields |= {"oracle": self._tensor(expected.oracle), "bound": self._tensor(expected.bound)}
        return fields if expected.any_order is None else fields | {"any_order": expected.any_order}

    def _tensor(self, array: Array) -> dict[str, Any]:
        self.blob += bytes(-len(self.blob) % _ALIGNMENT)
        offset = len(self.blob)
        self.blob += array.tobytes()
        return {"dtype": dtype_of(array).name, "shape": list(array.shape), "offset": offset}
