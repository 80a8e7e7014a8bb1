"""The order of an operator's signatures. It is the same for every seed, and the most telling come first."""

import itertools
from collections.abc import Iterator

from . import large_calls, scenarios, small_calls
from .combinations import combinations
from .invalid_calls import ChangedCalls
from .streams import Context, Planned, Stream, interleaved
from .typical_calls import TypicalCall

REVISION = 3
"""Raise it with any change to what a sweep holds. Shares of failing cases are compared only within one."""


class Sweep:
    def __init__(self, context: Context) -> None:
        self._context, self._choices = context, small_calls.Choices(context)
        self._typical = [TypicalCall(context, typical) for typical in context.spec.typical]
        self._changed = ChangedCalls(context)

    def core(self) -> Stream:
        """The least that a pass needs: the named shapes, the examples, and each dtype, listed choice and clause."""
        examples = iter([[Planned(number)] for number in range(len(self._context.spec.fields.examples))])
        named = [call for call in self._typical if call.from_user]
        yield from itertools.chain.from_iterable(call.as_written() for call in named)
        written = interleaved(
            (call.in_other_dtypes() if call in named else call.as_written(), 1) for call in self._typical
        )
        yield from interleaved([(examples, 0.5), (self._choices.core(), 2), (written, 2), (self._changed.core(), 1)])

    def named(self) -> list[str]:
        """The shapes that the user has named."""
        return [name for call in self._typical if call.from_user for name in call.names()]

    def rest(self, huge: bool) -> Iterator[list[Planned]]:
        context, stateful = self._context, self._context.spec.stateful
        shapes = sum(max(map(len, typical.sizes.values()), default=0) for typical in context.spec.typical)
        yield from interleaved(
            [
                (interleaved((call.nudged(), 1) for call in self._typical), 1 + 2 * shapes),
                (large_calls.tiles(context), 1.5 if self._typical else 8),
                (self._choices.rest(), 2),
                (combinations(context), 4),
                (scenarios.sequences(context), 0.8 if stateful else 1),
                (large_calls.long_axes(context), 1.5),
                (large_calls.long_sums(context), 0.5),
                (large_calls.many_operands(context), 1),
                (small_calls.empties(context), 1.5),
                (small_calls.one_handle_twice(context), 0.5),
                (self._changed.clauses(), 1.5),
                (self._changed.mutations(), 1.5),
                (scenarios.successions(context), 1),
                (scenarios.races(context), 1),
            ]
        )
        yield from large_calls.remainders(context)
        yield from scenarios.long_sequences(context)
        yield from scenarios.growth(context)
        yield from small_calls.empties_in_each_dtype(context)
        yield from scenarios.compositions(context)
        if huge:
            yield from large_calls.huge(context)
