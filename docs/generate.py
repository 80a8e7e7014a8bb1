"""Writes the pages and schemas that are derived from the specs and baselines: `nox -s docs`."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path

from opconform.conformance.interfaces.schemas import SCHEMAS
from opconform.conformance.triage.baseline import SHIPPED, BaselineFields, EntryFields
from opconform.spec.catalogue import Catalogue
from opconform.spec.documents import Document, convert
from opconform.spec.markdown import markdown

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by `nox -s docs`. -->\n"


def shipped(library: str) -> Iterator[tuple[dict[str, list[str]], EntryFields]]:
    for path in sorted((SHIPPED / library).glob("*.yaml")):
        document = Document(path)
        fields = convert(document.data, BaselineFields, document.place)
        yield from ((fields.versions, entry) for entry in fields.known or ())


def libraries() -> list[str]:
    return sorted(path.name for path in SHIPPED.iterdir() if path.is_dir())


def operator_pages() -> Iterator[tuple[str, str]]:
    rows = []
    for family, members in itertools.groupby(Catalogue().select(), key=lambda spec: spec.family):
        specs = list(members)
        yield f"operators/{family}.md", "\n".join([NOTICE, f"# {family.capitalize()}\n", *map(markdown, specs)])
        links = ", ".join(f"[{spec.op}]({family}.md#{spec.op.lower()})" for spec in specs)
        rows.append(f"| [{family}]({family}.md) | {links} |\n")
    head = "# Operators\n\nConditions and shapes are in [the spec language](../specs.md#expressions).\n\n"
    yield "operators/README.md", f"{NOTICE}\n{head}| Family | Operators |\n|---|---|\n{''.join(rows)}"


def findings() -> str:
    blocks, rows = [], []
    for library in libraries():
        faults: dict[str, list[EntryFields]] = {}
        versions: dict[str, list[str]] = {}
        for stated, entry in shipped(library):
            versions |= stated
            if entry.proof:
                faults.setdefault(entry.proof, []).append(entry)
        named = "; ".join(f"{name} {', '.join(numbers)}" for name, numbers in versions.items())
        rows.append(f"| [{library}](#{library.replace('.', '')}) | {named} | {len(faults)} |\n")
        blocks.append(f"## {library}\n")
        for proof, entries in faults.items():
            ids = ", ".join(dict.fromkeys(f"`{entry.id}`" for entry in entries))
            reason = " ".join(entries[0].reason.split())
            title = f"Proof (ends with <code>{entries[0].raises}</code>)" if entries[0].raises else "Proof"
            blocks.append(f"{ids}: {reason}\n")
            blocks.append(f"<details><summary>{title}</summary>\n\n```python\n{proof}```\n\n</details>\n")
    head = (
        "# Findings\n\n"
        "Faults that opconform finds in other libraries, each model-labelled against the standard's text.\n"
        "Each is in a [shipped baseline](baselines.md#shipped-baselines). Its proof uses only that library.\n"
        "Where the fault shows, the proof fails its last assertion, or ends with the exception or signal that is\n"
        "named beside it. Some faults need a particular processor; an earlier assertion is such a precondition.\n\n"
        "| Backend | Versions | Faults |\n|---|---|--:|\n"
    )
    return "\n".join([NOTICE, head + "".join(rows), *blocks])


def pages() -> dict[str, str]:
    schemas = {f"schemas/{kind}.schema.json": json.dumps(make(), indent=2) + "\n" for kind, make in SCHEMAS.items()}
    return {**dict(operator_pages()), "findings.md": findings(), **schemas}


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).parent.mkdir(exist_ok=True)
        (DOCS / name).write_text(text)
