# A function that libraries approximate. The spec gives its error under `let`, as `ulps`.
extends: unary(input, output)
outputs:
  output: {accuracy: 'ulps * ulp(r) + (0 if T == "float16" else t)'}
