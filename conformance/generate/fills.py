"""Which data each signature gets. Every dtype meets every kind, the most telling kinds first."""

import itertools
from collections import Counter
from collections.abc import Sequence

from ...spec.dtypes import DTYPES
from .data import LONE_SPECIALS
from .recipes import Fill

_DENSE = 200
"""In so many elements, most pairs of special values meet."""
_MOST = 5
_CHEAP, _DEAR = 1 << 14, 1 << 17
"""Once a dtype has met every kind of data, half the signatures up to the first of these sizes get a second fill.
For a spec with data of its own, so do a quarter of those up to the second."""

_ONCE = 1 << 22
"""A larger one gets no second fill."""


class Fills:
    def __init__(self, profiles: Sequence[str], own: Sequence[str], offset_inputs: int = 0) -> None:
        """`own` are the profiles that the spec adds. So many `offset_inputs` each get data far above and below zero."""
        self._profiles, self._own, self._offset_inputs = profiles, own, offset_inputs
        self._seeds, self._turns = itertools.count(1), Counter[object]()
        self._kinds: dict[tuple[str, bool], list[tuple[str, int]]] = {}

    def first(self, large: bool, long: bool = False) -> Fill:
        """Data that tells places and terms apart, in dirty memory. Only a sum of whole numbers is sharp if `long`."""
        seed = next(self._seeds)
        plain: tuple[str, ...] = ("random", "ramp", "random", "wide", "ramp")
        if large:
            plain = ("random",) if "whole" not in self._profiles else ("whole",) if long else ("random", "whole")
        profile = self._profiles.index(plain[self._turn(plain) % len(plain)])
        return Fill(seed=seed, profile=profile, dirty=True, laws=seed % (8 if large else 4) == 0)

    def any(self) -> Fill:
        """For a case of several calls."""
        seed = next(self._seeds)
        return Fill(seed=seed, profile=None if seed % 3 == 0 else seed % 2, special=seed, dirty=seed % 4 < 2)

    def of(self, profile: str, special: int = 0, place: int = 0) -> Fill:
        return Fill(seed=next(self._seeds), profile=self._profiles.index(profile), special=special, place=place)

    def further(self, dtype: str, elements: int) -> list[Fill]:
        """The next kinds of data for this dtype, given the size of a signature's largest input."""
        if not 0 < elements <= _ONCE:
            return []
        key = dtype, elements >= _DENSE
        kinds = self._kinds.get(key) or self._kinds.setdefault(key, self._kinds_for(*key))
        unmet = min(len(kinds) - self._turns[key], _MOST if elements <= _CHEAP else 2 if elements <= _DEAR else 1)
        usual = elements <= (_DEAR if self._own else _CHEAP) and (key[1] or DTYPES[dtype].is_float)
        usual = usual and self._turn("second fills") % (2 if elements <= _CHEAP else 4) == 0
        turns = [self._turn(key) for _ in range(max(unmet, usual))]
        fills = [self.of(*kinds[turn % len(kinds)], place=turn + turn // len(kinds)) for turn in turns]
        adds_integers = "half-wide" in self._profiles and DTYPES[dtype].bits >= 32 and not DTYPES[dtype].is_float
        return [self.of("half-wide"), *fills] if adds_integers and 1 < elements <= _DEAR else fills

    def _turn(self, key: object) -> int:
        self._turns[key] += 1
        return self._turns[key] - 1

    def _kinds_for(self, dtype: str, dense: bool) -> list[tuple[str, int]]:
        """Profiles, each with the special value that it holds if it holds just one."""
        is_float = DTYPES[dtype].is_float
        if DTYPES[dtype].is_small:  # Between them, the first two hold every bit pattern.
            return [("special", 0), ("wide", 0), *[("lone-special", 1)] * is_float]
        own = [name for name in self._own if is_float and (dtype == "float32" or not name.startswith("odd"))]
        specials = (1, 2, 3, 4, 0, *range(5, LONE_SPECIALS)) if is_float else (1, 2, 0)
        if dense:
            names = ["special", *own, "ties", "wide", "late", *["negative", "ties"] * is_float, *own[-1:]]
            offsets = [("constant", 1 + each) for each in range(2 * self._offset_inputs)]
            lone = [("lone-special", each) for each in specials[: 3 * is_float]]
            return [(name, 0) for name in names] + lone + offsets
        names = ["special", "ties", "wide", *(["negative", "late", "positive", "special"] if is_float else [])]
        lone = [(name, each) for each in specials for name in ("lone-special", "constant")]
        return [(name, 0) for name in names[:2]] + lone[:6] + [(name, 0) for name in names[2:]] + lone[6:]
