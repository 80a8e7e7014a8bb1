"""Calls with one thing changed, most of which must be rejected."""

import itertools
from collections import Counter

from . import extents
from .choices import EMPTY, Pins, Role, key_for
from .composer import Aim
from .generator import Sketch
from .large_calls import COUNTS
from .pairs import Pairs
from .streams import CONTIGUOUS, T_KEY, Context, Planned, Stream, sized
from .survey import Survey

_MUTATION, _PLACE, _TARGET = key_for(Role.MUTATION), key_for(Role.MUTATION_PLACE), key_for(Role.TARGET)


class ChangedCalls:
    def __init__(self, context: Context) -> None:
        self._context, self._pairs = context, Pairs()
        self._survey = Survey(context.generator.drafter, context.generator.oracle)
        self._witnesses: dict[str, list[Pins]] = {
            slug: [{_MUTATION: index} for index in indices] for slug, indices in self._survey.witnesses().items()
        }
        if (inplace := context.spec.inplace) and inplace.requirement:
            self._witnesses[inplace.requirement.slug] = [{_TARGET: 1}, {_TARGET: 2}]
        if not context.generator.limits.validates:
            self._witnesses = {}

    def core(self) -> Stream:
        """One call that breaks each clause."""
        for slug, witnesses in self._witnesses.items():
            attempts = (self._breaking(slug, each, CONTIGUOUS | {T_KEY: 0}, required=True) for each in witnesses * 3)
            yield next(filter(None, attempts), [])

    def clauses(self) -> Stream:
        """Each clause with other dtypes and layouts, with each extent empty, and at the end of long operands."""
        context, keys = self._context, self._context.main_extents()
        empty = [] if context.generator.limits.only.non_empty else [{key: EMPTY} for key in keys[:6]]
        counts = [sized(key, count) for key in context.counts() for count in COUNTS]
        long = [sized(key, size) for key, size in zip(keys, (1025, 33, 1025), strict=False)]
        for turn, sizes in enumerate([*empty[:2], {}, *long[:1], *empty[2:], *counts, *long[1:], {}, {}, *empty[:2]]):
            for slug, witnesses in self._witnesses.items():
                hints = {_PLACE: 0} if sizes in (*long, *counts) else {}
                yield self._breaking(slug, witnesses[turn % len(witnesses)] | sizes, hints)

    def mutations(self) -> Stream:
        """Every way of changing one thing. Those that broke a clause come first, of each part of the call in turn."""
        mutations, validates = self._survey.mutations, self._context.generator.limits.validates
        breaking = [index for index, breaks in mutations.items() if breaks and validates]
        others = [index for index, breaks in mutations.items() if not breaks]
        listed, turns = self._context.generator.drafter.mutations, Counter[str]()
        places = {}
        for index in breaking:
            places[index] = turns[listed[index - 1].name]
            turns[listed[index - 1].name] += 1
        for index in itertools.chain(sorted(breaking, key=places.__getitem__), others):
            aim = Aim(
                pairs=self._pairs, pins={_MUTATION: index}, draw=extents.plain, attempts=4 if index in places else 1
            )
            aim.accepts = _is_invalid if index in places else lambda sketch: True
            yield self._context.once(aim)

    def _breaking(self, slug: str, pins: Pins, hints: Pins, required: bool = False) -> list[Planned]:
        aim = Aim(pairs=self._pairs, pins=pins, hints=hints, draw=extents.plain, required=required, attempts=3)
        aim.accepts = lambda sketch: sketch.step.clause is not None and sketch.step.clause.slug == slug
        return self._context.once(aim)


def _is_invalid(sketch: Sketch) -> bool:
    return sketch.step.clause is not None
