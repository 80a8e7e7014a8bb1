"""Faults in the attention operators, Einsum and GroupedMatMul; and blocked kernels, which are correct."""

import numpy as np
from registry import correct, fault

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import HALVES, widen
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import attention as rules
from opconform.backends.rules.linear_attention import recurrence

_BLOCK = 64


@correct("Attention")
class FlashAttention(NumpyBackend):
    """An online softmax over blocks of keys, with weights rounded to the inputs' dtype. It skips hidden blocks."""

    def attention(self, q, k, v, *optional, **attrs):
        y, keys, values, shown = super().attention(q, k, v, *optional, **attrs)
        if y.data.size and keys.data.size:
            wide = [Tensor(widen(x.data)) if isinstance(x, Tensor) else x for x in (q, k, v, *optional)]
            scores = super().attention(*wide, **attrs | {"qk_matmul_output_mode": 2})[3].data
            shared = widen(values.data).repeat(scores.shape[1] // keys.data.shape[1], 1)
            result = self._blocked(scores, shared, q.data.dtype)
            result = result if q.data.ndim == 4 else result.swapaxes(1, 2)
            y = Tensor(result.reshape(y.data.shape).astype(y.data.dtype))
        return y, keys, values, shown

    def _blocked(self, scores, values, dtype):
        peak = np.full_like(scores[..., :1], -np.inf)
        total, result = np.zeros_like(peak), np.zeros((*scores.shape[:3], values.shape[3]), scores.dtype)
        for start in range(0, scores.shape[3], _BLOCK):
            block = scores[..., start : start + _BLOCK]
            if not self._skips(block):
                previous, peak = peak, np.maximum(peak, block.max(3, keepdims=True))
                origin = self._origin(peak)
                kept, powers = np.exp(previous - origin), np.exp(block - origin)
                total = total * kept + powers.sum(3, keepdims=True)
                added = widen(powers.astype(dtype)) @ values[:, :, start : start + _BLOCK]
                result = self._stored(result * kept + added, dtype)
        return result / np.where(total == 0, 1, total)

    def _skips(self, block):
        return (block == -np.inf).all()

    def _origin(self, peak):
        return np.where(peak == -np.inf, 0, peak)

    def _stored(self, result, dtype):
        return result


@fault("Attention", "values")
class FlashAttentionNanAfterAHiddenFirstBlock(FlashAttention):
    """Only where a query sees later keys."""

    def _blocked(self, scores, values, dtype):
        hidden = scores == -np.inf
        late = hidden[..., :_BLOCK].all(3, keepdims=True) & ~hidden.all(3, keepdims=True)
        return np.where(late, np.nan, super()._blocked(scores, values, dtype))


@fault("Attention", "values")
class FlashAttentionSixteenBitAccumulator(FlashAttention):
    def _stored(self, result, dtype):
        return widen(result.astype(dtype)) if dtype == "bfloat16" else result


@fault("Attention", "values")
class FlashAttentionDropsTheLastKeysOfADecode(FlashAttention):
    def _blocked(self, scores, values, dtype):
        keys = scores.shape[3]
        if dtype in HALVES and scores.shape[2] == 1 and keys > 256 and values.shape[3] >= 64:
            keys -= keys % _BLOCK
        return super()._blocked(scores[..., :keys], values[:, :, :keys], dtype)


@fault("Attention", "values")
class AttentionCausalFromTheLastKey(NumpyBackend):
    """The triangle ends at the last key, where it should start after the cache."""

    def _attention_bias(self, mask, limits, sizes, dtype):
        if limits is not None and sizes.past:
            limits = rules.visible_keys(sizes._replace(past=sizes.keys - sizes.queries), None, 1, -1, -1)
        return super()._attention_bias(mask, limits, sizes, dtype)


@fault("RotaryEmbedding", "values")
class RotaryEmbeddingPositionsOfTheFirstSample(NumpyBackend):
    def rotary_embedding(self, x, cos_cache, sin_cache, position_ids=None, **attrs):
        if position_ids is not None and position_ids.data.ndim == 2 and position_ids.data.shape[1] == 1:
            position_ids = Tensor(np.broadcast_to(position_ids.data[:1], position_ids.data.shape))
        return super().rotary_embedding(x, cos_cache, sin_cache, position_ids, **attrs)


@fault("CausalConvWithState", "values")
class CausalConvForgetsOldHistory(NumpyBackend):
    """An input that is shorter than the state is led by zeros in the next one."""

    def causal_conv_with_state(self, x, weight, bias=None, past_state=None, **attrs):
        y, state = super().causal_conv_with_state(x, weight, bias, past_state, **attrs)
        if x.data.shape[2] > 1:
            state.data[..., : -x.data.shape[2]] = 0
        return y, state


@correct("LinearAttention")
class ChunkedLinearAttention(NumpyBackend):
    """The output by matrix products over chunks of tokens, where a head has one decay."""

    def linear_attention(self, query, key, value, past_state=None, decay=None, beta=None, **attrs):
        results = super().linear_attention(query, key, value, past_state, decay, beta, **attrs)
        inputs = query, key, value, past_state, decay, beta
        counts = attrs["q_num_heads"], attrs["kv_num_heads"], attrs.get("v_num_heads", 0)
        shapes = recurrence(*(x and x.data.shape for x in inputs), attrs.get("update_rule", "gated_delta"), counts)
        if shapes.decay[-2] > 1 or not query.data.size:
            return results

        def by_head(x, shape, absent=0):
            """[batch, key head, value head, query head, token, element]"""
            array = np.full(shape, absent, np.float32) if x is None else widen(x.data).reshape(shape)
            return np.moveaxis(array, 1, 4)

        q, k, v = by_head(query, shapes.query), by_head(key, shapes.key), by_head(value, shapes.value)
        gates, rates = by_head(decay, shapes.decay), by_head(beta, shapes.beta, 1)
        state = np.zeros(shapes.state, np.float32) if past_state is None else widen(past_state.data)
        state, parts = state.reshape(shapes.state)[:, :, :, None], []
        for start in range(0, q.shape[4], _BLOCK):
            chunk = (x[..., start : start + _BLOCK, :] for x in (q, k, v, gates, rates))
            part, state = _chunk(*chunk, state, corrects=beta is not None)
            parts.append(part)
            state = self._carried(state, query.data.dtype)
        output = np.moveaxis(np.concatenate(parts, 4), 4, 1) * (attrs.get("scale") or q.shape[5] ** -0.5)
        return Tensor(output.reshape(shapes.output).astype(query.data.dtype)), *results[1:]

    def _carried(self, state, dtype):
        return state


def _chunk(q, k, v, gates, rates, state, corrects):
    sums = gates.cumsum(4)
    decays = np.tril(np.exp(sums - sums.mT))
    updates = v
    if corrects:
        overlaps = np.tril(k @ k.mT * decays, -1) * rates
        updates = rates * (v - np.exp(sums) * k @ state)
        for token in range(1, q.shape[4]):
            updates[..., token, :] -= (overlaps[..., token, None, :token] @ updates[..., :token, :])[..., 0, :]
    output = np.exp(sums) * q @ state + np.tril(q @ k.mT * decays) @ updates
    last = sums[..., -1:, :]
    return output, np.exp(last) * state + (k * np.exp(last - sums)).mT @ updates


@fault("LinearAttention", "values")
class LinearAttentionRoundsItsStateBetweenChunks(ChunkedLinearAttention):
    def _carried(self, state, dtype):
        return widen(state.astype(dtype))


@fault("GroupedMatMul", "values")
class GroupedMatMulDropsTokensPastACapacity(NumpyBackend):
    def grouped_mat_mul(self, x, weights, group_indices, bias=None, **attrs):
        y = super().grouped_mat_mul(x, weights, group_indices, bias, **attrs)
        if min(weights.data.shape[1:]) >= 32:
            tokens, places = np.nonzero(group_indices.data == 0)
            y.data[tokens[64:], places[64:]] = 0
        return y


@fault("Einsum", "values", "shape")
class EinsumSortsWithoutCase(NumpyBackend):
    def einsum(self, inputs, *, equation):
        y = super().einsum(inputs, equation=equation)
        if "->" in equation:
            return y
        once = sorted(
            (letter for letter in equation if letter.isalpha() and equation.count(letter) == 1), key=str.lower
        )
        return super().einsum(inputs, equation=f"{equation}->{'...' * ('...' in equation)}{''.join(once)}")
