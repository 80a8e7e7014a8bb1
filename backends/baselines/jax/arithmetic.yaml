versions: {jax: ["0.10"]}
device: cpu
known:
  - id: Div/values
    backend: jax
    when: >-
      T in FLOATS and B.size < prod(result_shape) and any((magnitude(B) > 1 / tiny(T)) | (B != 0) & (abs(B) < tiny(T)))
    reason: >-
      A broadcast divisor is replaced by its reciprocal, even if that leaves the range. In float32, [3e38, 3e38] / 3e38
      gives [0, 0]; the answer is [1, 1].
    proof: |
      import jax.numpy as jnp
      assert jnp.divide(jnp.float32([3e38, 3e38]), jnp.float32(3e38)).tolist() == [1, 1]
  - id: Div/values
    backend: jax
    when: T in FLOATS and "B" in constants
    reason: >-
      Under jit, a constant divisor is replaced by its reciprocal, so a quotient is not correctly rounded.
    kind: accuracy
    proof: |
      import jax, numpy as np
      x, divisor = np.float32([147]), np.float32([246, 247])
      np.testing.assert_array_equal(jax.jit(lambda x: x / divisor)(x), x / divisor)
