versions: {jax: ["0.10"]}
device: cpu
known:
  - &trilu
    id: Trilu/values
    backend: jax
    when: k is not None and abs(k.value) >= INT64_MAX - max(input.shape)
    reason: >-
      triu and tril overflow for a k near the ends of int64. tril of a 2 x 2 matrix of ones with k = 2**63 - 1 gives
      [[1, 1], [0, 0]]; the answer is all ones.
    proof: |
      import jax, jax.numpy as jnp
      jax.config.update("jax_enable_x64", True)
      assert jnp.tril(jnp.ones((2, 2)), 2**63 - 1).all()
  - {<<: *trilu, id: Trilu/accepts-valid}
  - id: Range/shape
    backend: jax
    when: T == "int64" and abs(span) > 2**53
    reason: >-
      arange counts its elements in float64. For arange(0, 2**62 + 1, 2**62) it gives [0]; the answer is [0, 2**62].
    proof: |
      import jax, jax.numpy as jnp
      jax.config.update("jax_enable_x64", True)
      assert jnp.arange(0, 2**62 + 1, 2**62).shape == (2,)
