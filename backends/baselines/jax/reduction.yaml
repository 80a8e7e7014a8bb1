versions: {jax: ["0.10"]}
device: cpu
known:
  - id: CumSum/values
    backend: jax
    when: bits(T) == 16 and x.shape[axis.value] > 2
    reason: >-
      cumulative_sum accumulates in the input's 16-bit type, unlike sum. For [256, 1, 1] in bfloat16 it ends with 256;
      the answer is 258. The standard names no accumulator: the suite asks for float32.
    proof: |
      import jax.numpy as jnp
      assert jnp.cumulative_sum(jnp.array([256, 1, 1], "bfloat16"))[-1] == 258
