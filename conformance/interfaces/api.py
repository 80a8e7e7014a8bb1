"""Running the suite from Python."""

import contextlib
from collections.abc import Callable
from typing import Any

from ...reports.folder import RUN_FILES, check_ours, locked
from ...reports.record import Run
from ..drive.float_mode import standard_mode
from ..running.options import Options, UsageError
from ..running.runner import Runner
from .output import OutputFolder


def run(*backends: Any, **options: Any) -> Run:
    """Run the suite, and return its record.

    A backend is a name, a class or an instance. The options are those of `opconform run`: ops, specs, seed,
    cases, signatures, opset, model, extents, typical, jobs, strict, baseline, shipped_baselines, time, timeout, sweep,
    huge, shard and scheduler; and to narrow it, dtypes, layouts, ranks, finite, non_empty, when and only.
    Files are written only if `out` names a folder.
    """
    with standard_mode(), runner_for(Options.resolve(backends=backends, **options)) as runner:
        return complete(runner)


def runner_for(options: Options) -> Runner:
    if options.scheduler is None:
        return Runner(options)
    try:
        from ..running.cluster import ClusterRunner
    except ModuleNotFoundError as error:
        raise UsageError(f"--scheduler needs opconform's `cluster` extra: {error}") from None
    return ClusterRunner(options)


def complete(runner: Runner, progress: Callable[[], None] = lambda: None) -> Run:
    """Take a run to its end. If it is cut short, what it has finished is saved, marked incomplete."""
    folder = runner.options.out
    output = OutputFolder(folder, runner) if folder else None
    with contextlib.ExitStack() as stack:
        if folder:
            check_ours(folder, RUN_FILES)
            stack.enter_context(locked(folder))
        runner.open()
        if output:
            output.take_over()
            stack.callback(output.save_all)
        for _ in runner.outcomes(output.write_reproducers if output else lambda target, outcome: None):
            if output:
                output.keep_up()
            progress()
    return runner.record
