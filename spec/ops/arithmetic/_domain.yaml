# A function that is NaN on most test data. The spec's `inside` draw moves the `plain` data into its domain.
extends: elementary
draw:
  whole: extents()
  plain: cast(data(whole), "float64")
inputs:
  input: {shape: null, values: "cast(one_of(inside, plain, inside), T)"}
typical:
  tokens: {s: [64, 1], input: null, whole: [1, s, d]}
  image: null
