# Fourier transforms. A spec that extends it defines `length`, that of a transform; `size`, the sum of the magnitudes of
# the terms of each; and `scale`, the factor on that sum.
source: ONNX
dtypes: float
let:
  bound: (sqrt(length) + 16) * fine * size * scale + (coarse + length / 6 * fine) * abs(r) + t + 2 * length * least
  least: tiny("float32" if bits(T) == 16 else T)
outputs:
  output:
    note: A fast transform mixes all its terms, so one that is not finite leaves the whole transform open.
    accuracy: bound
    undefined: ~(16 * length * size < highest("float32" if bits(T) == 16 else T)) | (abs(r) + bound > highest(T))
