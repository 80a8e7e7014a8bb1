"""What triage needs of a run: a way to try one more case on the backend."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property

from ...reports.frozen import FrozenCase
from ..case.case import HUGE_ROOM, Case, Step
from ..generate.choices import Choice
from ..generate.generator import Generator
from ..generate.plan import Plan
from ..judge.verdict import Verdict, Violation
from .traits import Traits, traits_of


@dataclass
class FailingCase:
    """A case and its violation. Once it is shrunk and confirmed, it stands for a fault."""

    generator: Generator
    case: Case
    violation: Violation
    repeats: bool = True
    steady: bool = True
    """Whether it goes wrong in the very same way every time."""
    minimal: bool = False
    """Whether shrinking came to its end."""
    choices: list[Choice] = field(default_factory=list)
    """Those of the smallest generated case that shows it."""
    original: "FailingCase | None" = None
    """As it was before shrinking."""
    outgrown: str = ""
    """How it differs from the baseline entry that it was found by."""
    warm_up: float = 0.0
    """The seconds to allow its backend for starting."""

    @cached_property
    def traits(self) -> Traits:
        return traits_of(self.case, self.violation.step, self.generator.simplest)

    @property
    def step(self) -> Step | None:
        """The call of the operator under test that is to blame."""
        return self.case.own_step(self.violation.step)


class Trials(ABC):
    """One operator on one backend."""

    survives_crashes: bool

    @property
    @abstractmethod
    def generator(self) -> Generator:
        """With the backend's limits."""

    @property
    @abstractmethod
    def plan(self) -> Plan:
        """The one that the search goes through."""

    @abstractmethod
    def verdict(self, frozen: FrozenCase, warm: bool = False) -> Verdict | None:
        """Run one case; None if it is malformed, undefined or ruled out.

        It gets a new instance of the backend, or if `warm` the search's own, with all that this has compiled.
        """

    @abstractmethod
    def restart(self) -> None:
        """Have the next case run in a new process."""

    @abstractmethod
    def expecting_a_hang(self, share: float = 1.0) -> AbstractContextManager[float]:
        """Wait only a share of the timeout, and what a warm-up may take, which this gives."""

    def run(self, frozen: FrozenCase, warm: bool = False) -> tuple[Verdict | None, FailingCase | None]:
        verdict = self.verdict(frozen, warm)
        if not (verdict and verdict.violation):
            return verdict, None
        case = self.generator.thaw(frozen, HUGE_ROOM)
        verdict.violation.step = max(min(verdict.violation.step, len(case.steps) - 1), 0)
        return verdict, FailingCase(self.generator, case, verdict.violation)

    def failing(self, frozen: FrozenCase, check: str, warm: bool = False) -> FailingCase | None:
        """The case, if it breaks that check."""
        _, failing = self.run(frozen, warm)
        return failing if failing and failing.violation.check == check else None
