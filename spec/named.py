"""A call that a user names outside any spec, to be run as one of its operator's typical calls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .errors import Place


@dataclass(frozen=True, eq=False)
class NamedCall:
    op: str
    fields: Mapping[str, Any]
    """As in an entry of a spec's `typical`."""
    place: Place

    @property
    def text(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.fields.items())
