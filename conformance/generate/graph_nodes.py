"""Draws one node of a graph: a valid call of a spec, on values that are there already."""

import contextlib
import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random

import numpy as np

from ...spec.dtypes import DTYPES, Array
from ...spec.expressions import Env, NoCaseError, Site
from ...spec.model import CHOSEN_OUTPUTS, Drawn, Spec
from ..case.case import Limits, each
from ..oracle.draft import Draft
from ..oracle.oracle import Oracle
from .choices import WIDE, Label, RandomSource, Sizes, Source
from .drafts import Drafter
from .draws import MAX_RANK, Draws

ROOM = 4096
"""The elements of one node's operands, or of one result."""

_EXTENTS = (1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 8)
_RANKS = (0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4)
_SAMPLES = 24
_NORMAL = np.random.default_rng(0).standard_normal(3 * ROOM)


class _Near(RandomSource):
    """Its extents are small, and mostly those of a shape."""

    def __init__(self, random: Random, shape: Sequence[int]) -> None:
        self._random, self._choice, self._shape = random.random, random.choice, shape

    def size(self, label: Label, sizes: Sizes = WIDE) -> int:
        extents = self._shape if self._shape and self._random() < 0.7 else _EXTENTS if sizes is WIDE else (1, 2, 2, 3)
        return max(self._choice(extents), 1) - 1


class NodeDraws(Draws):
    """Moderate data, which stays telling through several nodes, in shapes that tend to fit an operand's."""

    def __init__(self, random: Random, limits: Limits, shape: Sequence[int] | None, is_first: bool = False) -> None:
        super().__init__(_Near(random, shape or ()), limits, ROOM, ("moderate",))
        self._random, self._shape = random, shape
        self._scale = random.choice((1, 1, 1, 1, 0.3, 3, 3, 0.01 if is_first else 1))
        self._sign = random.choice((1, 1, -1)) if random.random() < 0.2 else 0

    def extents(
        self, site: Site, rank: int | None = None, *, min: int = 0, max: int = MAX_RANK, empty: bool = True
    ) -> list[int]:
        random, shape = self._random, self._shape
        ranks = range(min, max + 1) if rank is None else [rank]
        if shape is not None and len(shape) in ranks and (share := random.random()) < 0.85:
            grown = [2, *(3 if extent == 1 else extent for extent in shape)]  # What the operand broadcasts to.
            return grown if share < 0.12 and len(grown) in ranks else list(shape)
        rank = random.choice([each for each in _RANKS if each in ranks] or ranks[:1])
        return [self.extent(site, narrow=rank > 4) for _ in range(rank)]

    def permutation(self, site: Site, rank: int) -> list[int]:
        """Half of them keep the last two axes together, as round a matrix product."""
        cut = max(rank - 2, 0) if self._random.random() < 0.5 else 0
        return [*self._random.sample(range(cut), cut), *self._random.sample(range(cut, rank), rank - cut)]

    def data(self, site: Site, shape: Sequence[int], dtype: str | None = None) -> Array:
        count, kind, start = self._claim(shape), DTYPES[dtype or self.dtype], self._random.randrange(2 * ROOM)
        numbers = _NORMAL[start : start + count].reshape(shape)
        if kind.name == "bool":
            return np.asarray(numbers > 0)
        numbers = np.abs(numbers) if kind.low == 0 else self._sign * np.abs(numbers) if self._sign else numbers
        return np.asarray(numbers * self._scale if kind.is_float else np.rint(5 * numbers), kind.numpy)


class NodeDrafter(Drafter):
    def __init__(self, spec: Spec, oracle: Oracle, limits: Limits) -> None:
        super().__init__(spec, oracle, limits)
        self.tensors = self._tensors

    @cached_property
    def usual_shapes(self) -> list[tuple[int, ...]]:
        """Some that its first tensor has in calls of its own."""
        random, shapes = Random(0), list[tuple[int, ...]]()
        for _ in range(_SAMPLES if self.tensors else 0):
            with contextlib.suppress(NoCaseError):
                draft = self.around({}, {}, "float32", NodeDraws(random, self._limits, None), random)
                shapes += [array.shape for array in each(draft.env[self.tensors[0].name])[:1]]
        return shapes

    def around(self, given: Env, dtypes: Mapping[str, str], usual: str, draws: NodeDraws, random: Random) -> Draft:
        """A call with these inputs and attributes, and the `dtypes` that they fix; it may not be valid.

        Other dtypes are mostly `usual`, and it mostly asks for few optional outputs.
        """
        self._given, self._fixed, self._usual, self._node_draws, self._random = given, dtypes, usual, draws, random
        draft = self.valid(draws.source, ROOM)
        if self.spec.chooses_outputs and random.random() < 0.75:
            (attr,) = (item for item in self.spec.attrs if item.name == CHOSEN_OUTPUTS)
            drawn = [list(names) for _ in range(6) if (names := attr.draw.evaluate(draft.env)) is not None]
            draft.env[CHOSEN_OUTPUTS] = min(drawn, key=len, default=None)
        self.omit_defaults(draft, draws.source)
        if any(0 in array.shape for item in self.tensors for array in each(draft.env[item.name])):
            raise NoCaseError
        return draft

    def draws(self, source: Source, room: int) -> Draws:
        return self._node_draws

    def _dtype(self, source: Source, owner: str) -> str:
        if owner in self._fixed:
            return self._fixed[owner]
        options, share = self.dtypes[owner], self._random.random()
        usual = self._fixed.get("", self._usual)
        likely = next((name for name in (usual, "float32", "int64", "uint8") if name in options), None)
        return (
            likely if likely and (share < 0.9 or likely == usual) else options[math.floor(share * 997) % len(options)]
        )

    def _draws(self, source: Source, env: Env) -> tuple[Drawn, ...]:
        """Never the spec's own tuple, since a draw may fail on what is given."""
        env |= self._given | {f"{owner}.dtype": dtype for owner, dtype in self._fixed.items() if owner}
        return (*self.spec.draws[:1], *self.spec.draws[1:])
