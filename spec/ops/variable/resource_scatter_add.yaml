op: ResourceScatterAdd
summary: Add updates, or one scalar, to the rows of a variable that indices names. Duplicates accumulate.
note: The order of additions is free, so floats meet duplicates only where their sums are exact in any order.
extends: rows
dtypes: numeric
let:
  selected: "[*indices.shape, *variable.shape[1:]]"
  misshapen: updates.ndim > 0 and list(updates.shape) != selected
  misaligned: updates.ndim != len(selected) or updates.shape[:indices.ndim] != indices.shape
  total: ScatterND(variable, indices[..., None], full(selected, updates), reduction="add")
  magnitudes: ScatterND(magnitude(variable), indices[..., None], full(selected, magnitude(updates)), reduction="add")
  small: integral(variable) and all(magnitude(variable) <= 128)
draw:
  whole: "[extent(), *(extents(max=4) if flag() else [])]"
  given: "[] if integer(0, 3) == 3 else selected"
inputs:
  variable:
    shape: null
    values: integers(whole, -9, 9) if T in FLOATS and integer(0, 2) < 2 else data(whole)
    update: total
    atomic: false  # TensorFlow's kernel takes only a shared lock, and loses concurrent updates.
  indices:
    values: >-
      integers(extents(max=3) if rows else [0], 0, rows - 1) if T not in FLOATS or small else
      unique_integers([integer(0, rows)], rows)
  updates: {values: "integers(given, -2, 3) if T in FLOATS and not distinct(indices) else data(given)"}
outputs: {}
errors:
  has-a-dimension: null
  index-in-range: {when: variable.ndim > 0 and (any(indices < 0) or any(indices >= rows)), state: unspecified}
  same-dtype: {when: updates.dtype != variable.dtype, raises: InvalidArgument}
  updates-shape: {when: variable.ndim > 0 and misshapen and misaligned and indices.size > 0, raises: InvalidArgument}
undefined:
  # TensorFlow does not check the rank, and may take a scalar for one row.
  scalar-variable: variable.ndim == 0
  # Nor does it check the extents of a row of updates, or any extent if there are no indices.
  unchecked-updates-shape: misshapen
  depends-on-order: >-
    T in FLOATS and not distinct(indices) and
    not (integral(variable, updates) and all(magnitudes <= 2 / epsilon(T)))
  atomic-addition-may-flush: >-
    T in ("float32", "bfloat16") and any(any((x != 0) & (abs(x) < tiny(T))) for x in (variable, updates, total))
typical:
  embedding:
    {v: 256, d: 64, n: 64, whole: [v, d], variable: "integers(whole, -9, 9)", indices: "integers([n], 0, v - 1)"}
examples:
  - {variable: [[1, 2], [3, 4]], indices: [1, 1], updates: [[10, 20], [30, 40]], after: [[1, 2], [43, 64]]}
  - {variable: [1, 2, 3], indices: [[0, 2], [2, 2]], updates: 5, after: [6, 2, 18]}
