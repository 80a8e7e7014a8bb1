source: TensorFlow
let:
  rows: variable.shape[0]
inputs:
  variable: {handle: variable, shape: "[extent(), *(extents(max=4) if flag() else [])]"}
  indices: {dtype: [int32, int64], values: "integers(extents(max=3) if rows else [0], 0, rows - 1)"}
errors:
  has-a-dimension: {when: variable.ndim == 0, raises: InvalidArgument}
  index-in-range: {when: any(indices < 0) or any(indices >= rows), raises: InvalidArgument}
