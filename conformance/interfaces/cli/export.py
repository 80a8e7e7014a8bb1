"""`opconform export`"""

from pathlib import Path
from typing import Any

import click

from . import shared
from .errors import NoVerdict, no_verdict_on_error


@click.command()
@shared.ops
@shared.specs
@shared.seed
@shared.cases
@shared.signatures
@shared.opset
@shared.typical
@shared.narrowing
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "onnx"]),
    default="json",
    show_default=True,
    help="JSON and raw bytes, or the folders that ONNX runtimes read: valid calls only, of 50 signatures by default.",
)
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
def export(out: Path, max_elements: int, form: str, **given: Any) -> None:
    """Freeze cases with their expected results, for backends with no Python."""
    with no_verdict_on_error():
        from ....reports.escaping import printable
        from ....reports.text import some
        from ...running.options import Options
        from ..export import export as write

        operators = write(Options.resolve(**given, strict=False), out, max_elements, as_onnx=form == "onnx")
    notes: dict[str, list[str]] = {}
    for operator in operators:
        for note in [f"EXCLUDED    {kind}" for kind in operator["excluded"]] + [
            f"LEFT OUT    {what}: {why}" for what, why in operator["left_out"].items()
        ]:
            notes.setdefault(note, []).append(operator["op"])
    for note, ops in notes.items():
        click.echo(printable(f"{note}  ({some(ops, 'operator')})"))
    if not (count := sum(operator["cases"] for operator in operators)):
        raise NoVerdict("no case is left to export")
    click.echo(f"{count:,} cases in {out}")
