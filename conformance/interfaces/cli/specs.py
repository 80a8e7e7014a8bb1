"""`opconform list`, `show`, `lint` and `schema`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import shared
from .errors import NoVerdict, no_verdict_on_error

if TYPE_CHECKING:
    from ....spec.catalogue import Catalogue


def _catalogue(specs: tuple[Path, ...], opset: int | None) -> "Catalogue":
    from ....spec.catalogue import Catalogue
    from ...running.options import Options

    options = Options.resolve(specs=specs, opset=opset, strict=False)
    return Catalogue(options.specs, options.opset)


@click.command("list")
@shared.ops
@shared.specs
@shared.opset
def list_operators(ops: tuple[str, ...], specs: tuple[Path, ...], opset: int | None) -> None:
    """List the operators, by family."""
    with no_verdict_on_error():
        from ....reports.escaping import printable

        rows = _catalogue(specs, opset).summaries(ops)
    widths = [max(len(row[column]) for row in rows) for column in (0, 1)]
    for op, family, summary in rows:
        click.echo(printable(f"{op:{widths[0]}}  {family:{widths[1]}}  {summary}"))


@click.command()
@click.argument("op")
@shared.specs
@shared.opset
def show(op: str, specs: tuple[Path, ...], opset: int | None) -> None:
    """Show what an operator must do."""
    with no_verdict_on_error():
        from rich.console import Console
        from rich.markdown import Markdown

        from ....reports.escaping import printable
        from ....spec.markdown import markdown

        text = "\n".join(map(printable, "\n".join(map(markdown, _catalogue(specs, opset).select([op]))).splitlines()))
    console = Console()
    console.print(Markdown(text)) if console.is_terminal else click.echo(text)


@click.command()
@shared.ops
@shared.specs
@shared.opset
def lint(ops: tuple[str, ...], specs: tuple[Path, ...], opset: int | None) -> None:
    """Check specs: every clause is reachable, valid cases trip none, the reference agrees, and spoilt results fail.

    With --spec and no --op, only your own specs. Exits 2 if any is wrong.
    """
    with no_verdict_on_error():
        from ...oracle.oracle import Oracle
        from ..lint import problems

        catalogue = _catalogue(specs, opset)
        chosen, oracle = catalogue.select(ops or catalogue.own), Oracle(catalogue)
        found = [str(problem) for spec in chosen for problem in problems(spec, oracle)]
    if found:
        raise NoVerdict("\n".join(found))
    click.echo(f"No problem in {len(chosen)} of {len(chosen)} specs")


@click.command()
@click.argument("kind", type=click.Choice(["spec", "baseline", "run"]))
def schema(kind: str) -> None:
    """Print the JSON Schema of a spec, a baseline or a run record."""
    import json

    from ..schemas import SCHEMAS

    click.echo(json.dumps(SCHEMAS[kind](), indent=2))
