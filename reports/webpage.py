"""The HTML reports: each is one page that works offline."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from .comparison import Comparison
from .escaping import map_strings, printable
from .matrix import Cell, Matrix
from .record import Failure
from .text import caveats, cover_text, failure_notes, rerun_command
from .verdict import KINDS, STATES, exit_code, kind_of, known_failures, new_failures, state_of, totals, verdict

MAX_SCRIPT_BYTES = 32 * 1024
MAX_HISTORY = 30
"""The most runs that a cell's details show."""

_TEMPLATES = Path(__file__).with_name("templates")


def report_page(matrix: Matrix) -> str:
    columns = [
        {
            "label": column.label,
            "device": column.info.device,
            "cells": [_details(cell) for cell in column.cells.values()],
            "trend": [{"date": source.date, "states": states} for source, states in column.trend],
        }
        for column in matrix.columns
    ]
    counts = Counter(map(state_of, matrix.run.results))
    return _render(
        "report.html",
        verdict=verdict(matrix.run),
        totals=totals(matrix.run),
        exit_code=exit_code(matrix.run),
        matrix=matrix,
        counts={state: counts[state] for state in STATES if counts[state]},
        incomplete=matrix.incomplete(),
        caveats=caveats(matrix.run),
        state_of=state_of,
        kind_text=_kind_text,
        data={"states": STATES, "columns": map_strings(printable, columns)},
    )


def comparison_page(comparison: Comparison) -> str:
    return _render(
        "comparison.html",
        verdict=comparison.verdict,
        totals=comparison.totals,
        exit_code=comparison.exit_code,
        comparison=comparison,
    )


def _details(cell: Cell) -> dict[str, Any]:
    """What the page's script shows behind a cell."""
    result = cell.result
    history = cell.history[-MAX_HISTORY:] if len(cell.history) > 1 else []
    return {
        **msgspec.to_builtins(replace(result, failures=[], effort=None)),
        "entries": [(f"{e.id} when {e.when}", cover_text(result, e.id, e.covered, e.failing)) for e in result.entries],
        "state": state_of(result),
        "date": cell.source.date,
        "complete": cell.source.run.complete,
        "since": cell.failing_since,
        "failures": [_failure(failure, cell.source.folder) for failure in new_failures(result)],
        "known": [_failure(failure, cell.source.folder) for failure in known_failures(result)],
        "history": [(source.date, state_of(past), past.worst_error) for source, past in history],
    }


def _kind_text(failure: Failure) -> str:
    return KINDS[kind_of(failure)][0]


def _failure(failure: Failure, folder: Path | None) -> dict[str, Any]:
    return {
        **msgspec.to_builtins(replace(failure, case=None, evidence=None, found_with=None)),
        "kind": _kind_text(failure),
        "notes": failure_notes(failure),
        "rerun": rerun_command(failure, folder),
        "script": _script_lines(failure, folder),
    }


def _script_lines(failure: Failure, folder: Path | None) -> list[str]:
    """The reproducer, if it is a small script under the folder: a record may name any path."""
    if folder is not None and failure.reproducer:
        with suppress(OSError, ValueError, RuntimeError):
            path = (folder / failure.reproducer).resolve()
            ours = path.is_relative_to(folder.resolve()) and path.suffix == ".py" and path.is_file()
            if ours and path.stat().st_size <= MAX_SCRIPT_BYTES:
                return path.read_text(encoding="utf-8").splitlines()
    return []


def _render(template: str, **context: object) -> str:
    import jinja2  # Slow to import, and only needed here.
    from markupsafe import Markup

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals["asset"] = lambda name: Markup((_TEMPLATES / name).read_text(encoding="utf-8"))
    return environment.get_template(template).render(context)
