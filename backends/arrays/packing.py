"""Codes that are packed into words, and weights that are packed into blocks."""

import numpy as np

from .. import gguf
from ..rules import Host, normalise_axis
from ..rules import packing as rules
from .base import Array, ArrayBase, Tensor


class PackingKernels(ArrayBase):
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
        xp, coding, dtype = self.xp, rules.coding(bits, radix, group_size), np.dtype(rules.word_type(output_type))
        rows = xp.moveaxis(x.data, normalise_axis(axis, x.data.ndim), -1)
        count = rows.shape[-1]
        if coding.group_size > 1:
            place_values = xp.asarray(coding.place_values(count))
            rows = (self._in_runs(rows, len(place_values)) * place_values).sum(-1)
        words = self._recut(rows, coding.width, coding.words(count, 8 * dtype.itemsize), 8 * dtype.itemsize)
        return Tensor(xp.moveaxis(words, -1, axis).astype(dtype, order="C"))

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
        xp, coding = self.xp, rules.coding(bits, radix, group_size)
        rows = xp.moveaxis(x.data, normalise_axis(axis, x.data.ndim), -1)
        length = rules.code_count(count, rows.shape[-1], 8 * rows.itemsize, coding)
        codes = self._recut(rows, 8 * rows.itemsize, coding.groups(length), coding.width)
        if bits is None:
            codes = _joined(codes[..., None] // xp.asarray(coding.place_values(length)) % coding.radix)[..., :length]
        return Tensor(xp.moveaxis(codes, -1, axis).astype(np.uint8, order="C"))

    def dequantize_packed(self, x: Tensor, *, format: str, shape: list[int], output_dtype: int = 1) -> Tensor:
        name = gguf.output_type(output_dtype)
        device = gguf.Device(
            upload=self.xp.asarray,
            floats=lambda integers: integers.astype(np.float32),
            halves=lambda words: words.astype(np.uint16).view(np.float16).astype(np.float32),
            singles=lambda words: words.view(np.float32),
        )
        return Tensor(gguf.decoded(x.data.astype(np.int32), format, shape, device).astype(name))

    def _recut(self, fields: Array, old_bits: int, count: int, new_bits: int) -> Array:
        """Each row as a stream of bits, cut into `count` fields of another width."""
        length, *tables = rules.overlaps(fields.shape[-1], old_bits, count, new_bits)
        places, down, up, masks = map(self.xp.asarray, tables)
        return _joined((self._in_runs(fields, length)[..., places] >> down << up & masks).sum(-2))[..., :count]

    def _in_runs(self, rows: Array, length: int) -> Array:
        """In int64, with each row filled up with zeros and split along a new axis."""
        *outer, count = rows.shape
        runs = -(-count // length)
        padded = self.xp.zeros((*outer, runs * length), np.int64)
        padded[..., :count] = rows
        return padded.reshape(*outer, runs, length)


def _joined(runs: Array) -> Array:
    return runs.reshape(*runs.shape[:-2], runs.shape[-2] * runs.shape[-1])
