"""Running the suite from Python."""

from collections.abc import Callable
from typing import Any

from ..reports.record import Run
from ..reports.store import check_writable
from .options import Options, UsageError
from .output import Output
from .running.runner import Runner


def run(*backends: Any, **options: Any) -> Run:
    """Run the suite, and return its record.

    A backend is a name, a class or an instance. The options are those of `opconform run`: ops, specs, seed,
    cases, jobs, strict, baseline, time, timeout, sweep, huge, shard and scheduler.
    Files are written only if `out` names a folder.
    """
    with runner_for(Options.resolve(backends=backends, **options)) as runner:
        return complete(runner)


def runner_for(options: Options) -> Runner:
    if options.scheduler is None:
        return Runner(options)
    try:
        from .running.cluster import ClusterRunner
    except ModuleNotFoundError as error:
        raise UsageError(f"--scheduler needs opconform's `cluster` extra: {error}") from None
    return ClusterRunner(options)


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
