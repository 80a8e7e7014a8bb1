"""How a command ends when it cannot say pass or fail."""

import click


class NoVerdict(click.ClickException):
    """Prints its message and exits 2."""

    exit_code = 2
