versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: Shrink/values
    backend: onnxruntime
    when: T == "float64" or T not in FLOATS and any(magnitude(input) + abs(bias) >= 2**23)
    reason: >-
      Shrink computes in float32, whatever the dtype. For 16777217 in int32 it gives 16777216, and for 0.6 in float64
      0.60000002; with no bias, the answer is the input.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int32[] x) => (int32[] y) {y = Shrink(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([2**24 + 1], np.int32)}
      [y] = ort.InferenceSession(model).run(None, feeds)
      assert y[0] == 2**24 + 1, y
  - id: Hardmax/values
    backend: onnxruntime
    when: any(isnan(input))
    reason: >-
      A NaN makes Hardmax overlook elements. In [1, nan, 3, 4] it marks the 3. The standard is silent on NaN: the suite
      allows a mark on the NaN or on the 4, or none.
    kind: ours
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = Hardmax(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1, np.nan, 3, 4], np.float32)}
      [y] = ort.InferenceSession(model).run(None, feeds)
      assert y[0] != 1 and y[2] != 1, y
  - id: Hardmax/axis-in-range
    backend: onnxruntime
    when: not INT32_MIN <= axis <= INT32_MAX
    reason: >-
      Hardmax cuts its axis to 32 bits. For a vector and axis 2^32 it gives a result; the axis is out of range, so the
      call is invalid.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = Hardmax<axis=4294967296>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones(1, np.float32)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - &through-float64
    id: ReduceL1/values
    backend: onnxruntime
    when: T == "int64" and any(magnitudes >= 2**53)
    reason: >-
      ReduceL1 and ReduceSumSquare accumulate int64 in float64. ReduceL1 of [2^53, 1] comes out as 9007199254740992; the
      answer is 9007199254740993. It goes with ReduceSum's accumulator.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int64[] x) => (int64[] y) {y = ReduceL1(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([2**53, 1], np.int64)}
      [y] = ort.InferenceSession(model).run(None, feeds)
      assert y[0] == 2**53 + 1, y
  - <<: *through-float64
    id: ReduceSumSquare/values
    when: T == "int64" and any(squares >= 2**53)
  - id: ReduceLogSum/accepts-valid
    backend: onnxruntime
    when: T in UNSIGNED
    reason: >-
      With no kernel for unsigned integers, ReduceLogSum is expanded to a Log of integers, and the model is called
      invalid. The standard allows them until opset 28: for [1] in uint32 the answer is [0].
    raises: InvalidGraph
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (uint32[] x) => (uint32[] y) {y = ReduceLogSum(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones(1, np.uint32)}
      ort.InferenceSession(model).run(None, feeds)
  - &scalar
    id: ReduceL1/axes-in-range
    backend: onnxruntime
    when: data.ndim == 0
    reason: >-
      The reductions ignore the axes of a scalar. ReduceL1 of 1 along axis 5 gives 1; a scalar has no axis, so the call
      is invalid. It goes with ReduceSum's axes.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] axes) => (float[] y) {y = ReduceL1(x, axes)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array(1, np.float32), "axes": np.array([5], np.int64)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - {<<: *scalar, id: ReduceLogSum/axes-in-range}
  - {<<: *scalar, id: ReduceSumSquare/axes-in-range}
  - &unread
    id: CumProd/axis-in-range
    backend: onnxruntime
    when: x.size == 0
    reason: >-
      CumProd does not look at the axis of an empty tensor. For an empty vector and axis 5 it gives a result; the axis
      is out of range, so the call is invalid. It goes with CumSum's axis.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] axis) => (float[] y) {y = CumProd(x, axis)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 26]>' + graph).SerializeToString()
      session = ort.InferenceSession(model)
      with np.testing.assert_raises(Exception):
          session.run(None, {"x": np.array([], np.float32), "axis": np.array(5, np.int64)})
  - {<<: *unread, id: CumProd/one-axis}
