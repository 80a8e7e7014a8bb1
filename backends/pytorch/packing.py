"""Codes that are packed into words, and weights that are packed into blocks. torch has no operator for either."""

import torch
from torch import Tensor
from torch.nn import functional

from .. import gguf
from ..rules import Host, normalise_axis
from ..rules import packing as rules
from .base import TorchBase, torch_dtype


class PackingKernels(TorchBase):
    def pack(
        self,
        x: Tensor,
        *,
        axis: int = -1,
        bits: int | None = None,
        group_size: int | None = None,
        output_type: int = 2,
        radix: int | None = None,
    ) -> Tensor:
        coding, dtype = rules.coding(bits, radix, group_size), torch_dtype(rules.word_type(output_type))
        rows = x.movedim(normalise_axis(axis, x.ndim), -1).long()
        count = rows.shape[-1]
        if coding.group_size > 1:
            place_values = self.from_numpy(coding.place_values(count))
            rows = (_in_runs(rows, len(place_values)) * place_values).sum(-1)
        words = self._recut(rows, coding.width, coding.words(count, 8 * dtype.itemsize), 8 * dtype.itemsize)
        return words.movedim(-1, axis).to(dtype)

    def unpack(
        self,
        x: Tensor,
        count: Host,
        *,
        axis: int = -1,
        bits: int | None = None,
        group_size: int | None = None,
        radix: int | None = None,
    ) -> Tensor:
        coding = rules.coding(bits, radix, group_size)
        rows = x.movedim(normalise_axis(axis, x.ndim), -1).long()
        length = rules.code_count(count, rows.shape[-1], 8 * x.itemsize, coding)
        codes = self._recut(rows, 8 * x.itemsize, coding.groups(length), coding.width)
        if bits is None:
            digits = codes[..., None] // self.from_numpy(coding.place_values(length)) % coding.radix
            codes = digits.flatten(-2)[..., :length]
        return codes.movedim(-1, axis).to(torch.uint8)

    def dequantize_packed(self, x: Tensor, *, format: str, shape: list[int], output_dtype: int = 1) -> Tensor:
        dtype = torch_dtype(gguf.output_type(output_dtype))
        device = gguf.Device(
            upload=self.from_numpy,
            floats=Tensor.float,
            halves=lambda words: words.short().view(torch.float16).float(),
            singles=lambda words: words.view(torch.float32),
        )
        values: Tensor = gguf.decoded(x.int(), format, shape, device)
        return values.to(dtype)

    def _recut(self, fields: Tensor, old_bits: int, count: int, new_bits: int) -> Tensor:
        """Each row as a stream of bits, cut into `count` fields of another width."""
        length, *tables = rules.overlaps(fields.shape[-1], old_bits, count, new_bits)
        places, down, up, masks = map(self.from_numpy, tables)
        return (_in_runs(fields, length)[..., places] >> down << up & masks).sum(-2).flatten(-2)[..., :count]


def _in_runs(rows: Tensor, length: int) -> Tensor:
    """Each row filled up with zeros, and split along a new axis."""
    padded = functional.pad(rows, (0, -rows.shape[-1] % length))
    return torch.unflatten(padded, -1, (padded.shape[-1] // length, length))
