"""Einsum, and the matrix product in which each row chooses its matrices."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ..rules import contractions as rules
from .base import TorchBase

_ALIGNMENT = 16
"""torch's grouped product takes only rows of a multiple of so many bytes."""


class ContractionKernels(TorchBase):
    def einsum(self, inputs: Sequence[Tensor], *, equation: str) -> Tensor:
        result = torch.einsum(rules.explicit_equation(equation, [x.shape for x in inputs]), *inputs)
        return result.to(inputs[0].dtype, copy=len(inputs) == 1)

    def grouped_mat_mul(
        self, x: Tensor, weights: Tensor, group_indices: Tensor, bias: Tensor | None = None, *, transB: int = 0
    ) -> Tensor:
        bias_shape = None if bias is None else bias.shape
        shape = rules.grouped_shape(x.shape, weights.shape, group_indices.shape, bias_shape, transB)
        if 0 in shape:
            return x.new_empty(shape)
        groups, order = group_indices.flatten().sort()
        counts = torch.bincount(groups, minlength=len(weights))
        weights = weights.clone(memory_format=torch.contiguous_format)
        products = _grouped_product(x[order // shape[1]], weights.mT if transB else weights, counts)
        result = torch.empty_like(products)
        result[order] = products if bias is None else products + bias[groups]
        return result.reshape(shape)


def _grouped_product(rows: Tensor, matrices: Tensor, counts: Tensor) -> Tensor:
    """Each run of rows times its matrix."""
    aligned = all(extent and extent * rows.itemsize % _ALIGNMENT == 0 for extent in matrices.shape[1:])
    if aligned and rows.dtype != torch.float64:
        return torch._grouped_mm(rows.contiguous(), matrices, counts.cumsum(0, dtype=torch.int32))
    return torch.cat(
        [run @ matrices[group] for group, run in enumerate(rows.split_with_sizes(counts.tolist())) if len(run)]
    )
