"""The calls to which a user confines an operator."""

from dataclasses import dataclass

from ...spec.dtypes import DTYPES
from ...spec.model import Spec
from .layouts import LAYOUTS


@dataclass(frozen=True)
class Narrowing:
    dtypes: tuple[str, ...] = tuple(DTYPES)
    """As `T`."""
    layouts: tuple[str, ...] = LAYOUTS
    ranks: tuple[int, ...] | None = None
    """Of the tensor input that has the most axes."""
    finite: bool = False
    non_empty: bool = False
    conditions: tuple[str, ...] = ()

    def __and__(self, other: "Narrowing") -> "Narrowing":
        ranks = other.ranks if self.ranks is None else self.ranks
        return Narrowing(
            tuple(name for name in self.dtypes if name in other.dtypes),
            tuple(name for name in self.layouts if name in other.layouts),
            ranks and tuple(rank for rank in ranks if other.ranks is None or rank in other.ranks),
            self.finite or other.finite,
            self.non_empty or other.non_empty,
            (*self.conditions, *other.conditions),
        )

    def excluded(self, spec: Spec) -> list[str]:
        """A phrase for each kind of call that it keeps from the operator."""
        dtypes = [name for name in spec.dtypes if name not in self.dtypes]
        layouts = [name for name in LAYOUTS if name not in self.layouts]
        kinds = {
            f"every dtype but {', '.join(self.dtypes) or 'none'}": dtypes,
            f"every layout but {', '.join(self.layouts) or 'none'}": layouts,
            f"every rank but {', '.join(map(str, self.ranks or ())) or 'none'}": self.ranks is not None,
            "NaN and infinities in the inputs": self.finite,
            "empty tensors": self.non_empty,
            **{f"calls without `{condition}`": True for condition in self.conditions},
        }
        return [kind for kind, applies in kinds.items() if applies]
