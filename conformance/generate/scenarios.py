"""Cases of several calls: histories, sequences on state, growth and races."""

import itertools

from . import extents
from .choices import Pins, Role, key_for
from .composer import SCENARIO, Aim
from .generator import INCREMENTS, VARIATIONS, Sketch
from .pairs import Pairs
from .streams import CONTIGUOUS, T_KEY, Context, Planned, Stream, sized

_STEPS, _VARIATION = key_for(Role.STEPS), key_for(Role.VARIATION)


def sequences(context: Context) -> Stream:
    """Short ones, and among them small calls after a large one."""
    pairs, stateful, keys = Pairs(), context.spec.stateful, context.main_extents()
    variations = ["a new call", "one change", "its own result", "same handles", "other data", "any"]
    settings = context.spec.attrs or any(item.host for item in context.spec.inputs)
    variations = variations * 3 + ["one change", "its own result"] * (8 if settings else 1)
    for turn, variation in enumerate(variations * (3 if stateful else 1)):
        steps = 1 + turn // 2 % 6 if stateful else 3 if variation == "one change" else 1 + turn // len(VARIATIONS) % 2
        yield _scenario(context, pairs, "sequence", sized(_STEPS, steps) | {_VARIATION: VARIATIONS.index(variation)})
        if turn % 8 == 5 and turn // 8 < len(keys):
            hints = sized(_STEPS, 2) | sized(keys[turn // 8], 1025) | {_VARIATION: VARIATIONS.index("a new call")}
            yield _scenario(context, pairs, "sequence", hints)


def successions(context: Context) -> Stream:
    """A valid call of each operator of the family just after this one; of those that write, several."""
    siblings, own = dict(enumerate(context.generator.siblings, 1)), context.generator.drafter.dtypes.get("", ())
    writers = [
        n for n, each in siblings.items() if each.spec.inplace or (each.spec.subject and each.spec.subject.update)
    ]
    for number in (*writers * 2, *siblings, *writers * 4):
        subject = siblings[number].spec.subject
        shared = [index for index, name in enumerate(own) if subject and name in subject.dtypes] or [0]
        hints = CONTIGUOUS | {SCENARIO: 1, key_for(Role.SIBLING): number, T_KEY: context.random.choice(shared)}
        aim = Aim(pairs=Pairs(), hints=hints, scenario="succession", attempts=24, fill=context.fills.first(large=False))
        yield context.once(aim)


def long_sequences(context: Context) -> Stream:
    for variation, steps in (("other data", 35), ("a new call", 18)):
        yield _scenario(context, Pairs(), "sequence", sized(_STEPS, steps) | {_VARIATION: VARIATIONS.index(variation)})


def compositions(context: Context) -> Stream:
    """An operator whose one attribute is a list, on its own result. Two such lists tend to commute below rank 3."""
    if [attr.type for attr in context.spec.attrs] != ["ints"]:
        return
    ranks = {key: value for key, value in context.pairs.levels if key.role is Role.RANK}
    hints = ranks | sized(_STEPS, 3) | {_VARIATION: VARIATIONS.index("its own result")}
    for _ in range(12):
        yield _scenario(context, Pairs(), "sequence", hints)


def growth(context: Context) -> Stream:
    """Each increment with each value of the attributes, defaults both given and left out."""
    if "growth" not in context.generator.scenarios:
        return
    own = [(key, value) for key, value in context.pairs.levels if key.label.owner in context.spec.fields.attrs]
    values = max((value for _, value in own), default=0) + 1
    for value, increment in itertools.product(range(values), range(len(INCREMENTS))):
        hints = {key: value + increment if key.role is Role.DEFAULT_GIVEN else value for key, _ in own}
        hints |= sized(_STEPS, 128) | {key_for(Role.INCREMENT): increment} | dict.fromkeys(context.sizes, increment % 2)
        yield _scenario(context, Pairs(), "growth", hints, room=1 << 17)


def races(context: Context) -> Stream:
    """Two to four threads of a few calls each, and twice of many."""
    pairs, generator = Pairs(), context.generator
    for turn in range(16 if "race" in generator.scenarios and generator.limits.threads else 0):
        calls = 25 if turn in (4, 14) else 2 + turn % 3
        hints = {key_for(Role.MIXED): turn % 2, key_for(Role.THREADS): turn // 2} | sized(_STEPS, calls)
        yield _scenario(context, pairs, "race", hints, room=256)


def _scenario(context: Context, pairs: Pairs, name: str, hints: Pins, room: int = 1 << 13) -> list[Planned]:
    fill = context.fills.first(large=False) if name != "sequence" else context.fills.any()
    hints, scenario = context.usual_layouts() | hints | {SCENARIO: 1}, None if name == "sequence" else name
    aim = Aim(pairs=pairs, hints=hints, room=room, like_a_model=True, accepts=_is_any, scenario=scenario, fill=fill)
    aim.draw = extents.plain if fill.seed % 4 else extents.small
    return context.once(aim)


def _is_any(sketch: Sketch) -> bool:
    return True
