versions: {onnx: ["1.24"]}
device: cpu
known:
  - &narrow
    id: ReduceSum/values
    backend: onnx.reference
    when: bits(T) == 16 and terms > 2
    reason: >-
      Sums accumulate in the input's 16-bit type. ReduceSum of 1,025 ones in bfloat16 gives 256; the answer is 1,024.
      The standard names no accumulator: the suite asks for float32.
    fails: 0.1
    proof: |
      import ml_dtypes, numpy as np, onnx.reference
      node = onnx.helper.make_node("ReduceSum", ["x"], ["y"])
      feeds = {"x": np.ones(1025, ml_dtypes.bfloat16)}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y[0] == 1024
  - <<: *narrow
    id: CumSum/values
    fails: 0.1
    when: bits(T) == 16 and x.shape[axis.value] > 2
  - {<<: *narrow, id: ReduceMean/values, fails: 0.05}
  - <<: *narrow
    id: ReduceLogSumExp/values
    fails: 0.05
    when: T == "bfloat16" and terms > 2
  - id: ReduceMean/values
    backend: onnx.reference
    when: T in ("int64", "uint64") and any(magnitudes >= 2**53)
    reason: ReduceMean of integers divides in float64. For the one int64 2**53 + 1 it gives 2**53.
    fails: 0.25
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ReduceMean", ["x"], ["y"])
      feeds = {"x": np.array([2**53 + 1])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.tolist() == [2**53 + 1]
  - id: ReduceLogSumExp/accepts-valid
    backend: onnx.reference
    when: T not in FLOATS
    reason: >-
      ReduceLogSumExp raises TypeError for integers, which the standard allows until opset 28. For [1] in int32 the
      answer is [1].
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ReduceLogSumExp", ["x"], ["y"])
      feeds = {"x": np.int32([1])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.tolist() == [1]
  - &axis
    id: CumSum/axis-in-range
    backend: onnx.reference
    when: x.ndim == 0 or axis.value == INT32_MIN
    reason: >-
      An axis outside the accepted range is wrapped or clamped, not rejected. GatherElements of [1] along axis 1 gives
      [1].
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("GatherElements", ["x", "i"], ["y"], axis=1)
      feeds = {"x": np.float32([1]), "i": np.array([0])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - <<: *axis
    id: ReduceSum/axes-in-range
    when: data.ndim == 0 or data.size == 0
  - <<: *axis
    id: ReduceMean/axes-in-range
    when: data.ndim == 0 or data.size == 0
  - <<: *axis
    id: ReduceProd/axes-in-range
    when: data.ndim == 0 or data.size == 0
  - <<: *axis
    id: ReduceMax/axes-in-range
    when: data.ndim == 0 or data.size == 0
  - <<: *axis
    id: ReduceMin/axes-in-range
    when: data.ndim == 0 or data.size == 0
  - <<: *axis
    id: ReduceL2/axes-in-range
    when: data.ndim == 0 or data.size == 0
  - <<: *axis
    id: ArgMax/axis-in-range
    when: data.ndim == 0 or axis == INT32_MIN
  - <<: *axis
    id: ArgMin/axis-in-range
    when: data.ndim == 0 or axis == INT32_MIN
  - id: ReduceLogSumExp/accepts-valid
    backend: onnx.reference
    when: data.ndim == 0
    reason: ReduceLogSumExp raises TypeError for a scalar, which the standard calls valid. For 1.0 the answer is 1.0.
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ReduceLogSumExp", ["x"], ["y"])
      feeds = {"x": np.ones((), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y == 1
