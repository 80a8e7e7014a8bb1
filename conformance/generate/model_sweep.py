"""The cases of one operator for a model: each of the model's calls as it is made, then calls of nearby extents."""

import contextlib
import itertools
import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ...spec.expressions import NoCaseError
from ...spec.model_calls import ModelCall, Operand
from ..case.case import MAX_ELEMENTS
from ..oracle.builder import Builder
from .choices import RandomSource
from .generator import Sketch
from .model_drafts import valid_draft
from .recipes import Fill, Recipe, Replay
from .streams import Context, Planned, Stream, interleaved

_LARGE = 1 << 20
"""A call with more elements gets one fill, and only one call near it."""
_NEARBY = 4
_LEAST_NUDGED = 4
"""Smaller numbers may as well be axes, or sizes of kernels."""


class ModelSweep:
    def __init__(self, context: Context, calls: list[ModelCall]) -> None:
        self._context, self._calls = context, calls

    def named(self) -> list[str]:
        return [call.origin for call in self._calls]

    def core(self) -> Stream:
        """With the model's own constants."""
        for call in self._calls:
            try:
                yield [self._planned(call, self._first_fill(call), own=True)._replace(name=call.origin)]
            except NoCaseError as error:
                self._context.left_out[call.origin] = str(error)

    def rest(self, huge: bool) -> Stream:
        yield from interleaved([(self._other_data(), 1), (interleaved((self._near(c), 1) for c in self._calls), 1)])

    def _other_data(self) -> Stream:
        """A model's weights may be ones and zeros, which hide much."""
        fills = self._context.fills
        for call in (call for call in self._calls if _elements(call) <= _LARGE):
            dtype = next((operand.dtype for operand in itertools.chain(*call.inputs)), None)
            for fill in [fills.of("random"), *fills.further(dtype, _elements(call))] if dtype else ():
                with contextlib.suppress(NoCaseError):
                    yield [self._planned(call, fill, own=False)]

    def _near(self, call: ModelCall) -> Stream:
        def valid() -> Stream:
            for changes in _nudges(call):
                with contextlib.suppress(NoCaseError):
                    near = _nudged(call, changes)
                    yield [self._planned(near, self._first_fill(near), own=True, any_form=True)]

        return itertools.islice(valid(), _NEARBY if _elements(call) <= _LARGE else 1)

    def _first_fill(self, call: ModelCall) -> Fill:
        longest = max((extent for operand in itertools.chain(*call.inputs) for extent in operand.shape), default=0)
        return self._context.fills.first(large=True, long=longest > 2048)

    def _planned(self, call: ModelCall, fill: Fill, own: bool, any_form: bool = False) -> Planned:
        make = partial(self._sketch, call, fill, own, any_form)
        return Planned(make, make())

    @np.errstate(all="ignore")
    def _sketch(self, call: ModelCall, fill: Fill, own: bool, any_form: bool) -> Sketch:
        generator = self._context.generator
        source = Replay(Recipe([], fill, MAX_ELEMENTS, None, 0))
        draws = generator.drafter.draws(source, 8 * MAX_ELEMENTS)
        draft = valid_draft(generator.spec, call, generator.oracle, draws, own)
        if any_form:
            generator.drafter.choose_call(draft, RandomSource(fill.seed))
        builder = Builder(generator.spec, generator.oracle, generator.limits, MAX_ELEMENTS, fill.dirty)
        builder.case.origin = call.origin
        if builder.add(draft).clause:
            raise NoCaseError
        return Sketch.of(builder.case)


def _elements(call: ModelCall) -> int:
    return sum(math.prod(operand.shape) for operand in itertools.chain(*call.inputs))


def _nudges(call: ModelCall) -> Iterator[dict[int, int]]:
    """New values for extents. Equal extents stay equal, which tends to keep the call valid."""
    extents = sorted({n for each in itertools.chain(*call.inputs) for n in each.shape if n >= _LEAST_NUDGED})
    if len(extents) > 1:
        yield {extent: extent + 1 for extent in extents}
    for step in (1, -1, 4):
        yield from ({extent: extent + step} for extent in reversed(extents))


def _nudged(call: ModelCall, changes: dict[int, int]) -> ModelCall:
    """Shapes change, and so do the constants and attributes that may repeat an extent."""

    def setting(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(setting, value))
        return changes.get(value, value) if type(value) is int and value > 32 else value

    def operand(old: Operand) -> Operand:
        shape, value = tuple(changes.get(extent, extent) for extent in old.shape), old.value
        if value is not None and value.dtype == np.int64 and value.ndim <= 1:
            items = [changes.get(item, item) for item in value.ravel().tolist()]
            value = np.array(items, np.int64).reshape(value.shape)
            shape = old.shape if value.size <= 16 else shape
        return Operand(old.dtype, shape, value if shape == old.shape else None)

    inputs = [list(map(operand, operands)) for operands in call.inputs]
    return ModelCall(f"near {call.origin}", inputs, {key: setting(value) for key, value in call.attrs.items()}, [])
