"""The `opconform` command. Each subcommand imports what it needs when it runs, so that `--help` is quick."""

import io
import sys

import click

from .baseline import baseline
from .compare import compare
from .export import export
from .new_backend import new_backend
from .report import report
from .run import replay, run
from .specs import lint, list_operators, schema, show


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="opconform")
def main() -> None:
    """Check tensor-operator backends against their specs."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


for _command in (run, replay, baseline, report, compare, export, list_operators, show, lint, schema, new_backend):
    main.add_command(_command)
