# Slices brought to mean 0 and variance 1. A spec that extends it defines `over`, the axes of a slice; `gain` and
# `shift`, the magnitudes of its parameters; and `working`, the dtype of the statistics.
parameters: [X, Y]
source: ONNX
dtypes: float
data: [offset]
let:
  terms: max(1, prod([X.shape[a] for a in over]))
  centred: X - sum(X, axis=over, keepdims=True) / terms
  sigma: sqrt(sum(centred**2, axis=over, keepdims=True) / terms + epsilon)
  level: sum(magnitude(X), axis=over, keepdims=True) / terms
  noise: 4 * epsilon(working) + max(sqrt(terms), terms / 6) * min(epsilon(working), epsilon("float32"))
  drift: (1 + level / sigma) * noise
  z: abs(centred) / sigma
  lost: (drift >= 1) | (level * terms >= sqrt(highest(working)) / 2) | (sigma**2 < tiny(working) / epsilon(working))
attrs:
  epsilon: {type: float, default: 1.0e-5, draw: "one_of(1e-5, 1e-5, 1e-2, 1e-12, 2)"}
outputs:
  Y:
    shape: X.shape
    accuracy: gain * ((1 + z) * drift + 2 * eps * z) + 2 * eps * shift + t + tiny(working) * (abs(X) + level)
    undefined: >-
      lost | ~(gain * sqrt(terms) + shift < highest(T) / 2)
      | (gain * (1 + terms * level) / minimum(sigma, 1) >= highest(working))
    why_undefined: A slice whose spread is lost in the rounding of its mean, as a constant one's is, has no direction.
undefined:
  negative-epsilon: epsilon < 0
