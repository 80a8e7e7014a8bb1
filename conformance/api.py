"""Running the suite from Python."""

from collections.abc import Callable
from typing import Any

from ..reports.record import Run
from ..reports.store import check_writable
from .options import Options
from .output import Output
from .running.runner import Runner


def run(*backends: Any, **options: Any) -> Run:
    """Run the suite, and return its record.

    A backend is a name, a class or an instance. The options are those of `opconform run`: ops, specs, seed,
    cases, jobs, strict, baseline, time, timeout and huge. Files are written only if `out` names a folder.
    """
    with Runner(Options.resolve(backends=backends, **options)) as runner:
        return complete(runner)


def complete(runner: Runner, progress: Callable[[], None] = lambda: None) -> Run:
    """Take a run to its end. If it is cut short, what it has finished is saved, marked incomplete."""
    folder = runner.options.out
    output = Output(folder, runner) if folder else None
    if folder and output:
        check_writable(folder)
        output.save_all()
    try:
        runner.open()
        for done in runner.outcomes():
            if output and done:
                output.write_reproducers(*done)
            if output:
                output.keep_up()
            progress()
    finally:
        if output:
            output.save_all()
    return runner.record
