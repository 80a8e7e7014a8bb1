"""Writes the reports that go with a record."""

from pathlib import Path

from .comparison import Comparison
from .junit import junit_xml
from .markdown import comparison_markdown, summary_markdown
from .matrix import Matrix, RunSource
from .record import Run
from .store import write_atomically
from .webpage import comparison_page, report_page


def write_reports(run: Run, folder: Path) -> None:
    """Writes report.html, junit.xml and summary.md. The run's reproducers should be in `folder` already."""
    write_matrix(Matrix([RunSource(run, folder)]), folder)


def write_matrix(matrix: Matrix, folder: Path) -> None:
    write_atomically(folder / "report.html", report_page(matrix))
    write_atomically(folder / "junit.xml", junit_xml(matrix))
    write_atomically(folder / "summary.md", summary_markdown(matrix))


def write_comparison(comparison: Comparison, folder: Path) -> None:
    write_atomically(folder / "compare.html", comparison_page(comparison))
    write_atomically(folder / "compare.md", comparison_markdown(comparison))
