# Known failures. Give each a reason, and keep `when` as narrow as the fault.
format: 1
known:
  - id: Neg/crash
    backend: ./faulty.py:Faulty
    when: X.dtype == "int8"
    reason: killed the process
    case: {calls: [{op: Neg, inputs: [X], outputs: [Y]}], tensors: {X: {dtype: int8, shape: [], data: [1]}}}
  - id: Sign/missing
    backend: ./faulty.py:Faulty
    when: true
    reason: has no method `sign`
  - id: MergeDim/values
    backend: ./faulty.py:Faulty
    when: x.dtype in ["float16", "int64"]
    reason: gave a y that has wrong values
    case: {calls: [{op: MergeDim, inputs: [x], outputs: [y]}], tensors: {x: {dtype: float16, shape: [1, 1], data: [1.0]}}}
  - id: PrependDim/positive-size
    backend: ./faulty.py:Faulty
    when: x.dtype in ["bfloat16", "float16", "float32", "float64", "int16", "int32", "int64", "int8", "uint16", "uint32", "uint64"] and dim_size == 0
    reason: accepted a call that it must reject
    case: {calls: [{op: PrependDim, inputs: [x]}], tensors: {x: {dtype: float32, shape: [1], data: [1.0]}}}
  - id: PrependDim/merge-undoes-it
    backend: ./faulty.py:Faulty
    when: x.dtype in ["float16", "int64"]
    reason: was followed by a MergeDim that gave a y that has wrong values (PrependDim, checked with MergeDim)
    case: {calls: [{op: PrependDim, inputs: [x], attrs: {dim_size: 1}, outputs: [y_1]}, {op: MergeDim, inputs: [y_1], outputs: [y_2], law: merge-undoes-it}], tensors: {x: {dtype: float16, shape: [1], data: [1.0]}}}
