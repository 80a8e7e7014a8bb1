"""Prints runs and comparisons."""

from pathlib import Path

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from .comparison import Comparison
from .escaping import printable
from .matrix import Cell, Column, Matrix, RunSource
from .record import Run
from .text import caveats, format_failure
from .verdict import closing_line, exit_code, state_of

_STYLES = {"pass": "green", "partial": "cyan", "known": "yellow", "relaxed": "yellow", "inconclusive": "yellow"}
_STYLES |= {"fail": "bold red", "stale": "bold red"}
_EXIT_STYLES = ("bold green", "bold red", "bold yellow")
_ALWAYS_IN_FULL = ("unavailable", "inconclusive", "known", "relaxed", "excluded", "stale")
_MAX_LINES = 6


def print_run(run: Run, console: Console, folder: Path | None = None) -> None:
    """Prints a run. `folder` is where its record is, for the commands that run its reproducers."""
    print_matrix(Matrix([RunSource(run, folder)]), console)


def print_matrix(matrix: Matrix, console: Console) -> None:
    _print_tables(matrix, console)
    for column, cell, failure in matrix.failures():
        _print_failure(console, format_failure(column.label, failure, cell.source.folder))
        if cell.failing_since:
            _print(console, f"  since     {cell.failing_since} UTC")
        console.print()
    notes = caveats(matrix.run) | {"incomplete": matrix.incomplete()}
    for label, lines in notes.items():
        if label not in _ALWAYS_IN_FULL and len(lines) > _MAX_LINES + 1:
            lines = [*lines[:_MAX_LINES], f"and {len(lines) - _MAX_LINES} more, in report.html"]
        for line in lines:
            _print(console, f"{label.upper():<11} ", _STYLES.get(label, "dim"), line)
    if any(notes.values()):
        console.print()
    _print(console, closing_line(matrix.run), _EXIT_STYLES[exit_code(matrix.run)])


def print_comparison(comparison: Comparison, console: Console) -> None:
    for kind, changes in comparison.changes.items():
        _print(console, f"{kind} ({len(changes):,})", "bold red" if kind.regression else "bold")
        for change in changes:
            if kind.shows_failures:
                _print_failure(console, change)
            else:
                _print(console, f"  {change}")
        console.print()
    for note in comparison.notes:
        _print(console, "NOTE ", "yellow", note)
    _print(console, comparison.closing_line, _EXIT_STYLES[comparison.exit_code])


def _print_tables(matrix: Matrix, console: Console) -> None:
    """One table, or as many as it takes to fit the columns. Operators that no backend has get no row."""
    present = {cell.result.op for _, cell in matrix.cells() if state_of(cell.result) != "missing"}
    if not present:
        return
    names = {op: _text(console, printable(op, 40)) for op in present}
    start = max(len("operator"), *map(len, names.values())) + 2
    groups: list[list[Column]] = []
    room = 0
    for column in matrix.columns:
        texts = [*_heading(column), *(_cell(cell).plain for cell in column.cells.values())]
        width = min(max(map(cell_len, texts)), 28) + 3
        if width > room or not groups:
            groups.append([])
            room = console.width - start
        groups[-1].append(column)
        room -= width
    for group in groups:
        table = Table("operator", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for column in group:
            table.add_column(_text(console, "\n".join(_heading(column))), max_width=28, overflow="fold")
        for family, ops in matrix.families.items():
            if len(matrix.families) > 1 and present.intersection(ops):
                table.add_row(_text(console, printable(family, 40) or "other", "bold underline"))
            for op in filter(present.__contains__, ops):
                table.add_row(names[op], *(_cell(column.cells.get(op)) for column in group))
        console.print(table)
        console.print()


def _heading(column: Column) -> list[str]:
    return [printable(text, 80) for text in (column.info.name, column.info.device) if text]


def _cell(cell: Cell | None) -> Text:
    if cell is None:
        return Text("-", "dim")
    state = state_of(cell.result)
    word = "FAIL" if state == "fail" else state
    cases = f" {cell.result.cases:>{max(12 - len(word), 0)},}" if cell.result.cases else ""
    return Text.assemble((word, _STYLES.get(state, "dim")), (cases, "dim"))


def _print_failure(console: Console, text: str) -> None:
    first, newline, rest = text.partition("\n")
    _print(console, first, "bold red", newline + rest)


def _print(console: Console, text: str, style: str = "", rest: str = "") -> None:
    """Prints without wrapping, so that a command can be copied."""
    console.print(Text.assemble(_text(console, text, style), _text(console, rest)), soft_wrap=True)


def _text(console: Console, text: str, style: str = "") -> Text:
    """Text that rich does not read as markup, and that the console can encode."""
    return Text(text.encode(console.encoding, "backslashreplace").decode(console.encoding), style)
