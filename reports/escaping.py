"""Makes text from a backend or a record safe to show."""

from collections.abc import Callable
from typing import Any


def printable(text: str, limit: int = 4000) -> str:
    """One line, with control and invisible characters spelled as escapes, cut after `limit` characters."""
    rest = len(text) - limit
    if rest > 0:
        text = f"{text[:limit]}... ({rest:,} more characters)"
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def map_strings(change: Callable[[str], str], data: Any) -> Any:
    """Applies `change` to each string of JSON-like data, keys included."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, dict):
        return {change(key): map_strings(change, value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [map_strings(change, item) for item in data]
    return data
