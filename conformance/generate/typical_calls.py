"""The calls that a spec lists as typical, and those that the user names: as written, then crossed and nudged.

Most conditions in a kernel's dispatch are a threshold, an alignment or a remainder. A call in which every size is
as listed meets all those of the first two kinds at once, and one in which every size is a little more, and odd,
those of the first and the last. So most calls are one of those, or a mixture, and few have sizes at random.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from ...spec.errors import SpecError
from ...spec.model import Typical
from ..case.case import MAX_ELEMENTS, SMALL_ROOM
from ..oracle.conditions import RuledOutError
from . import extents
from .choices import Choice, Key, Label, Pins, Role, key_for
from .composer import TYPICAL, Aim, Signature
from .drafts import size_label
from .pairs import Pairs
from .recipes import Recipe
from .streams import CONTIGUOUS, T_KEY, Context, Planned, Stream, interleaved, sized

_TURNS = (
    *(("odd", 0), ("mixed", "first"), ("odd", 1), ("listed", 2), ("odd", "other"), ("odd", 2)),
    *(("mixed", "first"), ("listed", 1), ("mixed", 1), ("listed", 0), ("mixed", 2), ("mixed", "other")),
)
"""The form and the dtype of each call near a shape. A number stands for one of the main dtypes."""
_VIEW_TURNS = (
    *(("odd", "first"), ("mixed", 0), ("listed", "first"), ("odd", "narrowest")),
    *(("odd", 1), ("mixed", "other"), ("listed", 2)),
)
_MAIN_DTYPES = ("float32", "float16", "bfloat16")
_CROSSED = frozenset(Role) - {Role.DETAIL}
_OTHER_DTYPES = ("int8", "uint8", "int32", "int64", "float64")
_ELEMENTS = 1 << 20
"""The calls near one shape have about so many in all, within the bounds below; twice that if it has many choices."""
_LEAST, _MOST = len(_TURNS), 2 * len(_TURNS)
_FEW = 4
"""For a shape that has more elements than that by itself."""
_USUAL_LAYOUTS = {
    2: ("swapped", "sliced", "far"),
    3: ("swapped", "permuted", "far"),
    4: ("channels-last", "swapped", "permuted", "far"),
}
"""Those that models give a tensor of each rank. A slice of a large cache is `far`."""
_MAX_CROSSINGS = 64
_CROSSINGS_ROOM = 1 << 23
"""For all those of a user's call, whose fixed sizes may make each of them large."""


class TypicalCall:
    """Its *shapes* are the first values of all its sizes, the second values, and so on."""

    def __init__(self, context: Context, typical: Typical) -> None:
        self._context, self._typical, self._pairs = context, typical, Pairs()
        self.from_user = typical.from_user
        self._pins = {TYPICAL: context.spec.typical.index(typical) + 1}
        count = max(map(len, typical.sizes.values()), default=1)
        self._shapes = [{name: each[n % len(each)] for name, each in typical.sizes.items()} for n in range(count)]
        self._elements: dict[int, int] = {}
        """Of each shape that gives a call."""
        self._ranks: list[int] = []
        """Of the call's tensors."""

    def names(self) -> list[str]:
        """Of its shapes, as reports give them."""
        sizes = [", ".join(f"{name}={size}" for name, size in shape.items()) for shape in self._shapes]
        return [f"typical call `{self._typical.name}`" + (f" with {text}" if len(sizes) > 1 else "") for text in sizes]

    def as_written(self) -> Stream:
        """A user's shape that is no valid call, or is past the limit, is refused."""
        context, typical = self._context, self._typical
        for number, name in enumerate(self.names()):
            dtypes = range(len(context.generator.drafter.dtypes.get("", [""])))
            attempts = (self._written(number, dtype) for dtype in (dtypes if typical.from_user else [None]))
            if found := next(filter(None, attempts), None):
                tensors = [value.array for value in found.sketch.step.operands if not value.host]
                self._elements[number] = max(sum(array.size for array in tensors), found.sketch.elements)
                self._ranks = max(self._ranks, [array.ndim for array in tensors], key=lambda ranks: sum(ranks))
                first, *others = context.filled(found, paired=False)
                yield [first._replace(name=name), *others]
            elif typical.from_user and not isinstance(context.cause, RuledOutError):
                cause = f"the {name} of {context.spec.op} cannot be run: {context.cause}"
                raise SpecError(typical.place(), cause, "Make it a valid call within the limits.")
            else:
                context.left_out[name] = str(context.cause)

    def in_other_dtypes(self) -> Stream:
        """A user's shapes, as written."""
        dtypes = range(1, len(self._context.generator.drafter.dtypes.get("", ())) if self._typical.from_user else 0)
        for dtype, number in itertools.product(dtypes, self._elements):
            yield self._context.filled(self._written(number, dtype), paired=False)

    def _written(self, number: int, dtype: int | None) -> Signature | None:
        context, shape, pins = self._context, self._shapes[number], dict(self._pins)
        for name, size in shape.items():
            pins |= sized(Key(size_label(self._typical, name)), size)
        aim = Aim(pairs=self._pairs, pins=pins, room=MAX_ELEMENTS, like_a_model=True, required=True, attempts=12)
        aim.hints = CONTIGUOUS | ({} if dtype is None else {T_KEY: dtype})
        aim.fill = context.fills.first(large=True, long=max(shape.values(), default=0) > 1024)
        aim.fill = replace(aim.fill, laws=False)
        return context.signature(aim)

    def nudged(self) -> Stream:
        if not self._elements:
            return
        streams = [(self._near(number), 1.0) for number in self._elements]
        if self._typical.sizes:
            streams += [(self._views(), 0.5 * len(streams)), (self._at_random(), 0.3 * len(streams))]
        yield from interleaved(streams)
        tried, room = set[int](), _CROSSINGS_ROOM if self.from_user else math.inf
        while len(tried) < _MAX_CROSSINGS and room > 0 and (wanted := self._pairs.next_unmade(_CROSSED, tried)):
            yield (cases := self._with_any_sizes(SMALL_ROOM, wanted))
            room -= sum(case.recipe.room for case in cases if isinstance(case.recipe, Recipe))

    def _near(self, number: int) -> Stream:
        """One shape in each form and dtype."""
        elements = self._elements[number]
        count = min(max(_ELEMENTS // max(elements, 1), _LEAST), _MOST) * (8 + self._choices()) // 8
        turns = self._turns(_TURNS)
        count = _FEW if elements > _ELEMENTS or not self._typical.sizes else count
        for _ in range(count if self._typical.sizes or elements <= SMALL_ROOM else 0):
            yield self._call(number, *next(turns), {})

    def _views(self) -> Stream:
        """Each of the main tensors in each layout that models give it, in the smaller shapes."""
        allowed, least = self._context.generator.drafter.layouts, min(self._elements.values())
        shapes = [number for number, elements in self._elements.items() if elements <= max(least, _ELEMENTS // 12)]
        ranks = [(place, min(rank, 4)) for place, rank in enumerate(self._ranks[:3]) if rank >= 2]
        views = [(place, name) for place, rank in ranks for name in _USUAL_LAYOUTS[rank] if name in allowed]
        views = [(place, name) for place, name in views if not place or name in ("swapped", "channels-last", "far")]
        turns = [self._turns(_VIEW_TURNS) for _ in views]
        for lap in range(1 if least > _ELEMENTS else max(4 + self._choices() // 2, 3 * len(shapes))):
            for (place, name), own in zip(views, turns, strict=True):
                view = {key_for(Role.LAYOUT, place): allowed.index(name)}
                yield self._call(shapes[lap // 3 % len(shapes)], *next(own), view)

    def _choices(self) -> int:
        return min(sum(key.role is Role.OPTION and value > 0 for key, value in self._pairs.levels), 8)

    def _turns(self, turns: Sequence[tuple[str, int | str]]) -> Iterator[tuple[str, int]]:
        """Forms and dtypes. The dtypes come in an order of the caller's own, and each lap gives them other places."""
        names, random = self._context.generator.drafter.dtypes.get("", ("",)), self._context.random
        main, others = (
            [names.index(name) for name in group if name in names] for group in (_MAIN_DTYPES, _OTHER_DTYPES)
        )
        main = main or others or list(range(len(names)))
        first, others = main[0], others if len(others) > 1 else [*others, main[0]]
        named = {"first": first, "narrowest": names.index("int8") if "int8" in names else main[-1]}
        main, other = random.sample(main, len(main)), itertools.cycle(random.sample(others, len(others)))
        for lap in itertools.count():
            for form, which in turns:
                if isinstance(which, int):
                    yield form, main[(which + lap) % len(main)]
                else:
                    yield form, named[which] if which in named else next(other)

    def _call(self, number: int, form: str, dtype: int, view: Pins) -> list[Planned]:
        """The listed choices are made so that each of their values meets each form, dtype and shape."""
        context, shape = self._context, self._shapes[number]
        strata: dict[str, object] = {
            "form, dtype": (form, dtype),
            "shape, form": (number, form),
            "shape, dtype": (number, dtype),
        }
        strata |= {"view, form": (list(view.values()), form)}
        aim = Aim(
            pairs=self._pairs,
            pins=self._pins,
            hints=CONTIGUOUS | view | {T_KEY: dtype},
            strata=[Choice(Key(Label(Role.DETAIL, name, part=str(of))), "pick", 1, 0) for name, of in strata.items()],
            draw=partial(extents.near, remainders=context.remainders, shape=shape, form=form),
            room=min(8 * self._elements[number] + SMALL_ROOM, MAX_ELEMENTS),
            like_a_model=True,
            fill=context.fills.first(large=True, long=(is_long := max(shape.values(), default=0) > 2048)),
        )
        # A long sum's first data is of one sign, in which a 16-bit result does not show a few lost terms.
        shows_tails = (
            [context.fills.of("random")] if is_long and context.spec.derives_bounds and form != "listed" else None
        )
        return context.filled(context.signature(aim), shows_tails, paired=False)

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
