"""Every combination of the choices that a spec lists under `combine`. Elsewhere the sweep covers only pairs."""

import contextlib
from collections.abc import Iterator

from ...spec.dtypes import GROUPS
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
    """Each is one call of random data, in each float dtype; or in the first dtype, if the spec has no float."""
    if not context.spec.fields.combine:
        return
    names, pairs = context.generator.drafter.dtypes.get("", ()), Pairs()
    long = {key: size for first in context.main_extents()[:1] for key, size in sized(first, _ELEMENTS).items()}
    for dtype in [index for index, name in enumerate(names) if name in GROUPS["float"]] or [0]:
        hints = dict.fromkeys(context.sizes, 0) | CONTIGUOUS | {T_KEY: dtype}
        for _, pins in zip(range(_MOST), _each(context, {T_KEY: dtype}), strict=False):
            yield context.once(Aim(pairs=pairs, pins=pins | long, hints=hints, fill=context.fills.of("random")))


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
