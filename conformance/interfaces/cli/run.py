"""`opconform run` and `opconform replay`"""

import dataclasses
import re
import signal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from . import shared
from .errors import no_verdict_on_error

if TYPE_CHECKING:
    from ...running.runner import Runner


def _shard(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[int, int] | None:
    match = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text or "")
    if text is not None and not match:
        raise click.BadParameter("write it like 2/4")
    return (int(match[1]), int(match[2])) if match else None


def _extents(context: click.Context, parameter: click.Parameter, texts: tuple[str, ...]) -> dict[str, list[int]] | None:
    extents: dict[str, list[int]] = {}
    for text in texts:
        if not (match := re.fullmatch(r"(.+)=((\s*\d{1,9}\s*,)*\s*\d{1,9}\s*)", text)):
            raise click.BadParameter("write it like sequence=1,512")
        extents.setdefault(match[1].strip(), []).extend(map(int, match[2].split(",")))
    return extents or None


@click.command()
@shared.backends
@shared.ops
@shared.specs
@shared.seed
@shared.cases
@shared.signatures
@shared.opset
@click.option(
    "--model", metavar="FILE", type=shared.PATH, help="Test the nodes of this ONNX model, and calls near them."
)
@click.option(
    "--extent",
    "extents",
    metavar="NAME=N,...",
    multiple=True,
    callback=_extents,
    help="Values for one of the model's symbolic extents. Repeatable.",
)
@shared.typical
@shared.narrowing
@shared.jobs
@click.option("--strict/--no-strict", default=None, help="Fail on a missing operator or an unsupported case.")
@shared.baseline
@shared.shipped_baselines
@click.option("--out", metavar="DIR", type=shared.PATH, help="Where to write.  [default: opconform-report]")
@click.option(
    "--time",
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    help="A budget for the whole run, spent on the most telling cases first.",
)
@shared.timeout
@click.option("--shard", metavar="I/N", callback=_shard, help="Run only the I-th of N even parts, counted from 1.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this dask.distributed cluster.")
@click.option(
    "--sweep/--no-sweep", default=True, help="Whether to run the sweep past the core. It is the same for every seed."
)
@click.option("--huge", is_flag=True, help="Add a case of over 2^31 elements for each operator.")
def run(**given: Any) -> None:
    """Check backends against the specs.

    With no --backend, each of numpy, torch, torch@cuda and cupy that is usable here.
    Exits 0 if nothing failed, 1 if something did, and 2 if there is no verdict.
    """
    with no_verdict_on_error():
        from ...running.process import start_spare

        if given["jobs"] != 0:
            start_spare()
        from ...running.options import Options
        from ..api import runner_for

        options = Options.resolve(**given)
        _finish(runner_for(dataclasses.replace(options, out=options.out or Path("opconform-report"))))


@click.command()
@click.argument("record", metavar="RUN", type=shared.PATH)
@shared.backends
@shared.ops
@shared.specs
@shared.opset
@shared.jobs
@shared.baseline
@shared.shipped_baselines
@shared.timeout
@click.option(
    "--out", metavar="DIR", type=shared.PATH, default="opconform-replay", show_default=True, help="Where to write."
)
def replay(record: Path, **given: Any) -> None:
    """Run a record's failures again, on the backends that had them or on --backend.

    Without --backend, each must be built in or named in the settings.
    Exits 0 if they all pass now, 1 if any fails, and 2 if any cannot be judged.
    """
    with no_verdict_on_error():
        from ....reports.store import read_run
        from ...running.options import Options
        from ...running.replay import Replay

        options = dataclasses.replace(Options.resolve(**given, strict=False), ops=given["ops"], time=None)
        _finish(Replay(read_run(record), options, chosen=bool(given["backends"])))


def _finish(runner: "Runner") -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from ....reports.escaping import printable
    from ....reports.terminal import print_run
    from ....reports.verdict import exit_code
    from ..api import complete

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    errors = Console(stderr=True)
    hidden = not errors.is_terminal or runner.options.jobs == 0
    with (
        runner,
        Progress(
            *Progress.get_default_columns(), MofNCompleteColumn(), console=errors, transient=True, disable=hidden
        ) as bar,
    ):
        task = bar.add_task("Loading", total=None)

        def advance() -> None:
            done = sum(result.status != "unavailable" for result in runner.record.results)
            bar.update(task, description="Checking", total=len(runner.units()), completed=done)

        record = complete(runner, advance)
    print_run(record, Console(), runner.options.out)
    for advice in runner.advice():
        click.echo(printable(advice))
    raise click.exceptions.Exit(exit_code(record))
