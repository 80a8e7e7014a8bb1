"""Finds one signature for an aim: draws until a call is defined, fits its room and is inside the narrowing."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random
from typing import NamedTuple

from ...spec.expressions import NoCaseError, TooLargeError
from ..case.case import MAX_ELEMENTS, SMALL_ROOM
from ..oracle.conditions import ExcludedError, RuledOutError
from . import extents
from .choices import EMPTY, STRUCTURE, Choice, Key, Pins, Role, key_for
from .covering import CoveringSource
from .fills import Fills
from .generator import Generator, Sketch
from .inside import Inside
from .pairs import Pairs
from .recipes import Fill, Recipe

TYPICAL, SCENARIO = key_for(Role.TYPICAL), key_for(Role.SCENARIO)
_PLAIN = {key_for(role): 0 for role in (Role.SCENARIO, Role.MUTATION, Role.TWICE, Role.TARGET, Role.TYPICAL)}
_SPARE_ELEMENTS = 1 << 24
"""For all the signatures together that outgrow their room at their least extents, and are not required."""
_MISSES, _BLIND_MISSES, _FIRST_MISSES = 40, 6, 4000
"""Attempts that may fall outside the narrowing: for a signature; for one before any is inside; in all to find one."""
_SEARCH_ROOM = 1 << 20

_DTYPE_ODDS = {"float32": 8, "float16": 5, "bfloat16": 5, "float64": 2, "int8": 2, "uint8": 2, "int32": 2, "int64": 2}
_DTYPE_ODDS |= {"bool": 1}
_LAYOUT_ODDS = {"contiguous": 16, "transposed": 2, "swapped": 4, "channels-last": 4, "sliced": 3, "offset": 2}


@dataclass(kw_only=True)
class Aim:
    pairs: Pairs
    """Those that its free choices are to add to."""
    pins: Pins = field(default_factory=dict)
    """Choices that it must make."""
    hints: Pins = field(default_factory=dict)
    """Choices that it makes if it comes to them."""
    strata: list[Choice] = field(default_factory=list)
    """What else sets it apart, for its choices to be paired with."""
    draw: Callable[[Random], extents.Draw] = extents.small
    room: int = SMALL_ROOM
    like_a_model: bool = False
    """Whether it prefers the dtypes, layouts and ranks that models have."""
    required: bool = False
    """Whether it gets all the room that its least extents need."""
    accepts: Callable[[Sketch], bool] = lambda sketch: sketch.step.clause is None
    scenario: str | None = None
    attempts: int = 6
    fill: Fill | None = None


class Signature(NamedTuple):
    recipe: Recipe
    """Of its first fill."""
    sketch: Sketch
    choices: list[Choice]
    paired: list[Choice]


class Composer:
    def __init__(self, generator: Generator) -> None:
        self.generator, self.random = generator, Random(0)
        self.fills = Fills(generator.drafter.profiles, generator.spec.fields.data, generator.drafter.moderate_inputs)
        self.remainders = extents.Remainders(self.random)
        self.inside = Inside(generator.limits.only)
        self.sizes = Counter[Key]()
        """How many valid signatures have had each extent and count of the spec's own draws."""
        self.cause = NoCaseError()
        """Why the last aim failed. A call that is ruled out outweighs those that are not valid."""
        self.too_large = ""
        """The same, if the last aim failed for its size."""
        self._ways: dict[Key, list[Pins]] = {}
        """For each of those, the choices that have led to it."""
        self._odds_of = cache(self._odds)
        self._spare, self._first_misses = _SPARE_ELEMENTS, _FIRST_MISSES

    def signature(self, aim: Aim) -> Signature | None:
        """Until some call is inside the narrowing, an aim with no pins looks long for one."""
        self.cause, self.too_large = NoCaseError("its draws give no call"), ""
        searching = not (aim.pins or self.inside.has(0))
        most = max(self._first_misses, _BLIND_MISSES) if searching else _MISSES if self.inside else _BLIND_MISSES
        failures = misses = 0
        while failures < aim.attempts and misses < most:
            try:
                return self._attempt(aim, misses, failures)
            except NoCaseError as error:
                self.cause = self.cause if isinstance(self.cause, RuledOutError) or not str(error) else error
                self.too_large = str(error) if isinstance(error, TooLargeError) else self.too_large
                missed = isinstance(error, ExcludedError) or (searching and misses > 0)
                misses, failures = misses + missed, failures + (not missed)
                self._first_misses -= searching and missed
        return None

    def _attempt(self, aim: Aim, misses: int, failures: int) -> Signature:
        """The choices are kept while the extents are lowered, and then while the room is raised."""
        random, room = self.random, aim.room
        kept: Pins = {}
        draw, odds = aim.draw(random), self._odds_of if aim.like_a_model else None
        pairs = Pairs() if failures else aim.pairs  # The choices that add most have failed.
        if failures and (ways := [self._ways[key] for key in aim.pins if key in self._ways]):
            kept = dict(random.choice(ways[0]))
        if misses:
            inherits, inherited = self.inside.inherited(random, misses, aim.pins.get(TYPICAL, 0))
            kept |= inherits
            if misses % 2 and self.generator.limits.only.conditions:
                draw = partial(self.inside.likely_extent, random)
            room = max(room, inherited or _SEARCH_ROOM >> 4 * (misses % 3))
        chosen, fixed, given = extents.Extents(random, draw), _PLAIN | aim.hints | aim.pins, room
        fill = aim.fill or self.fills.first(aim.like_a_model)
        while True:
            source = CoveringSource(pairs, random, kept | fixed, chosen, fill, odds)
            source.take_as_chosen(aim.strata)
            try:
                sketch = self.generator.sketch(source, room, aim.scenario)
                break
            except TooLargeError as error:
                kept |= {choice.key: choice.value for choice in source.choices if choice.kind != "size"}
                if not chosen.lower(error.excess):
                    needed, most = int(error.excess * room), MAX_ELEMENTS if aim.required else self._spare
                    if needed > most or room >= most:
                        raise TooLargeError(needed, most) from None
                    room = min(2 * needed, most)
        if not (all(map(source.made, aim.pins)) and aim.accepts(sketch)):
            raise NoCaseError(f"it breaks `{sketch.step.clause.slug}`" if sketch.step.clause else "")
        self._spare -= min(sketch.elements, self._spare) if room > given and not aim.required else 0
        self._note(aim, source, sketch, room)
        recipe = Recipe([choice.value for choice in source.choices], fill, room, aim.scenario, sketch.elements)
        return Signature(recipe, sketch, source.choices, source.paired)

    def _note(self, aim: Aim, source: CoveringSource, sketch: Sketch, room: int) -> None:
        aim.pairs.add([*aim.strata, *source.paired])
        if sketch.step.clause is None and SCENARIO not in aim.hints:
            if self.generator.limits.is_narrowed:
                self.inside.add(source.choices, min(room, max(8 * sketch.elements, SMALL_ROOM)))
            way: Pins = {}
            typical = aim.pins.get(TYPICAL)
            for choice in source.choices:
                key = choice.key
                if choice.kind == "size" and choice.value != EMPTY:
                    self.remainders.note(key, choice.value + 1)
                    if not typical:
                        self.sizes[key] += 1
                        self._ways.setdefault(key, []).append(way)
                elif not typical and key.label.role in STRUCTURE:
                    way = way | {key: choice.value}

    def _odds(self, key: Key, options: int) -> Sequence[float] | None:
        drafter = self.generator.drafter
        match key.role:
            case Role.DTYPE if len(names := drafter.dtypes.get(key.label.owner, ())) == options:
                return [_DTYPE_ODDS.get(name, 0.4) for name in names]
            case Role.LAYOUT:
                return [_LAYOUT_ODDS.get(name, 1) for name in drafter.layouts]
            case Role.OWN_DTYPE | Role.HIGH_RANK:
                return [3, 1]
            case Role.RANK:
                return [8, 3, 1, 1, 1, *[1] * options][:options] if key.label.part else [0.5, *[3] * options][:options]
        return None
