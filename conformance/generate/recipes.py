"""A recipe makes one case again: the choices of its signature in order, and a fill for its data."""

from msgspec import Struct

from .choices import OF_THE_FILL, WIDE, Label, Role, Sizes


class Fill(Struct, frozen=True, kw_only=True):
    """The choices of a case that cost a compiler nothing."""

    seed: int
    profile: int | None = None
    """None for another in each call."""
    special: int = 0
    place: int = 0
    dirty: bool = False
    laws: bool = False


_FIELDS = {
    Role.PROFILE: "profile",
    Role.SPECIAL: "special",
    Role.SPECIAL_PLACE: "place",
    Role.DIRTY: "dirty",
    Role.LAWS: "laws",
}


class Filling:
    """Makes the choices of a fill."""

    def __init__(self, fill: Fill) -> None:
        self._state, self._fill = fill.seed, fill

    def choose(self, role: Role, options: int) -> int:
        """Seeding a `Random` would cost as much as filling a small tensor, so this has a generator of its own."""
        if (field := _FIELDS.get(role)) and (fixed := getattr(self._fill, field)) is not None:
            return int(fixed % options)
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self._state >> 33) % options


class Recipe(Struct, frozen=True):
    values: list[int]
    """Of the choices that are not the fill's."""
    fill: Fill
    room: int
    scenario: str | None
    elements: int
    """Of its largest tensor."""
    levels: int = 0
    """Those of its choices, if it counts towards the pairs."""


class Replay:
    """The source of a recipe's choices."""

    def __init__(self, recipe: Recipe) -> None:
        self._values, self._filling = iter(recipe.values), Filling(recipe.fill)

    def pick(self, label: Label, options: int, plain: float = 0.0) -> int:
        if label.role in OF_THE_FILL:
            return self._filling.choose(label.role, options)
        return next(self._values, 0) % options

    number = pick

    def size(self, label: Label, sizes: Sizes = WIDE) -> int:
        return next(self._values, 0)
