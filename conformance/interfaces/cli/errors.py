"""How a command ends when it cannot say pass or fail."""

import contextlib
import traceback
from collections.abc import Iterator

import click


class NoVerdict(click.ClickException):
    """Prints its message and exits 2."""

    exit_code = 2


@contextlib.contextmanager
def no_verdict_on_error() -> Iterator[None]:
    """Exit 1 means that a backend failed, so nothing else may end a command that way."""
    try:
        yield
    except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
        raise
    except KeyboardInterrupt:
        raise NoVerdict("interrupted") from None
    except Exception as error:
        from ....backends import BackendUnavailableError
        from ....reports.comparison import NotComparable
        from ....reports.escaping import printable
        from ....reports.store import OutputError, RecordError
        from ....spec.catalogue import UnknownOperatorError
        from ....spec.errors import SpecError
        from ...running.options import UsageError

        expected = (
            BackendUnavailableError,
            NotComparable,
            OutputError,
            RecordError,
            SpecError,
            UnknownOperatorError,
            UsageError,
        )
        text = str(error) if isinstance(error, expected) else traceback.format_exc()
        raise NoVerdict("\n".join(map(printable, text.splitlines()))) from error
