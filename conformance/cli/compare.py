"""`opconform compare`"""

from pathlib import Path

import click

from .errors import no_verdict_on_error


@click.command()
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option("--old-backend", metavar="NAME", help="Compare only this backend, or device, of OLD.")
@click.option("--new-backend", metavar="NAME", help="The same for NEW. Each defaults to the other.")
@click.option("--out", metavar="DIR", type=click.Path(path_type=Path), help="Write compare.html and compare.md here.")
def compare(old: Path, new: Path, old_backend: str | None, new_backend: str | None, out: Path | None) -> None:
    """List what changed between two runs.

    OLD and NEW are each a run.json or a folder that holds one, and may be the same. Exits 1 for a new failure
    or lost support, and 2 if a run is unreadable or incomplete, or they have nothing in common.
    """
    with no_verdict_on_error():
        from rich.console import Console

        from ...reports.comparison import compare_runs
        from ...reports.files import write_comparison
        from ...reports.matrix import Source
        from ...reports.terminal import print_comparison

        sources = Source.read(old), Source.read(new)
        comparison = compare_runs(*sources, old_backend=old_backend, new_backend=new_backend)
        print_comparison(comparison, Console())
        if out:
            write_comparison(comparison, out)
    click.get_current_context().exit(comparison.exit_code)
