"""The JSON Schema of the run record."""

from typing import Any

import msgspec

from .record import FORMAT, Run


def record_schema() -> dict[str, Any]:
    schema = msgspec.json.schema(Run)
    schema["$defs"]["Run"]["properties"]["format"]["const"] = FORMAT
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"opconform run record, format {FORMAT}",
        **schema,
    }
