"""Exported cases as JSON lines and raw bytes. docs/export.md gives the format."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from ...reports.store import write_atomically
from ...spec.dtypes import Array, dtype_of
from ...spec.model import Spec
from ..case.case import Case, Expected, Step
from ..case.codec import freeze_call
from ..case.layouts import geometry

_ALIGNMENT = 8


class JsonWriter:
    """One operator's cases."""

    def __init__(self, spec: Spec, folder: Path) -> None:
        self._path = folder / spec.op
        self.lines: list[str] = []
        self.blob = bytearray()

    def obstacle(self, case: Case) -> str | None:
        """This format carries every case."""
        return None

    def close(self) -> int:
        write_atomically(self._path.with_suffix(".bin"), bytes(self.blob))
        write_atomically(self._path.with_suffix(".jsonl"), "".join(self.lines))
        return len(self.lines)

    def add(self, index: int, case: Case) -> None:
        tensors = {}
        for name, value in case.values.items():
            if value.given is not None:
                tensors[name] = self._tensor(value.given) | {"host": value.host}
                if value.layout != "contiguous":
                    tensors[name]["view"] = geometry(value.layout, value.given.shape)._asdict()
        calls = [
            {"op": call.op, "inputs": call.inputs, "attrs": self._attrs(step), "out": call.out} | self._demands(step)
            for step, call in zip(case.steps, map(freeze_call, case.steps), strict=True)
        ]
        self.lines.append(json.dumps({"case": index, "tensors": tensors, "calls": calls}, allow_nan=False) + "\n")

    def _attrs(self, step: Step) -> dict[str, Any]:
        own = ((name, value) for name, value in step.attrs.items() if name in step.spec.fields.attrs)
        return {name: self._tensor(value) if isinstance(value, np.ndarray) else value for name, value in own}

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
            flags |= {"fresh": False, "written": True} if output.writes else {}
            parts = [
                {"name": value.name}
                | ({"handle": output.handle} if output.handle else self._expected(expected) | flags)
                for value, expected in zip(prediction.values, prediction.expected, strict=True)
            ]
            outputs += [None] * (step.spec.outputs.index(output) - len(outputs))
            outputs.append(parts if output.variadic else parts[0])
        if step.target and step.update is not None:
            return {
                "outputs": outputs,
                "update": {"name": step.target.name, "value": self._tensor(step.update.array)},
            }
        return {"outputs": outputs}

    def _expected(self, expected: Expected) -> dict[str, Any]:
        fields: dict[str, Any] = {"value": self._tensor(expected.array), "signed_zero": expected.signed_zero}
        oracle, bound = expected.oracle, expected.bound
        if expected.also is not None and expected.also_bound is not None:
            fields |= {"also": self._tensor(expected.also), "also_bound": self._tensor(expected.also_bound)}
            fields |= {} if expected.distinct is None else {"distinct": expected.distinct}
            # A reader that ignores `also` must not refuse those answers.
            oracle = expected.array.astype(np.float64) if oracle is None else oracle
            is_open = ((expected.also != oracle) & ~(np.isnan(expected.also) & np.isnan(oracle))).any(0)
            fields["open"] = self._tensor(np.asarray(is_open & (True if bound is None else np.isfinite(bound))))
            bound = np.where(is_open, np.inf, 0.0 if bound is None else bound)
        if oracle is not None and bound is not None:
            fields |= {"oracle": self._tensor(oracle), "bound": self._tensor(bound)}
        return fields if expected.any_order is None else fields | {"any_order": expected.any_order}

    def _tensor(self, array: Array) -> dict[str, Any]:
        self.blob += bytes(-len(self.blob) % _ALIGNMENT)
        offset = len(self.blob)
        self.blob += array.tobytes()
        return {"dtype": dtype_of(array).name, "shape": list(array.shape), "offset": offset}
