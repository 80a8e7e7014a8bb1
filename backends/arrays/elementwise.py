"""What the elementwise operators share: computing in float32, rounding once, and writing in place."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ..rules import check_target
from ..rules.elementwise import check_fits
from .base import Array, ArrayBase, Tensor, widen

Method: TypeAlias = Callable[..., Tensor]


class Elementwise(ArrayBase):
    _special: Any
    """SciPy's special functions for the array module."""

    def _elementwise(
        self, formula: Callable[..., Array], inputs: Sequence[Tensor], out: Tensor | None, dtype: Any = None
    ) -> Tensor:
        """Apply `formula`, which returns fresh storage. The result has `dtype`, or the first input's.

        The array module itself rejects shapes that do not broadcast. The target is written last, so it may
        be any number of the inputs.
        """
        target = inputs[0].data
        result = self._tensor(formula(*[widen(x.data) for x in inputs]), dtype or target.dtype)
        if out is None:
            return result
        check_target(out, inputs[0])
        check_fits(result.data.shape, result.data.dtype, target.shape, target.dtype)
        target[...] = result.data
        return out


def unary(ufunc: str, dtype: Any = None) -> Method:
    """The operator that is exactly the array module's function of that name."""

    def method(self: Elementwise, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return self._elementwise(getattr(self.xp, ufunc), (x,), out, dtype)

    return method


def binary(ufunc: str, dtype: Any = None) -> Method:
    """As `unary`, with two inputs."""

    def method(self: Elementwise, a: Tensor, b: Tensor, *, out: Tensor | None = None) -> Tensor:
        return self._elementwise(getattr(self.xp, ufunc), (a, b), out, dtype)

    return method
