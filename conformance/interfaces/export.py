"""Freezes cases with their expected results, for backends with no Python."""

import contextlib
import dataclasses
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from ...reports.folder import check_ours
from ...reports.store import write_atomically
from ...spec.catalogue import Catalogue
from ...spec.dtypes import USUAL_DTYPES
from ...spec.expressions import NoCaseError
from ...spec.model import Spec
from ..case.case import Case, Limits
from ..case.layouts import FAR, LAYOUTS
from ..case.narrowing import Narrowing
from ..case.signature import signatures
from ..generate.generator import Generator
from ..generate.plan import Plan
from ..oracle.helpers import helpers
from ..oracle.oracle import Oracle
from ..running.options import Options, UsageError
from .export_json import JsonWriter

FORMAT = 1
_ONNX_SIGNATURES = 50
"""By default, since each is a folder and a model to load."""


class Writer(Protocol):
    def obstacle(self, case: Case) -> str | None:
        """What of the case the format cannot carry."""

    def add(self, index: int, case: Case) -> None: ...

    def close(self) -> int:
        """How many cases it has written."""


def export(options: Options, folder: Path, max_elements: int, as_onnx: bool = False) -> list[dict[str, Any]]:
    """Write the files, the manifest last, and return what that says of each operator."""
    oracle = Oracle(Catalogue(options.specs, options.opset))
    specs = oracle.catalogue.select(options.ops)
    options.check_tables(oracle.catalogue)
    check_ours(folder, ["manifest.json"])
    limits = Limits(threads=False, opset=options.opset)
    writer: Callable[[Spec, Path], Writer] = JsonWriter
    if as_onnx:
        try:
            from .export_onnx import OnnxWriter, remove_earlier_export
        except ModuleNotFoundError as error:
            raise UsageError(f"--format onnx needs opconform's `onnx` extra: {error}") from None
        kept = [spec for spec in specs if spec.built_in and spec.fields.source == "ONNX"]
        for spec in (spec for spec in specs if spec not in kept and (options.names_exactly(spec.op) or not kept)):
            raise UsageError(f"{spec.op} is not one of ONNX's operators, so --format onnx cannot carry it")
        specs, writer = kept, OnnxWriter
        limits = dataclasses.replace(limits, views=False, inplace=False, validates=False)
        options = dataclasses.replace(options, signatures=options.signatures or _ONNX_SIGNATURES)
        remove_earlier_export(folder)
    operators = [
        _export(_plan(spec, oracle, options, limits), writer(spec, folder), options, max_elements) for spec in specs
    ]
    manifest = {"format": FORMAT, "seed": options.seed, "signatures": options.signatures, "opset": options.opset}
    write_atomically(folder / "manifest.json", json.dumps(manifest | {"operators": operators}, indent=1))
    return operators


def _plan(spec: Spec, oracle: Oracle, options: Options, limits: Limits) -> Plan:
    """A small dtype is exported only if the narrowing names it."""
    only, others = options.narrowing(spec), helpers(oracle.catalogue, spec)
    limits = dataclasses.replace(
        limits,
        dtypes=USUAL_DTYPES.union(only.dtypes if only.dtypes != Narrowing().dtypes else ()),
        only=only & Narrowing(layouts=tuple(each for each in LAYOUTS if each not in FAR)),
        helpers_only=options.helpers_narrowing(map(oracle.catalogue.__getitem__, others)),
        absent=frozenset(
            op for op in others if not (limits.validates and oracle.catalogue[op].exists_at(limits.opset))
        ),
    )
    return Plan(Generator(spec, oracle, limits), options.seed, options.cases)


def _export(plan: Plan, writer: Writer, options: Options, max_elements: int) -> dict[str, Any]:
    spec, left_out, written = plan.generator.spec, dict[str, str](), set[bytes]()
    for index in plan.numbers():
        with contextlib.suppress(NoCaseError):
            recipe = plan.recipe(index)
            if (recipe and recipe.elements > max_elements) or (case := plan.case(index)).elements > max_elements:
                named = [name for name, number in plan.named.items() if number == index]
                left_out |= dict.fromkeys(["larger cases", *named], f"--max-elements is {max_elements:,}")
            elif obstacle := writer.obstacle(case):
                left_out[obstacle] = "the format cannot carry them"
            elif options.signatures and len(written := written | signatures(case)) > options.signatures:
                late = (name for name, number in plan.named.items() if number is None or number >= index)
                left_out |= dict.fromkeys(late, "it is past the budget of signatures")
                break
            else:
                writer.add(index, case)
    return {
        "op": spec.op,
        "digest": spec.digest,
        "cases": writer.close(),
        "defaults": {attr.name: attr.default for attr in spec.attrs if attr.default is not None},
        "excluded": options.narrowing(spec).excluded(spec),
        "left_out": plan.left_out | left_out,
    }
