op: CastLike
summary: Convert, as Cast does, to the dtype of a second tensor, whose shape and values do not matter.
extends: conversion
since: 15
lacks: [float6]
let:
  target: target_type.dtype
  by_way_of_single: CastLike(halfway, target_type, saturate=saturate, round_mode=round_mode)
inputs:
  target_type: {dtype: [any, small], shape: "one_of([], [1], [0], [2, 3], whole)"}
combine: [target_type, saturate, round_mode]
typical:
  constant: {s: 64, d: 128, whole: "[]", target_type: [s, d]}
  weights: {n: 8, k: 256, whole: [n, k]}
examples:
  - {input: [1.9, -1.9], target_type: {dtype: int32, data: 7}, output: [1, -1]}
  - {input: [9, 11, 1.0e+6], target_type: {dtype: float8_e5m2, data: [0]}, output: [8, 12, 57344]}
