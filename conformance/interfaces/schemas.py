"""The published JSON Schemas."""

from collections.abc import Callable
from typing import Any

import msgspec

from ...reports.schema import record_schema
from ...spec.schema import SpecFields
from ..triage.baseline import BaselineFields


def _spec_schema() -> dict[str, Any]:
    """A template may supply any field but these two, so nothing else is required of a file."""
    schema = msgspec.json.schema(SpecFields)
    for name, definition in schema["$defs"].items():
        if name != SpecFields.__name__:
            definition["required"] = []
        for field in definition["properties"].values():
            if "additionalProperties" in field:  # null removes one of the template's entries.
                field["additionalProperties"] = {"anyOf": [field["additionalProperties"], {"type": "null"}]}
    return schema


SCHEMAS: dict[str, Callable[[], dict[str, Any]]] = {
    "spec": _spec_schema,
    "baseline": lambda: msgspec.json.schema(BaselineFields),
    "run": record_schema,
}
