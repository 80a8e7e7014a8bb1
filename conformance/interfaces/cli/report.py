"""`opconform report`"""

from pathlib import Path

import click

from .errors import NoVerdict, no_verdict_on_error


@click.command()
@click.argument("runs", metavar="RUN...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(path_type=Path),
    default="opconform-merged",
    show_default=True,
    help="Where to write run.json, report.html, junit.xml and summary.md.",
)
def report(runs: tuple[Path, ...], out: Path) -> None:
    """Merge runs into one matrix, with their trend.

    A RUN is a run.json or a folder that holds one. For each cell, the latest run counts, and an earlier
    failure stands until a run that is as thorough passes.
    Exits 0 once the report is written, whatever it shows, and 2 if a run is unreadable or incomplete.
    """
    with no_verdict_on_error():
        from rich.console import Console

        from ....reports.escaping import printable
        from ....reports.files import write_matrix
        from ....reports.folder import RUN_FILES, check_ours, set_record_aside
        from ....reports.matrix import Matrix
        from ....reports.store import RECORD_NAME, record_path, write_run
        from ....reports.terminal import print_matrix
        from ..sources import read_source

        if any(record_path(path).resolve() == (out / RECORD_NAME).resolve() for path in runs):
            raise NoVerdict(printable(f"the merged record would replace the run in {out}. Choose another --out."))
        matrix = Matrix([read_source(path) for path in dict.fromkeys(runs)], merging=True)
        check_ours(out, RUN_FILES)
        set_record_aside(out)
        write_matrix(matrix, out)
        write_run(matrix.record(out), out)
    print_matrix(matrix, Console())
    click.echo(printable(f"Report: {out / 'report.html'}"))
    if incomplete := matrix.incomplete():
        raise NoVerdict(incomplete[0])
