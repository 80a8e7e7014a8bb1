"""`opconform report`"""

from pathlib import Path

import click

from .errors import NoVerdict


@click.command()
@click.argument("runs", metavar="RUN...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(path_type=Path),
    default="opconform-merged",
    show_default=True,
    help="Where to write report.html, junit.xml and summary.md.",
)
def report(runs: tuple[Path, ...], out: Path) -> None:
    """Merge runs into one matrix, with their trend.

    A RUN is a run.json or a folder that holds one. For each cell, the latest run counts.
    Exits 0 once the report is written, whatever it shows, and 2 if a run is unreadable or incomplete.
    """
    from rich.console import Console

    from opconform.reports.escaping import printable
    from opconform.reports.files import write_matrix
    from opconform.reports.matrix import Matrix, Source
    from opconform.reports.store import OutputError, RecordError
    from opconform.reports.terminal import print_matrix

    try:
        matrix = Matrix([Source.read(path) for path in dict.fromkeys(runs)])
        write_matrix(matrix, out)
    except (RecordError, OutputError) as error:
        raise NoVerdict(str(error)) from error
    print_matrix(matrix, Console())
    click.echo(printable(f"Report: {out / 'report.html'}"))
    if incomplete := matrix.incomplete():
        raise NoVerdict(incomplete[0])
