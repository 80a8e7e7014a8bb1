"""Finds a condition that holds for all the failing calls of a fault, and for few of the passing ones.

A test joins the condition only if the failing calls cannot all pass it by chance. Otherwise the condition would
describe this seed's sample, and another seed would fall outside it.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from ...spec.errors import Place, SpecError
from ...spec.expressions import Env, compile_expression
from ...spec.model import Spec
from .features import Elements, Feature, features

_CHANCE = 1e-4
_MAX_TESTS = 6
_LONGEST_TEST = 320
"""In characters. A string such as an equation may have another value in each failing call."""
_NEARLY = 0.9
"""A plainer test wins if it rules out nearly as many passing calls as the best."""
_MARGIN = 4
"""A threshold that only the sample's extreme supports is moved out by this factor."""
_LEAST_EDGE = 8
"""A smaller extent of a shrunk case is more often an accident than a threshold."""
_PLAIN_DATA = 251
"""Shrinking leaves no larger number that a fault does not need."""
_REPEATS = 3


class Samples(NamedTuple):
    failing: Sequence[Env]
    """The first is the shrunk case."""
    weight: float
    """How many independent calls those amount to."""
    passing: Sequence[Env]
    otherwise: Sequence[Env]
    """Calls that fail the same check by another fault."""
    simplest: Env | None
    """If given, the shrunk case is minimal, so it needs all in which it differs from this."""
    fatal: bool = False
    """The calls that the condition covers will be left out, so it had better be too narrow than too wide."""


class _Test(NamedTuple):
    text: str
    holds: Callable[[Any], bool]
    column: "_Column"

    def admits(self, env: Env) -> bool:
        return (value := self.column.of(env)) is not None and self.holds(value)


class _Column:
    """One feature of every call; None where it cannot be evaluated."""

    def __init__(self, feature: Feature, spec: Spec, samples: Samples) -> None:
        self.feature, self._samples = feature, samples
        scope = replace(spec.scope, guarded=False)
        self._evaluate = compile_expression(feature.text, scope, partial(Place, "a condition")).evaluate

    def of(self, env: Env) -> Any:
        try:
            value = self._evaluate(env)
        except SpecError:
            return None
        return value.item() if isinstance(value, np.generic) else value

    @cached_property
    def failing(self) -> list[Any] | None:
        """None if the feature cannot be in a condition."""
        values: list[Any] = []
        for env in self._samples.failing:
            values.append(self.of(env))
            if values[-1] is None or (self.feature.kind == "flag" and not values[-1]):
                return None
        return values

    @cached_property
    def passing(self) -> list[Any]:
        return [self.of(env) for env in self._samples.passing]

    def kept(self, test: _Test, left: list[int]) -> list[int]:
        return [index for index in left if (value := self.passing[index]) is not None and test.holds(value)]


@np.errstate(all="ignore")
def condition(spec: Spec, samples: Samples) -> tuple[str, list[Elements]]:
    """Its text, and the elements of which it demands one."""
    columns = [column for feature in features(spec) if (column := _Column(feature, spec, samples)).failing]
    left, chosen = list(range(len(samples.passing))), list[_Test]()
    while left and len(chosen) < _MAX_TESTS:
        tried = [(test, column.kept(test, left)) for column in columns for test in _tests(column, left)]
        sound = [(test, kept) for test, kept in tried if _is_sound(test, len(kept), len(left), samples)]
        if not sound:
            break
        most = max(len(left) - len(kept) for _, kept in sound)
        test, left = next(pair for pair in sound if len(left) - len(pair[1]) >= _NEARLY * most)
        chosen.append(test)
    texts = [_final_text(test, [other for other in chosen if other is not test], samples) for test in list(chosen)]
    demanded = [
        elements._replace(expression=elements.expression + test.text.removeprefix(test.column.feature.text))
        for test in chosen
        if (elements := test.column.feature.elements)
    ]
    return " and ".join(filter(None, texts)) or "True", demanded


def _is_sound(test: _Test, kept: int, left: int, samples: Samples) -> bool:
    failing = len(samples.failing)
    plain = samples.simplest and test.column.of(samples.simplest)
    needed = test.column.feature.shrinks and plain is not None and not test.holds(plain)
    if test.column.feature.kind == "count" and samples.fatal:
        needed |= not test.holds(1)
    if test.column.feature.kind == "magnitude":
        needed = samples.simplest is not None and not (test.holds(_PLAIN_DATA) or test.holds(0))
    return kept < left and (needed or ((kept + failing) / (left + failing)) ** samples.weight < _CHANCE)


def _tests(column: _Column, left: list[int]) -> Iterator[_Test]:
    """Those that every failing call passes."""
    text, kind, failing = column.feature.text, column.feature.kind, column.failing
    assert failing is not None
    if kind == "flag":
        yield _Test(text, bool, column)
        return
    counts = Counter(failing)
    if kind == "name" or (kind == "choice" and len(counts) == 1):
        listing = _one_of(text, list(counts))
        if len(listing) <= _LONGEST_TEST:
            yield _Test(listing, counts.__contains__, column)
    if kind == "name":
        return
    passing = [value for index in left if (value := column.passing[index]) is not None]
    for sign, symbol, edge in ((1, ">", min(failing)), (-1, "<", max(failing))):
        outside = [value for value in passing if sign * value < sign * edge]
        shrunk_to_it = sign > 0 and edge == failing[0] and (kind == "choice" or edge >= _LEAST_EDGE or edge <= 2)
        if kind == "magnitude" or not shrunk_to_it:
            beyond = edge / _MARGIN if sign * edge > 0 else edge * _MARGIN
            outside = [value for value in outside if sign * value <= sign * beyond]
        if outside and not (kind == "magnitude" and sign > 0 and max(outside) < 1):
            limit = sign * max(sign * value for value in outside)
            if kind == "magnitude":
                limit = float(f"{limit:.2g}")
            yield _Test(f"{text} {symbol} {limit!r}", partial(_is_past, sign, limit), column)
    if text.isidentifier() and len(counts) > 1 and min(counts.values()) >= _REPEATS:
        yield _Test(_one_of(text, list(counts)), counts.__contains__, column)


def _is_past(sign: int, limit: float, value: float) -> bool:
    return sign * value > sign * limit


def _one_of(text: str, values: list[Any]) -> str:
    return f"{text} == {json.dumps(values[0])}" if len(values) == 1 else f"{text} in {json.dumps(sorted(values))}"


def _final_text(test: _Test, others: list[_Test], samples: Samples) -> str:
    """A list of names also gets those that were tried too seldom, under the other tests, to be cleared."""
    column = test.column
    if column.feature.kind != "name":
        return test.text
    left = list(range(len(samples.passing)))
    for other in others:
        left = other.column.kept(other, left)
    tried = Counter(column.passing[index] for index in left)
    tried.update(column.of(env) for env in samples.otherwise if all(other.admits(env) for other in others))
    rate = len(samples.failing) / (len(samples.failing) + len(column.kept(test, left)))
    names = {name for name in column.passing if name is not None}
    doubtful = {name for name in names if (1 - min(rate, 0.9)) ** tried[name] > 0.02}
    listed = doubtful | set(column.failing or ())
    return "" if listed >= names else _one_of(column.feature.text, list(listed))
