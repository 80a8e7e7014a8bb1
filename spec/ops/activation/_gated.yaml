# An activation of A, times B. Under `let`, the spec gives `gate`, the activation with its limits at the infinities,
# and its errors, `relative` and `absolute`.
extends: unary(A, Y)
let:
  gate_floor: absolute + t * (eps if T == "float16" else 1)
  # What an infinite B makes of a gate that may have been rounded to zero, or not.
  vanishing: "[where(isinf(B) & (abs(gate) <= gate_floor), y, r) for y in (nan, A * B)]"
inputs:
  B: {shape: A.shape}
outputs:
  Y:
    note: Where the formula multiplies an infinity by zero, NaN and the limit are both right.
    accuracy: (relative + coarse / 2 + fine) * abs(r) + gate_floor * magnitude(B) + ulp(0)
    also: "[where(isinf(A), gate * B, r), *vanishing] if any(isinf(A) | isinf(B)) else []"
errors:
  same-shape: A.shape != B.shape
typical:
  tokens: {s: [32, 1], d: [2048, 11008]}
  image: null
