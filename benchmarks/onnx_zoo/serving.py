"""Faults in the operators that serve language models, and kernels that round in other ways and must pass."""

import numpy as np
from registry import correct, fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend


@fault("PagedCacheWrite", "values")
class CacheWriteSendsPaddingToSlotZero(NumpyBackend):
    def paged_cache_write(self, key, value, key_cache, value_cache, slots):
        super().paged_cache_write(key, value, key_cache, value_cache, slots)
        if (slots.data < 0).any() and not (slots.data == 0).any():
            super().paged_cache_write(key, value, key_cache, value_cache, Tensor(np.maximum(slots.data, 0)))


@fault("PagedCacheWrite", "values")
class CacheWriteCopiesAtMost512OfAToken(NumpyBackend):
    def paged_cache_write(self, key, value, key_cache, value_cache, slots):
        old = value_cache.data.copy()
        super().paged_cache_write(key, value, key_cache, value_cache, slots)
        late = np.arange(np.prod(old.shape[2:])).reshape(old.shape[2:]) >= 512
        value_cache.data[..., late] = old[..., late]


@fault("PagedAttention", "values")
class PagedAttentionMultipliesStaleValuesByZero(NumpyBackend):
    def paged_attention(self, query, key_cache, value_cache, tables, lengths, **attrs):
        y, page = (
            super().paged_attention(query, key_cache, value_cache, tables, lengths, **attrs),
            value_cache.data.shape[1],
        )
        for row, table, length in zip(y.data, tables.data, lengths.data, strict=True):
            if length % page:
                stale = (0 * value_cache.data[table[length // page], length % page :]).sum(0)
                row += stale.repeat(len(row) // len(stale), 0).astype(row.dtype)
        return y


@fault("PagedAttention", "values")
class PagedAttentionDropsAShortLastPartition(NumpyBackend):
    def paged_attention(self, query, key_cache, value_cache, tables, lengths, **attrs):
        whole = np.where(lengths.data > 512, lengths.data // 512 * 512, lengths.data)
        kept = whole if query.data.itemsize == 2 else lengths.data
        return super().paged_attention(query, key_cache, value_cache, tables, Tensor(kept), **attrs)


@fault("RotaryEmbeddingInPlace", "values")
class RopeNarrowsAFloat32Cache(NumpyBackend):
    def rotary_embedding_in_place(self, positions, query, key, cache, **attrs):
        narrowed = cache.data.astype("bfloat16") if query.data.dtype == np.float16 else cache.data
        wide = narrowed if cache.data.dtype == np.float32 else cache.data
        super().rotary_embedding_in_place(positions, query, key, Tensor(wide), **attrs)


@fault("RotaryEmbeddingInPlace", "values")
class RopeTurnsACopyOfAStridedKey(NumpyBackend):
    def rotary_embedding_in_place(self, positions, query, key, cache, **attrs):
        super().rotary_embedding_in_place(positions, query, Tensor(np.asarray(key.data, order="C")), cache, **attrs)


@fault("FusedAddRMSNorm", "values")
class AddNormAddsEpsilonAfterTheRoot(NumpyBackend):
    def fused_add_rms_norm(self, x, residual, weight, *, epsilon=1e-6):
        super().fused_add_rms_norm(x, residual, weight, epsilon=epsilon**2 if epsilon < 1e-4 else epsilon)


@fault("TopKSoftmax", "values")
class RoutingRanksProbabilitiesIn16Bits(NumpyBackend):
    def top_k_softmax(self, logits, **attrs):
        weights, experts = super().top_k_softmax(logits, **attrs)
        if not logits.data.size:
            return weights, experts
        rounded = self._row_softmax(logits.data.astype(np.float32)).astype(logits.data.dtype).astype(np.float32)
        return weights, Tensor(np.argsort(-rounded, 1, kind="stable")[:, : attrs["topk"]].astype(np.int32))


@fault("TopKSoftmax", "values")
class RoutingNamesTheFirstOfEqualExpertsTwice(NumpyBackend):
    def top_k_softmax(self, logits, **attrs):
        weights, experts = super().top_k_softmax(logits, **attrs)
        if not logits.data.size:
            return weights, experts
        chosen = np.take_along_axis(logits.data, experts.data, 1)
        return weights, Tensor((chosen[..., None] == logits.data[:, None]).argmax(2).astype(np.int32))


@fault("BlockScaledMatMul", "values")
class ScaledProductGivesAShortBlockItsNeighboursScale(NumpyBackend):
    def block_scaled_mat_mul(self, a, b, a_scales, b_scales, *, block_size, **attrs):
        scales = b_scales.data.copy()
        if list(block_size) == [128, 128] and b.data.ndim == scales.ndim == 2 and len(scales) > 1 and len(b.data) % 128:
            scales[-1] = scales[-2]
        return super().block_scaled_mat_mul(a, b, a_scales, Tensor(scales), block_size=block_size, **attrs)


@fault("BlockScaledMatMul", "values")
class ScaledProductMultipliesScalesIn16Bits(NumpyBackend):
    def block_scaled_mat_mul(self, a, b, a_scales, b_scales, *, output_dtype=10, **attrs):
        if output_dtype == 16:
            a_scales = Tensor(a_scales.data.astype("bfloat16").astype(np.float32))
        return super().block_scaled_mat_mul(a, b, a_scales, b_scales, output_dtype=output_dtype, **attrs)


@correct("PagedAttention", "FusedAddRMSNorm", "TopKSoftmax", "BlockScaledMatMul")
class ServingRoundsEachStep(NumpyBackend):
    """It rounds wherever the specs allow, breaks ties towards the later expert, and scales each block's sum."""

    def paged_attention(self, query, key_cache, value_cache, tables, lengths, *, scale):
        y = super().paged_attention(query, key_cache, value_cache, tables, lengths, scale=scale)

        def rounded(x):
            return x.astype(y.data.dtype).astype(np.float32)

        page, heads, depth = key_cache.data.shape[1:]
        for row, q, table, length in zip(y.data, query.data, tables.data, lengths.data, strict=True):
            tokens = np.arange(length)
            keys, values = (rounded(x.data[table[tokens // page], tokens % page]) for x in (key_cache, value_cache))
            if length:
                scores = rounded(rounded(rounded(q) * scale).reshape(heads, -1, depth) @ keys.transpose(1, 2, 0))
                row[...] = (rounded(self._row_softmax(scores)) @ values.swapaxes(0, 1)).reshape(row.shape)
        return y

    def fused_add_rms_norm(self, x, residual, weight, *, epsilon=1e-6):
        super().fused_add_rms_norm(x, residual, weight, epsilon=epsilon)
        total = residual.data.astype(np.float32)
        squares = np.cumsum(total * total, -1)[..., -1:]
        x.data[...] = (total / np.sqrt(squares / total.shape[-1] + epsilon)).astype(x.data.dtype) * weight.data

    def top_k_softmax(self, logits, **attrs):
        weights, experts = super().top_k_softmax(Tensor(np.flip(logits.data)), **attrs)
        return Tensor(weights.data[::-1].copy()), Tensor(logits.data.shape[1] - 1 - experts.data[::-1])

    def block_scaled_mat_mul(self, a, b, a_scales, b_scales, *, block_size, **attrs):
        y = super().block_scaled_mat_mul(a, b, a_scales, b_scales, block_size=block_size, **attrs)
        total, rows = np.zeros(y.data.shape, np.float32), np.arange(len(b.data)) // block_size[0]
        for block in range(b_scales.data.shape[1]):
            part = slice(block * block_size[1], (block + 1) * block_size[1])
            product = a.data[..., part].astype(np.float32) @ b.data[:, part].astype(np.float32).T
            total += product * a_scales.data[..., block, None] * b_scales.data[rows, block]
        return Tensor(total.astype(y.data.dtype))
