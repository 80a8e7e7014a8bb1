"""Einsum, and the matrix product in which each row chooses its matrices."""

from collections.abc import Sequence

from ..rules import contractions as rules
from .base import ArrayBase, Tensor, widen

_WORTH_PLANNING = 4096
"""From so many elements on, a matrix product repays the search for an order of contraction."""


class ContractionKernels(ArrayBase):
    def einsum(self, inputs: Sequence[Tensor], *, equation: str) -> Tensor:
        equation = rules.explicit_equation(equation, [x.data.shape for x in inputs])
        operands = [widen(x.data) for x in inputs]
        planned = len(operands) > 1 and sum(x.size for x in operands) >= _WORTH_PLANNING
        result = self.xp.einsum(equation, *operands, optimize=planned)
        return Tensor(self.xp.array(result, inputs[0].data.dtype))

    def grouped_mat_mul(
        self, x: Tensor, weights: Tensor, group_indices: Tensor, bias: Tensor | None = None, *, transB: int = 0
    ) -> Tensor:
        xp, indices = self.xp, group_indices.data
        bias_shape = None if bias is None else bias.data.shape
        shape = rules.grouped_shape(x.data.shape, weights.data.shape, indices.shape, bias_shape, transB)
        rows, matrices = widen(x.data), weights.data.swapaxes(1, 2) if transB else weights.data
        result = xp.empty(shape, rows.dtype)
        for group in xp.unique(indices).tolist():
            tokens, places = xp.nonzero(indices == group)
            result[tokens, places] = rows[tokens] @ widen(matrices[group])
        if bias is not None:
            result += widen(bias.data)[indices]
        return self._tensor(result, x.data.dtype)
