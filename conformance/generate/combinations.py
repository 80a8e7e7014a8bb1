"""Every combination of the choices that a spec lists under `combine`. Elsewhere the sweep covers only pairs."""

import contextlib
from collections.abc import Iterator

from ...spec.dtypes import DTYPES
from ...spec.expressions import NoCaseError
from ..case.case import SMALL_ROOM
from .choices import Choice, Pins, Recorder, Role, SimplestSource
from .composer import Aim
from .pairs import Pairs
from .streams import CONTIGUOUS, T_KEY, Context, Stream, sized

_ELEMENTS = 1021
_MOST = 256
"""For each dtype."""


def combinations(context: Context) -> Stream:
    """Each is called on random data of each float dtype, and on every bit pattern of each small one.

    A spec that has neither kind gets its first dtype.
    """
    if not context.spec.fields.combine:
        return
    names, pairs = context.generator.drafter.dtypes.get("", ()), Pairs()
    long = {key: size for first in context.main_extents()[:1] for key, size in sized(first, _ELEMENTS).items()}
    for dtype in [index for index, name in enumerate(names) if DTYPES[name].is_float or DTYPES[name].is_small] or [0]:
        profiles = ("wide", "special") if names and DTYPES[names[dtype]].is_small else ("random",)
        hints = dict.fromkeys(context.sizes, 0) | CONTIGUOUS | {T_KEY: dtype}
        for _, pins in zip(range(_MOST), _each(context, {T_KEY: dtype}), strict=False):
            first, *others = map(context.fills.of, profiles)
            aim = Aim(pairs=pairs, pins=pins | long, hints=hints, fill=first)
            yield context.filled(context.signature(aim), others, paired=False)


def _each(context: Context, fixed: Pins) -> Iterator[Pins]:
    """Counts through the choices as an odometer does. One value may lead to choices that another does not."""
    pins: Pins = {}
    while True:
        source = Recorder(SimplestSource(), fixed | pins)
        with contextlib.suppress(NoCaseError):
            context.generator.sketch(source, SMALL_ROOM)
        made = [choice for choice in source.choices if _is_combined(context, choice)]
        yield {choice.key: choice.value for choice in made}
        while made and made[-1].value == made[-1].options - 1:
            made.pop()
        if not made:
            return
        pins = {choice.key: choice.value + (choice is made[-1]) for choice in made}


def _is_combined(context: Context, choice: Choice) -> bool:
    """Of an input, only the dtype is."""
    fields, owner = context.spec.fields, choice.key.label.owner
    roles = (Role.DTYPE, Role.OWN_DTYPE) if owner in fields.inputs else (Role.OPTION,)
    return owner in fields.combine and choice.key.role in roles
