"""The calls that a spec lists as typical, and those that the user names: as written, then crossed and nudged.

Most conditions in a kernel's dispatch are a threshold, an alignment or a remainder. A call in which every size is
as listed meets all those of the first two kinds at once, and one in which every size is a little more, and odd,
those of the first and the last. So most calls are one of those, or a mixture, and few have sizes at random.
"""

import itertools
from functools import partial

from ...spec.model import Typical
from ..case.case import MAX_ELEMENTS, SMALL_ROOM
from . import extents
from .choices import Choice, Key, Label, Pins, Role, key_for
from .composer import TYPICAL, Aim
from .drafts import size_label
from .pairs import Pairs
from .streams import CONTIGUOUS, T_KEY, Context, Planned, Stream, interleaved, sized

_TURNS = (
    ("odd", 0, False),
    ("mixed", "first", True),
    ("odd", 1, False),
    ("listed", 2, False),
    ("odd", "other", False),
    ("odd", "first", True),
    ("odd", 2, False),
    ("mixed", "first", False),
    ("listed", 1, False),
    ("mixed", 1, True),
    ("listed", 0, False),
    ("mixed", 2, False),
    ("odd", "other", True),
    ("mixed", "other", False),
)
"""For each call near a shape: its form, its dtype (a number is one of the main ones), and whether it has a view."""
_MAIN_DTYPES = ("float32", "float16", "bfloat16")
_CROSSED = frozenset(Role) - {Role.DETAIL}
_OTHER_DTYPES = ("int8", "uint8", "int32", "int64", "float64")
_ELEMENTS = 1 << 20
"""The calls near one shape have about so many in all, within the bounds below; twice that if it has many choices."""
_LEAST, _MOST = len(_TURNS), 2 * len(_TURNS)
_FEW = 4
"""For a shape that has more elements than that by itself."""
_USUAL_LAYOUTS = (
    ("stepped", "offset"),
    ("swapped", "swapped", "sliced"),
    ("swapped", "permuted", "swapped", "permuted", "sliced", "channels-last"),
    ("channels-last", "channels-last", "swapped", "channels-last", "permuted", "sliced"),
)
"""Those that models give a tensor of rank 1, 2, 3, and 4 or more."""
_MAX_CROSSINGS = 64


class TypicalCall:
    """Its *shapes* are the first values of all its sizes, the second values, and so on."""

    def __init__(self, context: Context, typical: Typical) -> None:
        self._context, self._typical, self._pairs = context, typical, Pairs()
        self._pins = {TYPICAL: context.spec.typical.index(typical) + 1}
        count = max(map(len, typical.sizes.values()), default=1)
        self._shapes = [{name: each[n % len(each)] for name, each in typical.sizes.items()} for n in range(count)]
        self._elements: dict[int, int] = {}
        """Of each shape that gives a call."""
        self._ranks: list[int] = []
        """Of the call's tensors."""

    def as_written(self) -> Stream:
        """A user's shapes in each dtype."""
        context = self._context
        dtypes = context.generator.drafter.dtypes.get("", ()) if self._typical.from_user else ()
        for (number, shape), dtype in itertools.product(enumerate(self._shapes), range(len(dtypes) or 1)):
            pins = dict(self._pins)
            for name, size in shape.items():
                pins |= sized(Key(size_label(self._typical, name)), size)
            aim = Aim(pairs=self._pairs, pins=pins, room=MAX_ELEMENTS, like_a_model=True, required=True, attempts=12)
            aim.hints = CONTIGUOUS | ({T_KEY: dtype} if dtypes else {})
            aim.fill = context.fills.first(large=True, long=max(shape.values(), default=0) > 1024)
            if found := context.signature(aim):
                tensors = [value.array for value in found.sketch.step.operands if not value.host]
                self._elements[number] = max(sum(array.size for array in tensors), found.sketch.elements)
                self._ranks = max(self._ranks, [array.ndim for array in tensors], key=lambda ranks: sum(ranks))
            else:
                context.left_out[f"typical call `{self._typical.name}`" + _which(shape, self._shapes)] = context.cause
            yield context.filled(found, paired=False)

    def nudged(self) -> Stream:
        near = [(self._near(number), 1.0) for number in self._elements]
        yield from interleaved([*near, (self._at_random(), 0.3 * len(near))] if near and self._typical.sizes else near)
        tried = set[int]()
        while near and len(tried) < _MAX_CROSSINGS and (wanted := self._pairs.next_unmade(_CROSSED, tried)):
            yield self._with_any_sizes(SMALL_ROOM, wanted)

    def _near(self, number: int) -> Stream:
        """One shape in each form and dtype. The listed choices are made so that each value meets each of those."""
        context, elements, shape = self._context, self._elements[number], self._shapes[number]
        choices = sum(key.role is Role.OPTION and value > 0 for key, value in self._pairs.levels)
        count = min(max(_ELEMENTS // max(elements, 1), _LEAST), _MOST) * (4 + min(choices, 8)) // 4
        count = _FEW if elements > _ELEMENTS or not shape else count
        main, others = self._dtypes()
        other = itertools.cycle(others)
        for turn in range(count):
            (form, which, has_view), lap = _TURNS[turn % len(_TURNS)], turn // len(_TURNS)
            dtype = (
                main[(which + lap) % len(main)] if isinstance(which, int) else next(other) if which == "other" else 0
            )
            strata = {
                "form and dtype": (form, dtype),
                "shape and form": (number, form),
                "shape and dtype": (number, dtype),
            }
            aim = Aim(pairs=self._pairs, pins=self._pins, room=min(8 * elements + SMALL_ROOM, MAX_ELEMENTS))
            aim.hints = (self._usual_layout() if has_view else CONTIGUOUS) | {T_KEY: dtype}
            aim.draw = partial(extents.near, remainders=context.remainders, shape=shape, form=form)
            aim.strata = [
                Choice(Key(Label(Role.DETAIL, name, part=str(of))), "pick", 1, 0) for name, of in strata.items()
            ]
            aim.like_a_model, aim.fill = (
                True,
                context.fills.first(large=True, long=max(shape.values(), default=0) > 2048),
            )
            yield context.filled(context.signature(aim), paired=False)

    def _dtypes(self) -> tuple[list[int], list[int]]:
        """The main ones and the others that models have, each in an order of this shape's own."""
        names = self._context.generator.drafter.dtypes.get("", ("",))
        main = [index for index, name in enumerate(names) if name in _MAIN_DTYPES]
        others = [index for index, name in enumerate(names) if name in _OTHER_DTYPES]
        main, others = main or others or list(range(len(names))), others if len(others) > 1 else [*others, 0]
        return self._context.random.sample(main, len(main)), self._context.random.sample(others, len(others))

    def _usual_layout(self) -> Pins:
        """For the first tensor, for another, or for all."""
        random, allowed = self._context.random, self._context.generator.drafter.layouts
        places = [place for place, rank in enumerate(self._ranks) if rank >= max(self._ranks) - 1]
        pins = dict(CONTIGUOUS)
        for place in random.choice([places[:1], places[:1], places[1:2] or places[:1], places]):
            layout = random.choice(_USUAL_LAYOUTS[min(max(self._ranks[place], 1), 4) - 1])
            pins[key_for(Role.LAYOUT, place)] = allowed.index(layout) if layout in allowed else 0
        return pins

    def _at_random(self) -> Stream:
        most = min(max(self._elements.values()), _ELEMENTS)
        for turn in range(min(2 << len(self._typical.sizes), 16)):
            yield self._with_any_sizes(max(most >> 1 + turn % 3, SMALL_ROOM))

    def _with_any_sizes(self, room: int, wanted: Pins | None = None) -> list[Planned]:
        context = self._context
        aim = Aim(pairs=self._pairs, pins=self._pins | (wanted or {}), room=room, like_a_model=not wanted, attempts=3)
        aim.hints, aim.fill = {} if wanted else context.usual_layouts(), context.fills.first(large=True)
        aim.draw = partial(extents.tiled, remainders=context.remainders, listed=self._typical.sizes)
        return context.filled(context.signature(aim), paired=False)


def _which(shape: dict[str, int], shapes: list[dict[str, int]]) -> str:
    return f" with {', '.join(f'{name}={size}' for name, size in shape.items())}" if len(shapes) > 1 else ""
