"""Freezes cases with their expected results, for backends with no Python. docs/export.md gives the format."""

import contextlib
import dataclasses
import json
from pathlib import Path
from typing import Any

import numpy as np

from ...reports.folder import check_ours
from ...reports.store import write_atomically
from ...spec.catalogue import Catalogue
from ...spec.dtypes import Array, dtype_of
from ...spec.expressions import NoCaseError
from ...spec.model import Spec
from ..case.case import Case, Expected, Limits, Step
from ..case.codec import freeze_call
from ..case.layouts import FAR, LAYOUTS, geometry
from ..case.narrowing import Narrowing
from ..case.signature import signatures
from ..generate.generator import Generator
from ..generate.plan import Plan
from ..oracle.helpers import helpers
from ..oracle.oracle import Oracle
from ..running.options import Options

FORMAT = 1
_ALIGNMENT = 8


def export(options: Options, folder: Path, max_elements: int) -> list[dict[str, Any]]:
    """Write the files, the manifest last, and return what that says of each operator."""
    oracle = Oracle(Catalogue(options.specs))
    specs = oracle.catalogue.select(options.ops)
    options.check_tables(oracle.catalogue)
    check_ours(folder, ["manifest.json"])
    operators = [_export(spec, oracle, options, folder, max_elements) for spec in specs]
    manifest = {"format": FORMAT, "seed": options.seed, "signatures": options.signatures, "operators": operators}
    write_atomically(folder / "manifest.json", json.dumps(manifest, indent=1))
    return operators


def _export(spec: Spec, oracle: Oracle, options: Options, folder: Path, max_elements: int) -> dict[str, Any]:
    only, writer, left_out, written = options.narrowing(spec), _Writer(), dict[str, str](), set[bytes]()
    limits = Limits(threads=False, only=only & Narrowing(layouts=tuple(each for each in LAYOUTS if each not in FAR)))
    limits = dataclasses.replace(
        limits,
        helpers_only=options.helpers_narrowing(map(oracle.catalogue.__getitem__, helpers(oracle.catalogue, spec))),
    )
    plan = Plan(Generator(spec, oracle, limits), options.seed, options.cases)
    for index in plan.numbers():
        with contextlib.suppress(NoCaseError):
            recipe = plan.recipe(index)
            if (recipe and recipe.elements > max_elements) or (case := plan.case(index)).elements > max_elements:
                named = [name for name, number in plan.named.items() if number == index]
                left_out |= dict.fromkeys(["larger cases", *named], f"--max-elements is {max_elements:,}")
            elif options.signatures and len(written := written | signatures(case)) > options.signatures:
                late = (name for name, number in plan.named.items() if number is None or number >= index)
                left_out |= dict.fromkeys(late, "it is past the budget of signatures")
                break
            else:
                writer.add(index, case)
    write_atomically(folder / f"{spec.op}.bin", bytes(writer.blob))
    write_atomically(folder / f"{spec.op}.jsonl", "".join(writer.lines))
    return {
        "op": spec.op,
        "digest": spec.digest,
        "cases": len(writer.lines),
        "defaults": {attr.name: attr.default for attr in spec.attrs if attr.default is not None},
        "excluded": only.excluded(spec),
        "left_out": plan.left_out | left_out,
    }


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
        oracle, bound = expected.oracle, expected.bound
        if expected.also is not None and expected.also_bound is not None:
            fields |= {"also": self._tensor(expected.also), "also_bound": self._tensor(expected.also_bound)}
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
