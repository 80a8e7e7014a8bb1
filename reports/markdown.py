"""Markdown that fits a pull-request comment.

A record's text appears only in code spans and code blocks, where markup and mentions do nothing.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .comparison import Comparison
from .escaping import printable
from .matrix import Matrix
from .text import caveats, format_failure
from .verdict import KINDS, STATES, closing_line, kind_of

MAX_BYTES = 65_536
_RESERVE = 2_000
"""The bytes that a long section leaves for each later one."""


class _Section(NamedTuple):
    title: str
    items: list[str]
    header: str = ""


def summary_markdown(matrix: Matrix) -> str:
    states = [state for state in STATES if any(column.states[state] for column in matrix.columns)]
    counts = Counter((column, kind_of(failure)) for column, _, failure in matrix.failures())
    kinds = [kind for kind in KINDS if any(counts[column, kind] for column in matrix.columns)]
    backends = [
        _row(
            [_code(column.info.name, 100), _code(column.info.device, 100)]
            + [column.states[state] for state in states]
            + [counts[column, kind] for kind in kinds]
        )
        for column in matrix.columns
    ]
    titles = [*states, *(KINDS[kind][1] for kind in kinds)]
    header = _row(["Backend", "Device", *titles]) + _row(["---", "---", *["--:"] * len(titles)])
    failures = [
        _block(format_failure(column.label, failure, cell.source.folder))
        + (f"Failing since {cell.failing_since} UTC.\n\n" if cell.failing_since else "")
        for column, cell, failure in matrix.failures()
    ]
    notes = caveats(matrix.run)
    sections = [
        _Section("Incomplete runs", _bullets(matrix.incomplete())),
        _Section("Backends", backends, header),
        _Section("New failures", failures),
        _Section("Stale baseline entries", _bullets(notes.pop("stale", []))),
        *(_Section(label.capitalize(), _bullets(lines)) for label, lines in notes.items()),
    ]
    return _fit(f"## opconform\n\n**{closing_line(matrix.run)}**\n", sections, "report.html")


def comparison_markdown(comparison: Comparison) -> str:
    sections = [_Section("How the runs differ", _bullets(comparison.notes))]
    for kind, changes in comparison.changes.items():
        items = list(map(_block, changes)) if kind.shows_failures else _bullets(changes)
        sections.append(_Section(kind, items))
    return _fit(f"## opconform compare\n\n**{comparison.closing_line}**\n", sections, "compare.html")


def _fit(text: str, sections: list[_Section], whole: str) -> str:
    """Appends what fits of each section. `whole` is the file that holds everything."""
    sections = [section for section in sections if section.items]
    for index, (title, items, header) in enumerate(sections):
        text += f"\n### {title} ({len(items):,})\n\n{header}"
        cut = f"\n_{{:,}} of {len(items):,} cut to fit a comment; see {whole}._\n"
        room = MAX_BYTES - len(text.encode()) - 2 * len(cut) - _RESERVE * (len(sections) - index - 1)
        kept = []
        for item in items:
            if (size := len(item.encode())) <= room:
                kept.append(item)
                room -= size
        text += "".join(kept) + (cut.format(len(items) - len(kept)) if kept != items else "")
    return text


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str, limit: int = 600) -> str:
    text = printable(text, limit)
    fence, pad = _fence(text, 1), " " * ("`" in text)
    return text and f"{fence}{pad}{text}{pad}{fence}"


def _block(text: str) -> str:
    text = "\n".join(printable(line, 1000) for line in text.splitlines())
    fence = _fence(text, 3)
    return f"{fence}text\n{text}\n{fence}\n\n"


def _bullets(lines: Iterable[str]) -> list[str]:
    return [f"- {_code(line)}\n" for line in lines]


def _row(cells: Iterable[object]) -> str:
    return "| " + " | ".join(str(cell).replace("|", r"\|") for cell in cells) + " |\n"
