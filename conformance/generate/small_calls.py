"""Small valid calls: every value of every choice, then every pair of values; empty tensors; one handle twice."""

import itertools
from collections import defaultdict
from collections.abc import Collection
from functools import partial

from . import extents
from .choices import EMPTY, STRUCTURE, Choice, Pins, Role, key_for
from .composer import Aim
from .pairs import Pairs, members
from .streams import T_KEY, Context, Planned, Stream

TOO_MANY_PAIRS = "some pairs of choices"
_MAX_SIGNATURES = 400
_OWN = frozenset({Role.DTYPE, Role.OPTION})
"""Choices that the spec lists. However large the tensors that a pair of them makes, it is run."""


class Choices:
    """Covers the choices of the spec's own draws."""

    def __init__(self, context: Context) -> None:
        self._context, self._pairs = context, context.pairs
        self._found: list[tuple[int, list[Choice]]] = []
        self._tried = set[int]()
        """The levels that have been aimed at."""

    def core(self) -> Stream:
        """Each dtype, and each value of the spec's own choices."""
        yield self._signature([], required=True)
        yield from self._singles({Role.DTYPE, *STRUCTURE})

    def rest(self) -> Stream:
        yield from self._singles(set(Role))
        pairs, tried = self._pairs, defaultdict[int, int](int)
        while len(self._found) < _MAX_SIGNATURES:
            left = [each & ~(pairs.met[level] | tried[level]) for level, each in enumerate(pairs.possible())]
            counts = list(map(int.bit_count, left))
            if not any(counts):
                return
            second = counts.index(max(counts))
            first = self._context.random.choice(list(members(left[second])))
            tried[second] |= 1 << first
            yield self._signature([first, second], {pairs.levels[each][0].role for each in (first, second)} <= _OWN)

    def _singles(self, roles: Collection[Role]) -> Stream:
        while wanted := self._pairs.next_unmade(roles, self._tried):
            yield self._signature(list(map(self._pairs.levels.index, wanted.items())), required=True)

    def _signature(self, levels: list[int], required: bool) -> list[Planned]:
        """One that has these levels. If chance does not lead to them, it starts as one did that could have had them."""
        context, pins = self._context, dict(self._pairs.levels[level] for level in levels)
        aim = Aim(pairs=self._pairs, pins=pins, required=required, attempts=1 if levels else 24)
        found = context.signature(aim)
        for hints in self._ways_to(levels, 12 if len(levels) == 1 else 2) if levels else ():
            aim.hints = hints
            found = found or context.signature(aim)
            if found:
                break
        if found is None:
            self._note_left_out(levels)
            return []
        cases = context.filled(found)
        self._found.append((self._pairs.levels_of({each.key: each.value for each in found.paired}), found.choices))
        return cases

    def _ways_to(self, levels: list[int], count: int) -> "itertools.islice[Pins]":
        key, value = self._pairs.levels[levels[-1]]
        needed = 1 << levels[0] if len(levels) > 1 else 0

        def before(choices: list[Choice]) -> Pins | None:
            place = next((n for n, each in enumerate(choices) if each.key == key and value < each.options), None)
            earlier = choices[: place or 0]
            return (
                None
                if place is None
                else {c.key: c.value for c in earlier if c.kind == "size" or c.key.role in STRUCTURE}
            )

        ways = (before(choices) for made, choices in reversed(self._found) if made & needed == needed)
        return itertools.islice(itertools.chain((way for way in ways if way is not None), itertools.repeat({})), count)

    def _note_left_out(self, levels: list[int]) -> None:
        context, named = self._context, [self._pairs.levels[level] for level in levels]
        if context.too_large and all(key.role in _OWN for key, _ in named):
            owners = sorted({key.label.owner or "T" for key, _ in named})
            what = f"a listed choice of {' and '.join(owners)}" if owners else "every call"
            context.left_out[what] = context.too_large
        elif context.too_large:
            context.left_out[TOO_MANY_PAIRS] = "the spec's shapes are too large to run with each of them"


def empties(context: Context) -> Stream:
    """Zero in each extent, several times over with other choices; then zero and one in all of them."""
    if context.generator.limits.only.non_empty or not context.sizes:
        return
    pairs, keys = Pairs(), [key for key, uses in context.sizes.most_common() if uses]
    main = context.main_extents()
    for key in (*keys[:16], *main[:8] * 4):
        yield context.once(Aim(pairs=pairs, pins={key: EMPTY}, accepts=lambda sketch: True))
    for place in range(8):
        draw = partial(extents.with_an_empty_one, place=place % 4)
        yield context.once(Aim(pairs=pairs, draw=draw, accepts=lambda sketch: True, attempts=2))
    for size in (EMPTY, 0) * 3:
        yield context.once(Aim(pairs=pairs, hints=dict.fromkeys(keys, size), accepts=lambda sketch: True, attempts=2))


def empties_in_each_dtype(context: Context) -> Stream:
    """The plainest call, with each of the main extents empty. An extreme of nothing depends on the dtype."""
    dtypes = range(len(context.generator.drafter.dtypes.get("", ())))
    plainest = {key: 0 for key, _ in context.pairs.levels if key.role is not Role.RANK}
    for key, dtype in itertools.product(
        [] if context.generator.limits.only.non_empty else context.main_extents()[:3], dtypes
    ):
        aim = Aim(pairs=Pairs(), pins={key: EMPTY, T_KEY: dtype}, hints=plainest, draw=extents.plain, attempts=1)
        yield context.once(aim)


def one_handle_twice(context: Context) -> Stream:
    pairs = Pairs()
    for _ in range(12 if context.generator.drafter.has_several_tensors else 0):
        aim = Aim(pairs=pairs, pins={key_for(Role.TWICE): 1}, like_a_model=True, attempts=3)
        yield context.once(aim)
