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

    OLD and NEW are each a run.json or a folder that holds one, and may be the same. Exits 1 for a new or grown
    failure or lost support, and 2 if a run is unreadable, incomplete or inconclusive, or they have nothing in common.
    """
    with no_verdict_on_error():
        from rich.console import Console

        from ....backends.names import plain_name
        from ....reports.comparison import compare_runs
        from ....reports.files import write_comparison
        from ....reports.folder import check_ours
        from ....reports.terminal import print_comparison
        from ..sources import read_source

        sources = read_source(old), read_source(new)
        names = [name and plain_name(name) for name in (old_backend, new_backend)]
        comparison = compare_runs(*sources, old_backend=names[0], new_backend=names[1])
        print_comparison(comparison, Console())
        if out:
            check_ours(out, ("compare.html", "compare.md"))
            write_comparison(comparison, out)
    click.get_current_context().exit(comparison.exit_code)
