"""What the parts of a sweep share. Each part is a stream of signatures, and each signature a list of cases."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from .choices import Key, Pins, Role, key_for
from .composer import Aim, Composer, Signature
from .generator import Generator, Sketch
from .pairs import Pairs
from .recipes import Fill, Recipe

T_KEY = key_for(Role.DTYPE)
CONTIGUOUS = {key_for(Role.LAYOUT, index): 0 for index in range(8)}
_ALL_CONTIGUOUS = 0.6
"""The share of model-sized calls in which every operand is."""


class Planned(NamedTuple):
    recipe: Recipe | int | Callable[[], Sketch]
    """Or the number of an example, or what makes a model's call."""
    sketch: Sketch | None = None
    """What planning has already made of it."""
    name: str = ""
    """Of the typical call that it is, as written."""


Stream: TypeAlias = Iterator[list[Planned]]


def sized(key: Key, size: int) -> Pins:
    return {key: size - 1}


class Context(Composer):
    """The composer of one operator's sweep, with all that its streams have found out."""

    def __init__(self, generator: Generator) -> None:
        super().__init__(generator)
        self.spec = generator.spec
        self.pairs = Pairs()
        """Of the valid calls that the spec's own draws make."""
        self.left_out: dict[str, str] = {}
        """What the spec or the user names and the sweep does not have, with the cause."""

    def once(self, aim: Aim) -> list[Planned]:
        """A signature with one fill; nothing if there is none."""
        found = self.signature(aim)
        return [Planned(found.recipe, found.sketch)] if found else []

    def filled(
        self, found: Signature | None, fills: Sequence[Fill] | None = None, paired: bool = True
    ) -> list[Planned]:
        """A valid signature with its first fill and these others, or else those that are next for its dtype."""
        if found is None:
            return []
        step = found.sketch.step
        recipe = replace(found.recipe, levels=self.pairs.add(found.paired)) if paired else found.recipe
        if not all(value.host for value in step.constants):
            fills = []  # Each would be another signature.
        if fills is None:
            elements = max((value.array.size for value in step.operands if not value.host), default=0)
            fills = self.fills.further(step.env["T"] or "float32", elements)
        return [Planned(recipe, found.sketch), *(Planned(replace(recipe, fill=fill)) for fill in fills)]

    def usual_layouts(self) -> Pins:
        return CONTIGUOUS if self.random.random() < _ALL_CONTIGUOUS else {}

    def main_extents(self) -> list[Key]:
        """Each role's extent in the spec's own draws, the commonest first."""
        keys = [key for key, uses in self.sizes.most_common() if uses and key.role is not Role.COUNT]
        return [key for key in keys if key.earlier < (1 if key.role is Role.MIDDLE_EXTENT else 2)]

    def counts(self) -> list[Key]:
        return [key for key, uses in self.sizes.items() if uses and key.role is Role.COUNT and not key.earlier]


def interleaved(streams: Iterable[tuple[Stream, float]]) -> Stream:
    """Each stream gets a share of the signatures by its weight, until it ends."""
    due = [(0.0, place, stream, weight) for place, (stream, weight) in enumerate(streams)]
    while due:
        time, place, stream, weight = due[0]
        if (cases := next(stream, None)) is None:
            heapq.heappop(due)
        elif cases:
            heapq.heapreplace(due, (time + 1 / weight, place, stream, weight))
            yield cases
