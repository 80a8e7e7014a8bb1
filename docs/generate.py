"""Writes the pages and schemas that are derived from the specs and baselines: `nox -s docs`."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path

from findings_pages import findings_pages

from opconform.conformance.interfaces.schemas import SCHEMAS
from opconform.spec.catalogue import Catalogue
from opconform.spec.markdown import markdown

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by `nox -s docs`. -->\n"


def operator_pages() -> Iterator[tuple[str, str]]:
    rows = []
    for family, members in itertools.groupby(Catalogue().select(), key=lambda spec: spec.family):
        specs = list(members)
        yield f"operators/{family}.md", "\n".join([NOTICE, f"# {family.capitalize()}\n", *map(markdown, specs)])
        links = ", ".join(f"[{spec.op}]({family}.md#{spec.op.lower()})" for spec in specs)
        rows.append(f"| [{family}]({family}.md) | {links} |\n")
    head = "# Operators\n\nConditions and shapes are in [the spec language](../specs.md#expressions).\n\n"
    yield "operators/README.md", f"{NOTICE}\n{head}| Family | Operators |\n|---|---|\n{''.join(rows)}"


def pages() -> dict[str, str]:
    schemas = {f"schemas/{kind}.schema.json": json.dumps(make(), indent=2) + "\n" for kind, make in SCHEMAS.items()}
    findings = {name: f"{NOTICE}\n{text}" for name, text in findings_pages()}
    return {**dict(operator_pages()), **findings, **schemas}


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).parent.mkdir(exist_ok=True)
        (DOCS / name).write_text(text)
