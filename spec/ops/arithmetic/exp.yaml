op: Exp
summary: Raise e to the power of each element.
extends: unary(input, output)
outputs:
  output: {accuracy: '(2 if bits(T) == 16 else 8) * ulp(r) + (0 if T == "float16" else t)'}
examples:
  - {input: [0, 1, -.inf], output: [1, 2.7183, 0]}
