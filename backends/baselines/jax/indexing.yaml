versions: {jax: ["0.10"]}
device: cpu
known:
  - id: Gather/shape
    backend: jax
    when: data.shape[axis] == 0 and indices.ndim > 1
    reason: >-
      take from an empty axis returns its input, whatever the shape of the indices. For shape [0] and indices of shape
      [0, 3] it gives shape [0]; the answer is [0, 3].
    proof: |
      import jax.numpy as jnp
      assert jnp.take(jnp.ones(0), jnp.zeros((0, 3), int), axis=0).shape == (0, 3)
