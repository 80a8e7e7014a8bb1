"""How a fault in a user's file is reported."""

import difflib
from collections.abc import Iterable
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


class SpecError(Exception):
    """A spec, baseline or settings file is wrong, so there can be no verdict."""

    def __init__(self, place: Place, cause: str, suggestion: str) -> None:
        super().__init__(place, cause, suggestion)
        self.place, self.cause, self.suggestion = place, cause, suggestion

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}\n  {self.suggestion}"


def suggest(word: str, known: Iterable[str], otherwise: str | None = None) -> str:
    """Name the known word nearest to `word`; failing that, say `otherwise` or list them all."""
    by_lower = {name.lower(): name for name in known}
    if close := difflib.get_close_matches(word.lower(), by_lower, 1):
        return f"Did you mean {by_lower[close[0]]}?"
    return otherwise or f"Use one of: {', '.join(by_lower.values())}."
