"""`opconform export`"""

from pathlib import Path
from typing import Any

import click

from . import shared
from .errors import no_verdict_on_error


@click.command()
@shared.ops
@shared.specs
@shared.seed
@shared.cases
@click.option(
    "--max-elements",
    metavar="N",
    type=click.IntRange(1),
    default=4096,
    show_default=True,
    help="Leave out cases with a larger tensor.",
)
@click.option(
    "--out", metavar="DIR", type=shared.PATH, default="opconform-cases", show_default=True, help="Where to write."
)
def export(out: Path, max_elements: int, **given: Any) -> None:
    """Freeze cases with their expected results, as JSON and raw bytes, for backends with no Python."""
    with no_verdict_on_error():
        from ....spec.catalogue import Catalogue
        from ...oracle.oracle import Oracle
        from ...running.options import Options
        from ..export import export as write

        options = Options.resolve(**given, strict=False)
        catalogue = Catalogue(options.specs)
        count = write(catalogue.select(options.ops), Oracle(catalogue), out, options.seed, options.cases, max_elements)
    click.echo(f"{count:,} cases in {out}")
