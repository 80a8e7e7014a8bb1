"""`opconform new-backend`"""

from pathlib import Path

import click

from . import shared
from .errors import NoVerdict, no_verdict_on_error


@click.command("new-backend")
@click.argument("name")
@shared.ops
@shared.specs
def new_backend(name: str, ops: tuple[str, ...], specs: tuple[Path, ...]) -> None:
    """Write the skeleton of a backend into this folder, with a pytest file, a nox session and a CI workflow.

    No existing file is changed.
    """
    with no_verdict_on_error():
        from ....reports.store import check_writable, write_atomically
        from ....spec.catalogue import Catalogue
        from ..skeleton import skeleton

        files = skeleton(name, Catalogue(specs).select(ops))
        backend = next(iter(files))
        if backend.exists():
            raise NoVerdict(f"{backend} exists already. Choose another name, or move it away.")
        for path, text in files.items():
            if path.exists():
                click.echo(f"Kept {path}. Add this to it:\n\n{text}")
            else:
                check_writable(path.parent)
                write_atomically(path, text)
                click.echo(f"Wrote {path}")
    click.echo(f"Next: run `opconform run`, then open {backend}.")
