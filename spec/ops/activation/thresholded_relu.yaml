op: ThresholdedRelu
summary: Keep each element that is greater than alpha, and replace the others with zero.
extends: unary
opsets:
  before 22: {lacks: [bfloat16]}
attrs:
  alpha: {type: float, default: 1.0, draw: "one_of(1, 0, 2.5, 0.3, -0.5)"}
outputs:
  Y:
    note: A NaN gives zero or NaN. A 16-bit kernel may round alpha to its own dtype first.
    also: "[where(X <= cast(alpha, T), 0, X)] if float(cast(alpha, T)) != alpha or any(isnan(X)) else []"
    signed_zero: false
examples:
  - {X: [-3, 2, 2.5], alpha: 2, Y: [0, 0, 2.5]}
