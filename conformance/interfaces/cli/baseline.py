"""`opconform baseline`"""

from pathlib import Path

import click

from . import shared
from .errors import NoVerdict, no_verdict_on_error


@click.command()
@click.argument("file", type=shared.PATH)
@click.argument("record", metavar="[RUN]", type=shared.PATH, default="opconform-report")
@click.option("--reason", help="The reason for the new entries.  [default: each failure's message]")
def baseline(file: Path, record: Path, reason: str | None) -> None:
    """Write or update the baseline FILE from a run.

    Adds an entry for each new failure of RUN (by default opconform-report), removes those that RUN found
    stale, and keeps the rest, comments included.
    """
    with no_verdict_on_error():
        from ....reports.store import read_run
        from ..baseline_writing import update_baseline

        run = read_run(record)
        if not run.complete:
            raise NoVerdict(f"{record} is an incomplete run. Finish a run first.")
        added, removed = update_baseline(file, run, reason)
    click.echo("\n".join([*added, f"{file}: {len(added)} added, {removed} removed"]))
