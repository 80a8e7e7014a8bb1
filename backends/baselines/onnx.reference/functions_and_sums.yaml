versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: Shrink/values
    backend: onnx.reference
    when: T not in FLOATS and any(magnitude(input) + abs(bias) >= 2**50)
    reason: >-
      Shrink of integers computes in float64. For the int64 2**53 + 1 it gives 2**53; with no bias, the answer is the
      input.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Shrink", ["x"], ["y"])
      feeds = {"x": np.array([2**53 + 1])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.tolist() == [2**53 + 1]
  - id: Softsign/accepts-valid
    backend: onnx.reference
    when: input.ndim == 0
    reason: >-
      Softsign raises TypeError for a scalar. For 1.0 the answer is 0.5.
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Softsign", ["x"], ["y"])
      feeds = {"x": np.ones((), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y == 0.5
  - id: Hardmax/axis-in-range
    backend: onnx.reference
    when: input.size == 0 or input.ndim == 0 or axis == INT32_MIN
    reason: >-
      Hardmax does not always check its axis. For an empty vector and axis 2 it gives a result; the axis is out of
      range, so the call is invalid.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Hardmax", ["x"], ["y"], axis=2)
      feeds = {"x": np.ones(0, "f")}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - &narrow
    id: ReduceL1/values
    backend: onnx.reference
    when: bits(T) == 16 and terms > 2
    reason: >-
      Sums accumulate in the input's 16-bit type. ReduceL1 of 1,025 ones in bfloat16 gives 256; the answer is 1,024. The
      standard names no accumulator: the suite asks for float32. It goes with ReduceSum's accumulator.
    kind: repeat
    proof: |
      import ml_dtypes, numpy as np, onnx.reference
      node = onnx.helper.make_node("ReduceL1", ["x"], ["y"])
      feeds = {"x": np.ones(1025, ml_dtypes.bfloat16)}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y[0] == 1024
  - {<<: *narrow, id: ReduceLogSum/values}
  - {<<: *narrow, id: ReduceSumSquare/values}
  - id: ReduceLogSum/accepts-valid
    backend: onnx.reference
    when: T not in FLOATS
    reason: >-
      ReduceLogSum raises TypeError for integers, which the standard allows until opset 28. For [1] in int32 the answer
      is [0].
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ReduceLogSum", ["x"], ["y"])
      feeds = {"x": np.int32([1])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.tolist() == [0]
  - id: ReduceSumSquare/dtype
    backend: onnx.reference
    when: T in ("int32", "uint32")
    reason: >-
      ReduceSumSquare widens 32-bit integers. For int32 it gives int64; the output must have the input's dtype.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ReduceSumSquare", ["x"], ["y"])
      feeds = {"x": np.int32([1])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.dtype == np.int32
  - &axes
    id: ReduceL1/axes-in-range
    backend: onnx.reference
    when: data.ndim == 0 or data.size == 0
    reason: >-
      The reductions do not check the axes of a scalar or of an empty tensor. ReduceL1 of a scalar along axis 0 gives a
      result; a scalar has no axis, so the call is invalid. It goes with ReduceSum's axes.
    kind: repeat
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ReduceL1", ["x", "axes"], ["y"])
      feeds = {"x": np.ones((), "f"), "axes": np.array(0)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *axes, id: ReduceLogSum/axes-in-range}
  - {<<: *axes, id: ReduceSumSquare/axes-in-range}
