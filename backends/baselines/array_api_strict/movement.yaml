versions: {array_api_strict: ["2.6"]}
device: "*CPU*"
known:
  - id: Concat/axis-in-range
    backend: array_api_strict
    when: axis == INT32_MIN
    reason: >-
      An axis of -2**31 is accepted, since NumPy uses that number for "no axis". concat of [[1]] along it gives [1].
    proof: |
      import array_api_strict as xp, numpy as np
      with np.testing.assert_raises(Exception):
          xp.concat([xp.ones((1, 1))], axis=-2**31)
  - id: Transpose/permutation
    backend: array_api_strict
    when: max(order, default=0) > INT32_MAX
    reason: permute_dims cuts each axis to 32 bits. For a vector it accepts the order [2**32].
    proof: |
      import array_api_strict as xp, numpy as np
      with np.testing.assert_raises(Exception):
          xp.permute_dims(xp.ones(1), (2**32,))
  - id: Tile/not-negative
    backend: array_api_strict
    when: input.size == 0 or any(repeats == 0) or any(repeats == INT64_MIN)
    reason: >-
      tile accepts a negative count if the size that it computes is zero or wraps around. Shape [1, 1] repeated [2,
      -2**63] times gives shape [2, 0].
    proof: |
      import array_api_strict as xp, numpy as np
      with np.testing.assert_raises(Exception):
          xp.tile(xp.ones((1, 1)), (2, -2**63))
  - id: Trilu/accepts-valid
    backend: array_api_strict
    when: k is not None and abs(k.value) >= INT64_MAX - max(input.shape)
    reason: >-
      triu and tril raise OverflowError for a k near the ends of int64. For triu of [[1]] and k = -2**63 the answer is
      [[1]].
    raises: OverflowError
    proof: |
      import array_api_strict as xp
      assert xp.triu(xp.ones((1, 1)), k=-2**63)[0, 0] == 1
  - id: Range/shape
    backend: array_api_strict
    when: T == "int64" and abs(span) > 2**53
    reason: >-
      arange counts its elements in float64. For arange(0, 2**62 + 1, 2**62) it gives [0]; the answer is [0, 2**62].
    proof: |
      import array_api_strict as xp
      assert xp.arange(0, 2**62 + 1, 2**62).shape == (2,)
