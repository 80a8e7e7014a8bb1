"""The `opconform` command. Each subcommand imports what it needs when it runs, so that `--help` is quick."""

import errno
import io
import sys
from typing import Any

import click

from .baseline import baseline
from .compare import compare
from .export import export
from .new_backend import new_backend
from .report import report
from .run import replay, run
from .specs import lint, list_operators, schema, show


class _Stream(io.FileIO):
    """Once its reader has left, as `head` does, it drops what it is given, so that the exit status is the verdict."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says the second.
                raise
            return len(data)


class _Command(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        for name in ("stdout", "stderr"):
            stream = getattr(sys, name)
            if stream is getattr(sys, f"__{name}__") and stream is not None and not stream.isatty():
                raw = io.BufferedWriter(_Stream(stream.fileno(), "w", closefd=False))
                setattr(sys, name, io.TextIOWrapper(raw, stream.encoding, stream.errors, line_buffering=True))
        return super().main(*args, **kwargs)


@click.group(cls=_Command, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="opconform")
def main() -> None:
    """Check tensor-operator backends against their specs."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


for _command in (run, replay, baseline, report, compare, export, list_operators, show, lint, schema, new_backend):
    main.add_command(_command)
