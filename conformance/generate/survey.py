"""Finds out, by drafting calls, which choices a spec makes and which mutations break which clauses."""

import contextlib

from ...spec.budget import LimitError
from ...spec.calls import UndefinedCallError
from ...spec.errors import SpecError
from ...spec.expressions import MEMO, NoCaseError
from ..oracle.draft import Draft
from ..oracle.oracle import Oracle
from .choices import BoundedSource, Key, Label, Recorder, Role, key_for
from .drafts import Drafter

_SAMPLES = 60
_TRIES = 3
_WITNESSES = 6


class _Even(BoundedSource):
    """Takes rare alternatives about as often as common ones."""

    def pick(self, label: Label, options: int, plain: float = 0.0) -> int:
        return super().pick(label, options, plain / 2)


class Survey:
    def __init__(self, drafter: Drafter, oracle: Oracle, room: int) -> None:
        self._drafter, self._oracle, self._room = drafter, oracle, room
        self.picks: dict[Key, int] = {}
        """The choices between a few alternatives, with the most alternatives that each had."""
        self.sizes: dict[Key, set[int]] = {}
        """The extents and counts, with the samples that drew each."""
        self.mutations: dict[int, bool] = {}
        """The mutations that can give a defined call, and whether each broke a clause."""
        self.witnesses: dict[str, list[int]] = {}
        """For each clause, mutations that break it; those that break nothing else come first."""
        self._find_choices()
        self._find_witnesses()

    def together(self, first: Key, second: Key) -> bool:
        return not self.sizes[first].isdisjoint(self.sizes[second])

    def _find_choices(self) -> None:
        for seed in range(_SAMPLES):
            source = Recorder(_Even(seed, 1, 3), {key_for(Role.MUTATION): 0})
            with contextlib.suppress(NoCaseError):
                draft = self._drafter.valid(source, self._room)
                self._drafter.alter(draft, source)
                self._drafter.choose_call(draft, source)
            for choice in source.choices:
                key, kind, options = choice.key, choice.kind, choice.options
                role, earlier = key.role, key.earlier
                if kind == "size" and earlier < (2 if role is Role.MIDDLE_EXTENT else 3):
                    self.sizes.setdefault(key, set()).add(seed)
                elif (
                    kind == "pick"
                    and role is not Role.MUTATION
                    and options > 1
                    and earlier < (4 if role is Role.LAYOUT else 1)
                ):
                    self.picks[key] = max(options, self.picks.get(key, 0))

    def _find_witnesses(self) -> None:
        found: dict[str, dict[int, bool]] = {clause.slug: {} for clause in self._drafter.spec.errors}
        bases = []
        for seed in range(8 * _TRIES):
            with contextlib.suppress(NoCaseError):
                bases.append((self._drafter.valid(source := BoundedSource(seed, 2, 3), self._room), source))
        self._check_cost([draft for draft, _ in bases[:_TRIES]])
        for index in range(1, len(self._drafter.mutations) + 1):
            for turn in range(_TRIES if bases else 0):
                with contextlib.suppress(NoCaseError):
                    base, source = bases[(index + 7 * turn) % len(bases)]
                    draft = self._drafter.again(base, source, self._room, "first")
                    self._drafter.mutate(draft, self._drafter.mutations[index - 1], source)
                    clause = self._oracle.classify(draft.spec, draft.env)
                    self.mutations[index] = bool(clause) or self.mutations.get(index, False)
                    if clause:
                        found[clause.slug][index] = found[clause.slug].get(index) or _broken(draft) == 1
        for slug, indices in found.items():
            best = [index for index, alone in indices.items() if alone] or list(indices)
            if best:
                self.witnesses[slug] = best[:: -(-len(best) // _WITNESSES)]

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
        with contextlib.suppress(SpecError):
            count += bool(clause.when.evaluate(draft.env))
    return count
