"""Calls of the sizes at which kernels change course, from the spec's own draws."""

import itertools
from collections.abc import Callable
from functools import partial

from ...spec.dtypes import DTYPES, GROUPS
from ..case.case import HUGE, HUGE_ROOM
from . import extents
from .choices import Key, Pins, Role
from .composer import Aim
from .extents import TILE
from .generator import Sketch
from .pairs import Pairs
from .recipes import Fill
from .streams import CONTIGUOUS, T_KEY, Context, Stream, sized

LONG = 65536
MILLION = 1 << 20
COUNTS = (9, 33, 129)
_TAIL = 67
"""Elements past a threshold: enough that a fault there cannot go right by chance."""
_ROOMS = (1 << 14, 1 << 12, 1 << 16, 1 << 13, 1 << 15, 1 << 12, 1 << 14, 1 << 13)
_LEADS = (257, 128, 129, 64, 1025, 65, 256, 1024, 33, 4099, 255, 1023, 512, 32, 63)
"""One extent of each call is one of these, and the others take what room is left."""
_MAX_REMAINDER_EXTENTS = 4


def tiles(context: Context) -> Stream:
    """Several large extents at once, and each of them large beside each value of every choice."""
    if not (keys := context.main_extents()[:6]):
        return
    pairs, draw = Pairs(), partial(extents.tiled, remainders=context.remainders)
    count = len(_LEADS) * (1 if context.spec.typical else 2 * len(keys))
    leads = [_LEADS[(turn + turn // len(_LEADS)) % len(_LEADS)] for turn in range(count)]
    for key, lead, room in zip(itertools.cycle(keys), leads, itertools.cycle(_ROOMS)):
        aim = Aim(
            pairs=pairs, hints=context.usual_layouts() | sized(key, lead), draw=draw, room=room, like_a_model=True
        )
        yield context.filled(context.signature(aim))
    for key, lead in zip(keys[: 1 if context.spec.typical else 6], itertools.cycle((257 + TILE, 129 + TILE))):
        yield from _beside_each_choice(context, sized(key, lead), dtypes=key is keys[0])


def _beside_each_choice(context: Context, pins: Pins, dtypes: bool) -> Stream:
    pairs, tried = Pairs(), set[int]()
    roles = {Role.OPTION, Role.DTYPE} if dtypes else {Role.OPTION}
    wanted: Pins | None = {}
    while wanted is not None and len(tried) < 2 * TILE:
        aim = Aim(pairs=pairs, pins=pins | wanted, hints=context.usual_layouts(), attempts=3)
        yield context.filled(context.signature(aim))
        wanted = pairs.next_unmade(roles, tried)


def remainders(context: Context) -> Stream:
    """Every remainder past a tile, in each of the main extents.

    Most small calls have a view, so these also pair each dtype with each listed choice on contiguous operands.
    """
    pairs, draw = Pairs(), partial(extents.ragged, remainders=context.remainders)
    for key in context.main_extents()[:_MAX_REMAINDER_EXTENTS]:
        left, failures = context.remainders.left(key), 0
        while left and failures < 3:
            extent = TILE * context.random.choice((1, 1, 2, 4)) + left.pop()
            cases = context.once(Aim(pairs=pairs, pins=sized(key, extent), hints=CONTIGUOUS, draw=draw, attempts=12))
            failures += not cases
            yield cases


def many_operands(context: Context) -> Stream:
    pairs = Pairs()
    forms = [key for key, _ in context.pairs.levels if key.role is Role.BROADCAST]
    for turn, (count, key) in enumerate(itertools.product((*COUNTS, *COUNTS, 8, 17, 32, 65, 128), context.counts())):
        alike = {Key(form.label, n): 0 for form in forms for n in range(count if turn < len(COUNTS) else 0)}
        aim = Aim(pairs=pairs, pins=sized(key, count), hints=context.usual_layouts() | alike, like_a_model=True)
        aim.draw = extents.plain
        yield context.filled(context.signature(aim), [context.fills.of("late")] * (count in COUNTS))


def long_axes(context: Context) -> Stream:
    """Each extent past 65,536, with each width of dtype; then a million elements, in one axis and in two."""
    if not (keys := context.main_extents()):
        return
    pairs, dtypes = Pairs(), context.generator.drafter.dtypes.get("", ())
    usual = {index: DTYPES[name] for index, name in enumerate(dtypes) if not DTYPES[name].is_small}
    floats = [index for index, dtype in usual.items() if dtype.is_float]
    widths = {dtype.bits: index for index, dtype in usual.items() if not dtype.is_float}
    small = {DTYPES[name].bits: index for index, name in reversed(list(enumerate(dtypes))) if index not in usual}
    chosen = [*floats, *list(widths.values())[-2:], *sorted(small.values())] or [0]
    for turn in range(max(len(chosen), min(len(keys), 8))):
        key, extent = keys[turn % len(keys)], (LONG + _TAIL, LONG + 1, LONG + _TAIL, LONG)[turn % 4]
        hints = {T_KEY: chosen[turn % len(chosen)]} | (context.usual_layouts() if turn else CONTIGUOUS)
        aim = _long(context, pairs, sized(key, extent), hints, 3 * LONG)
        yield context.filled(context.signature(aim), _for_long_sums(context, ("late", "sparse")))
    simplest = [key for key, _ in context.pairs.levels if key.role is not Role.RANK]
    alone = dict.fromkeys((*context.sizes, *simplest), 0) | CONTIGUOUS
    yield context.once(
        _long(context, pairs, sized(keys[-1 if len(keys) < 4 else 0], MILLION + _TAIL), alone, 4 * MILLION)
    )


def long_sums(context: Context) -> Stream:
    """The spec's own kinds of data, along each of the main extents and in each float dtype; then far longer."""
    pairs, own, names = Pairs(), context.spec.fields.data, context.generator.drafter.dtypes.get("", ())
    floats = [index for index, name in enumerate(names) if name in GROUPS["float"] and own]
    for key, dtype in itertools.product(context.main_extents()[:4], floats):
        aim = _long(context, pairs, sized(key, 1024 + _TAIL), CONTIGUOUS | {T_KEY: dtype}, 1 << 13)
        profiles = [name for name in own if dtype == 0 or not name.startswith("odd")]
        yield context.filled(context.signature(aim), _for_long_sums(context, (*profiles, "late")))
    halves = [index for index in floats if DTYPES[names[index]].bits == 16]
    usual = {key: 0 for key, _ in context.pairs.levels if key.label.owner in context.spec.fields.attrs}
    turns = [*((dtype, usual) for dtype in (*halves, *floats[:1])), *((dtype, {}) for dtype in halves)]
    for key, (dtype, settings) in itertools.product(context.main_extents()[:3], turns):
        hints = dict.fromkeys(context.sizes, 0) | CONTIGUOUS | settings | {T_KEY: dtype}
        aim = _long(context, pairs, sized(key, LONG + _TAIL), hints, 3 * LONG)
        aim.accepts = partial(_has_every_tensor, aim.accepts)
        aim.fill = context.fills.of("sparse" if "sparse" in own else own[0] if dtype in floats[:1] else "constant")
        yield context.once(aim)


def _has_every_tensor(accepts: Callable[[Sketch], bool], sketch: Sketch) -> bool:
    """A bias is easily lost beside a long sum."""
    step = sketch.step
    return accepts(sketch) and all(step.env[item.name] is not None for item in step.spec.inputs if not item.host)


def huge(context: Context) -> Stream:
    widths = [DTYPES[name].numpy.itemsize for name in context.generator.drafter.dtypes.get("", ())] or [1]
    hints = dict.fromkeys(context.sizes, 0) | CONTIGUOUS | {T_KEY: widths.index(min(widths))}
    for key in context.main_extents()[:1]:
        aim = Aim(pairs=Pairs(), pins=sized(key, HUGE), hints=hints, room=HUGE_ROOM, fill=context.fills.of("random"))
        yield context.once(aim)


def _long(context: Context, pairs: Pairs, pins: dict[Key, int], hints: Pins, room: int) -> Aim:
    """One that is accepted only if the extent is not lost to broadcasting, or to a limit in the spec."""
    (least,) = pins.values()
    return Aim(
        pairs=pairs,
        pins=pins,
        hints=hints,
        room=room,
        like_a_model=True,
        accepts=lambda sketch: sketch.step.clause is None and sketch.elements >= least,
        attempts=8,
        fill=context.fills.first(large=True, long=True),
    )


def _for_long_sums(context: Context, profiles: tuple[str, ...]) -> list[Fill]:
    """Where each result depends on one element, the first fill has shown all that these would."""
    spec, known = context.spec, context.generator.drafter.profiles
    elementwise = spec.inplace is not None and not spec.fields.data
    return [] if elementwise else [context.fills.of(name) for name in profiles if name in known]
