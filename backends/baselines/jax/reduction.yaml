versions: {jax: ["0.10"]}
device: cpu
known:
  - id: CumSum/values
    backend: jax
    when: bits(T) == 16 and x.shape[axis.value] > 2
    reason: >-
      cumulative_sum accumulates in the input's 16-bit type, unlike sum. For [256, 1, 1] in bfloat16 it ends with 256;
      the answer is 258. The standard names no accumulator: the suite asks for float32.
    kind: accuracy
    proof: |
      import jax.numpy as jnp
      assert jnp.cumulative_sum(jnp.array([256, 1, 1], "bfloat16"))[-1] == 258
  - &forgets
    id: ReduceMax/values
    backend: jax
    when: any(isnan(data)) and data.size > 1024
    reason: >-
      In a large array, a row that holds a NaN has the maximum -inf. The answer is NaN or the greatest of the rest.
    symptoms: [lost nan]
    proof: |
      import jax.numpy as jnp, numpy as np
      ones = np.ones((6, 768), "f")
      inputs = [np.where(np.arange(768) == n, np.float32("nan"), ones) for n in range(0, 768, 13)] + [ones * np.nan]
      assert not any((jnp.max(x, 1) < 1).any() for x in inputs)
  - {<<: *forgets, id: ReduceMin/values}
