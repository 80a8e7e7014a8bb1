op: Mod
summary: The remainder of A divided by B, with broadcasting. It has the sign of B, or of A if fmod is 1.
note: Integers are valid with fmod=1, as in ONNX's own tests. The remainder of -0.0 may be either zero.
extends: division
attrs:
  fmod: {type: int, default: 0, draw: "1 if T in FLOATS else one_of(0, 1)"}
outputs:
  C: {slack: ulp(0) * ((A == 0) & signbit(A)) if T in FLOATS else 0}
errors:
  known-fmod: fmod not in (0, 1)
undefined:
  floats-without-fmod: T in FLOATS and fmod == 0
ours: {inexact: false}
examples:
  - &floored {T: int32, A: [7, -7, 7], B: [3, 3, -3], fmod: 0, C: [1, 2, -2]}
  - &truncated {A: [5.5, -5.5, 1, 1], B: [2, 2, 0, .inf], fmod: 1, C: [1.5, -1.5, .nan, 1]}
opsets:
  from 28:
    note: With fmod=1 and a positive B, the remainder of -0.0 may be either zero.
    attrs: {fmod: {draw: "one_of(0, 1)"}}
    outputs:
      C: {slack: ulp(0) * ((A == 0) & signbit(A) & (B > 0)) if T in FLOATS and fmod else 0}
    undefined: {floats-without-fmod: null}
    examples:
      - *floored
      - *truncated
      - {A: [5.5, -5.5, 1, 1, -1], B: [-2, 2, 0, .inf, .inf], fmod: 0, C: [-0.5, 0.5, .nan, 1, .inf]}
