op: Cast
summary: Convert to the dtype that ONNX numbers to. Floats round to nearest or truncate to integers; integers wrap.
note: >-
  A 16-bit float may be reached directly or through float32. saturate "only applies" to 8-bit floats,
  so a backend may ignore or refuse any value but its default.
source: ONNX
data: [odd]
let:
  names: >-
    [None, "float32", "uint8", "int8", "uint16", "int16", "int32", "int64", None, "bool", "float16", "float64",
    "uint32", "uint64", None, None, "bfloat16"]
  target: names[to]
  wide: cast(input, "float64")
  single: cast(cast(input, "float32"), "float64")
  rounded_to_a_tie: (single / ulp(single) % 1 == 0.5) & ((single != wide) | (T not in FLOATS and abs(wide) > 2 ** 53))
  fits: (wide >= lowest(target)) & (wide <= highest(target)) & (wide < highest(target) + 1)
inputs:
  input: {shape: extents()}
attrs:
  saturate: {type: int, default: 1, draw: 1}
  to: {type: int, required: true, draw: "one_of(*[code for code, name in enumerate(names) if name])"}
outputs:
  output:
    view: true
    dtype: target
    shape: input.shape
    slack: where(rounded_to_a_tie, ulp(single), 0) if target in ("float16", "bfloat16") and bits(T) > 16 else 0
    undefined: T in FLOATS and target in SIGNED + UNSIGNED and where(fits, False, True)
    why_undefined: The standard calls a float that does not fit an integer type undefined.
errors:
  known-type: not 0 < to < 256
undefined:
  other-type: to >= len(names) or target is None
  saturate-without-float8: saturate != 1
typical:
  tokens:
    {s: [64, 1, 64], d: [128, 11008, 1024], input: [s, d],
    to: "one_of(16, 10, 7, 6, 3, 2, 9, 11, 16, 10) if T == 'float32' else one_of(1, 1, 10, 16, 7, 6, 3, 9)"}
  pixels: {h: 48, w: 64, input: [h, w, 3], to: "one_of(1, 1, 10, 2)"}
examples:
  - {input: [1.9, -1.9], to: 6, output: [1, -1]}
  - {T: int16, input: [200, -1], to: 3, output: [-56, -1]}
  - {input: [257, 259, 257.5], to: 16, output: [256, 260, 258]}
  - {input: [0.5, -0.0, .nan], to: 9, output: [true, false, true]}
