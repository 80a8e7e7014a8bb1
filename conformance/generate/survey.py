"""Finds out, by changing valid calls, which mutations give a defined call and which break each clause."""

import contextlib

from ...spec.budget import LimitError
from ...spec.calls import UndefinedCallError
from ...spec.errors import SpecError
from ...spec.expressions import MEMO, NoCaseError, TooLargeError
from ..case.case import MAX_ELEMENTS, SMALL_ROOM
from ..oracle.draft import Draft
from ..oracle.oracle import Oracle
from .choices import BoundedSource, Source
from .drafts import Drafter

_BASES = 12
_TRIES = 2
"""For each mutation; and as many again, twice over, while a clause is not reached."""
_WITNESSES = 6


class Survey:
    def __init__(self, drafter: Drafter, oracle: Oracle) -> None:
        self._drafter, self._oracle = drafter, oracle
        self.mutations: dict[int, bool] = {}
        """The mutations that can give a defined call, and whether each broke a clause."""
        self._breaking: dict[str, dict[int, bool]] = {clause.slug: {} for clause in drafter.spec.errors}
        """For each clause, the mutations that broke it, and whether it alone."""
        bases = self._bases()
        self._check_cost([draft for draft, _ in bases[:3]])
        for turn in range(3 * _TRIES if bases else 0):
            if turn < _TRIES or not all(self._breaking.values()):
                for index in range(1, len(drafter.mutations) + 1):
                    if turn >= _TRIES or not self.mutations.get(index):
                        self._try(index, *bases[(index + 5 * turn) % len(bases)])

    def witnesses(self) -> dict[str, list[int]]:
        """For each clause, some mutations that break it, and if they can, nothing else."""
        found = {}
        for slug, indices in self._breaking.items():
            if best := [index for index, alone in indices.items() if alone] or list(indices):
                found[slug] = best[:: -(-len(best) // _WITNESSES)]
        return found

    def _bases(self) -> list[tuple[Draft, Source]]:
        """Small valid calls; failing those, one of whatever size the spec demands."""
        bases: list[tuple[Draft, Source]] = []
        for seed in range(_BASES):
            with contextlib.suppress(NoCaseError):
                bases.append((self._drafter.valid(source := BoundedSource(seed, 2, 3), 4 * SMALL_ROOM), source))
        with contextlib.suppress(NoCaseError, TooLargeError):
            return bases or [(self._drafter.valid(source := BoundedSource(0, 1, 1), MAX_ELEMENTS), source)]
        return []

    def _try(self, index: int, base: Draft, source: Source) -> None:
        draft = Draft(base.spec, dict(base.env))
        try:
            self._drafter.mutate(draft, self._drafter.mutations[index - 1], source)
            draft.env[MEMO] = {}
            clause = self._oracle.classify(draft.spec, draft.env)
        except NoCaseError:
            return
        self.mutations[index] = bool(clause) or self.mutations.get(index, False)
        if clause:
            breaking = self._breaking[clause.slug]
            breaking[index] = breaking.get(index) or _broken(draft) == 1

    def _check_cost(self, drafts: list[Draft]) -> None:
        """Refuse a clause that valid calls take past a limit, before every mutation tries it in vain."""
        undefined = []
        for draft in drafts:
            try:
                self._oracle.classify(draft.spec, draft.env | {MEMO: {}}, altered=False)
            except LimitError:
                raise
            except UndefinedCallError as error:
                undefined.append(str(error))
            except (SpecError, NoCaseError):
                continue
        if drafts and len(undefined) == len(drafts):
            cause = f"even for small calls, a condition makes a call that is undefined by {undefined[0]}"
            raise SpecError(drafts[0].spec.place(("errors",)), cause, "Keep it to the calls that the operator defines.")


def _broken(draft: Draft) -> int:
    """How many clauses the call breaks."""
    count = 0
    for clause in draft.spec.errors:
        try:
            count += bool(clause.when.evaluate(draft.env))
        except SpecError:
            continue
    return count
