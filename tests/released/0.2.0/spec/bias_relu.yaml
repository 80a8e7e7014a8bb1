# yaml-language-server: $schema=../../docs/schemas/spec.schema.json
op: BiasRelu
summary: Add a bias along the last axis, then set what is negative to zero.
reference: reference.py:bias_relu
dtypes: [float32, float16]
inputs:
  x: {shape: extents(min=1)}
  bias: {shape: "[x.shape[-1]]"}
outputs:
  y: {shape: x.shape, accuracy: ulp(r)}
errors:
  has-a-dimension: x.ndim == 0
  bias-fits: bias.shape != x.shape[-1:]
examples:
  - {x: [[1, -5], [2, 3]], bias: [1, 1], y: [[2, 0], [3, 4]]}
