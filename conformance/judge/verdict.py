"""What running a case can come to."""

from dataclasses import dataclass, field

from ...reports.evidence import Symptoms

RAISED = frozenset({"accepts-valid", "signature", "returns"})
"""Checks that fail before there is any value to compare."""
FATAL = frozenset({"crash", "hang"})
"""Checks after whose failure the process is of no more use."""


@dataclass
class Violation(Exception):
    """One check that one case broke."""

    check: str
    """The clause, law or built-in check."""
    message: str
    want: str = ""
    got: str = ""
    step: int = 0
    noticed_by: str = ""
    """The built-in check behind a law or the state; `rejects` for a clause."""
    symptoms: Symptoms = field(default_factory=dict)
    first_wrong: str | None = None
    """The first wrong element of a result."""

    def __str__(self) -> str:
        sides = [f"{label} {text}" for label, text in (("want", self.want), ("got", self.got)) if text]
        return "; ".join([f"the backend {self.message}", *sides])

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Violation, tuple(vars(self).values())


@dataclass
class Verdict:
    violation: Violation | None = None
    checks: set[str] = field(default_factory=set)
    """The checks that ran. The case counts only if there are any."""
    judged: bool = False
    """Whether any element that rests on a valid call was compared."""
    left_off: bool = False
    """Whether it counts as declined only for an optional output, and all else was judged."""
    not_run: dict[str, str] = field(default_factory=dict)
    layouts: list[str] = field(default_factory=list)
    """Of the views that were made."""
    worst: float | None = None
    """The largest error as a share of its bound."""
