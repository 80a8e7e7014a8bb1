op: Cast
summary: Convert to the dtype that ONNX numbers to. Floats round to nearest or truncate to integers; integers wrap.
extends: conversion
let:
  target: type_name(to)
  by_way_of_single: Cast(halfway, to=to, saturate=saturate, round_mode=round_mode)
attrs:
  to: {type: int, required: true, draw: 'type_code(pick_dtype(dtypes("any", "small", "float6")))'}
errors:
  known-type: not 0 < to < 256
combine: [to, saturate, round_mode]
typical:
  tokens:
    {s: [64, 1, 64], d: [128, 11008, 1024], whole: [s, d],
    to: "one_of(16, 10, 7, 6, 3, 2, 9, 11, 16, 10) if T == 'float32' else one_of(1, 1, 10, 16, 7, 6, 3, 9)"}
  pixels: {h: 48, w: 64, whole: [h, w, 3], to: "one_of(1, 1, 10, 2)"}
  weights: {n: 8, k: 256, whole: [n, k], to: 'type_code(pick_dtype(dtypes("bfloat16", "small", "float6")))'}
examples:
  - {input: [1.9, -1.9], to: 6, output: [1, -1]}
  - {T: int16, input: [200, -1], to: 3, output: [-56, -1]}
  - {input: [257, 259, 257.5], to: 16, output: [256, 260, 258]}
  - {input: [0.5, -0.0, .nan], to: 9, output: [true, false, true]}
  - {input: [17, 19, 464, 500, -.inf], to: 17, saturate: 1, output: [16, 20, 448, 448, -448]}
  - {input: [464, 465, .inf], to: 17, saturate: 0, output: [448, .nan, .nan]}
  - {input: [1.1, 1.5, 3, 4], to: 24, round_mode: nearest, output: [1, 2, 4, 4]}
