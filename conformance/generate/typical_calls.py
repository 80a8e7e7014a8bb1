"""The calls that a spec lists as typical, and those that the user names: as written, then crossed and nudged."""

import itertools
from functools import partial

from ...spec.model import Typical
from ..case.case import MAX_ELEMENTS, SMALL_ROOM
from . import extents
from .choices import Key, Pins, Role
from .composer import TYPICAL, Aim
from .drafts import size_label
from .pairs import Pairs
from .streams import CONTIGUOUS, T_KEY, Context, Planned, Stream, sized

_SHARES = (1 / 2, 1 / 4, 1 / 8, 1, 1 / 16, 1 / 4, 1 / 8, 1 / 2, 1 / 16, 1 / 4, 1 / 8, 1 / 16)
"""The room of each nudged call in turn, as a share of what the call needs as it is written."""
_MAX_NUDGED_ROOM = 1 << 23
_MAX_NUDGED = _MAX_CROSSINGS = 64


class TypicalCall:
    def __init__(self, context: Context, typical: Typical) -> None:
        self._context, self._typical = context, typical
        self._pins = {TYPICAL: context.spec.typical.index(typical) + 1}
        self._pairs, self._room = Pairs(), 0

    def as_written(self) -> Stream:
        """Each listed value of each size is in a call, beside those that have its place in the other lists."""
        context, sizes = self._context, self._typical.sizes
        for turn in range(max(map(len, sizes.values()), default=1)):
            pins = dict(self._pins)
            for name, values in sizes.items():
                pins |= sized(Key(size_label(self._typical, name)), values[turn % len(values)])
            dtypes = len(context.generator.drafter.dtypes.get("", ())) if self._typical.from_user else 0
            for dtype in range(dtypes) if dtypes else [None]:
                hints = CONTIGUOUS | ({} if dtype is None else {T_KEY: dtype})
                aim = Aim(
                    pairs=self._pairs, pins=pins, hints=hints, room=MAX_ELEMENTS, like_a_model=True, required=True
                )
                aim.attempts, aim.fill = 12, context.fills.first(large=True, long=max(pins.values()) > 1024)
                if found := context.signature(aim):
                    self._room = max(self._room, sum(value.array.size for value in found.sketch.step.operands))
                    self._room = max(self._room, found.sketch.elements)
                else:
                    self._note_left_out(dtype)
                yield context.filled(found, paired=False)

    def nudged(self) -> Stream:
        """More of them for a call with more sizes and choices. Then every dtype, layout and choice that those lacked."""
        choices = sum(key.role is Role.OPTION and value > 0 for key, value in self._pairs.levels)
        count = min((4 << len(self._typical.sizes)) + 3 * choices, _MAX_NUDGED) if self._room else 0
        for share in itertools.islice(itertools.cycle(_SHARES), count):
            yield self.nudged_once(share)
        tried = set[int]()
        while len(tried) < _MAX_CROSSINGS and (wanted := self._pairs.next_unmade(set(Role), tried)):
            yield self.nudged_once(1 / 16, wanted)

    def nudged_once(self, share: float, wanted: Pins | None = None) -> list[Planned]:
        context = self._context
        aim = Aim(
            pairs=self._pairs,
            pins=self._pins | (wanted or {}),
            hints={} if wanted else context.usual_layouts(),
            draw=partial(extents.tiled, remainders=context.remainders, listed=self._typical.sizes),
            room=max(min(int(1.25 * share * self._room), _MAX_NUDGED_ROOM), SMALL_ROOM),
            like_a_model=not wanted,
            fill=context.fills.first(large=True),
        )
        return context.filled(context.signature(aim), paired=False)

    def _note_left_out(self, dtype: int | None) -> None:
        context, what = self._context, f"typical call `{self._typical.name}`"
        if dtype is not None and self._room:
            what += f" in {context.generator.drafter.dtypes[''][dtype]}"
        context.left_out[what] = context.cause
