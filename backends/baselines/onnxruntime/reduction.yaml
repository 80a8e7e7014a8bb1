versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: ReduceSum/values
    backend: onnxruntime
    when: T == "int64" and any(magnitudes >= 2**53)
    reason: &through-float64 >-
      ReduceSum, ReduceMean and ReduceProd accumulate int64 in float64. The sum of [2^53, 1] comes out as
      9007199254740992; the answer is 9007199254740993.
    fails: 0.2
    proof: &through-float64-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int64[] x) => (int64[] y) {y = ReduceSum(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([2**53, 1], np.int64)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert y[0] == 2**53 + 1, y
  - id: ReduceMean/values
    backend: onnxruntime
    when: T == "int64" and any(magnitudes >= 2**53)
    reason: *through-float64
    fails: 0.15
    proof: *through-float64-proof
  - id: ReduceProd/values
    backend: onnxruntime
    when: T == "int64" and any(prod(maximum(magnitude(data), 1), axis=over) >= 2**53)
    reason: *through-float64
    error: {relative: 1.0e-14}
    proof: *through-float64-proof
  - id: ReduceMax/accepts-valid
    backend: onnxruntime
    when: T == "bool" and data.size == 0
    reason: &no-booleans >-
      ReduceMax and ReduceMin reject an empty set of booleans. For an empty vector ReduceMax raises; the standard gives
      the type's least value, false.
    raises: RuntimeException
    proof: &no-booleans-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (bool[] x) => (bool[] y) {y = ReduceMax(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([], np.bool_)}
      ort.InferenceSession(model).run(None, feeds)
  - id: ReduceMin/accepts-valid
    backend: onnxruntime
    when: T == "bool" and data.size == 0
    reason: *no-booleans
    raises: RuntimeException
    proof: *no-booleans-proof
  - id: ReduceLogSumExp/values
    backend: onnxruntime
    when: T in FLOATS and any(any(data == -inf, axis=over) & (max(data, axis=over, initial=-inf) < -80))
    reason: >-
      Along an axis, ReduceLogSumExp underflows if a slice starts with -inf and the rest is far below zero, as masked
      log-probabilities are. For rows of [-inf, -104] in float32 it gives -inf; the answer is -104.
    kind: accuracy
    fails: 0.05
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] axes) => (float[] y) {y = ReduceLogSumExp(x, axes)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([[-np.inf, -104]] * 2, np.float32), "axes": np.array([1], np.int64)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert (y == -104).all(), y
  - id: ReduceLogSumExp/values
    backend: onnxruntime
    when: T in FLOATS and any(any(data == inf, axis=over) & any(isnan(data), axis=over))
    reason: >-
      ReduceLogSumExp can drop a NaN beside an infinity. For [inf, nan] it gives inf; the answer is nan, as it gives for
      [nan, inf].
    symptoms: [lost nan]
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = ReduceLogSumExp(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([np.inf, np.nan], np.float32)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert np.isnan(y[0]), y
  - id: ReduceLogSumExp/values
    backend: onnxruntime
    when: T not in FLOATS and terms > 3
    reason: >-
      ReduceLogSumExp of integers leaves out the terms below the greatest. For a 10 and twenty 9s it gives 10; the
      answer is 12.12.
    fails: 0.05
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int64[] x) => (int64[] y) {y = ReduceLogSumExp(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      y = ort.InferenceSession(model).run(None, {"x": np.array([10] + [9] * 20, np.int64)})[0]
      assert y[0] in (12, 13), y
  - id: ReduceSum/axes-in-range
    backend: onnxruntime
    when: data.ndim == 0
    reason: &axis-of-a-scalar >-
      The reductions ignore the axes of a scalar. ReduceSum of 1 along axis 5 gives 1; a scalar has no axis, so the call
      is invalid.
    proof: &axis-of-a-scalar-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] axes) => (float[] y) {y = ReduceSum(x, axes)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array(1, np.float32), "axes": np.array([5], np.int64)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: ReduceMean/axes-in-range
    backend: onnxruntime
    when: data.ndim == 0
    reason: *axis-of-a-scalar
    proof: *axis-of-a-scalar-proof
  - id: ReduceProd/axes-in-range
    backend: onnxruntime
    when: data.ndim == 0
    reason: *axis-of-a-scalar
    proof: *axis-of-a-scalar-proof
  - id: ReduceMax/axes-in-range
    backend: onnxruntime
    when: data.ndim == 0
    reason: *axis-of-a-scalar
    proof: *axis-of-a-scalar-proof
  - id: ReduceMin/axes-in-range
    backend: onnxruntime
    when: data.ndim == 0
    reason: *axis-of-a-scalar
    proof: *axis-of-a-scalar-proof
  - id: ReduceL2/axes-in-range
    backend: onnxruntime
    when: data.ndim == 0
    reason: *axis-of-a-scalar
    proof: *axis-of-a-scalar-proof
  - id: ReduceLogSumExp/axes-in-range
    backend: onnxruntime
    when: data.ndim == 0
    reason: *axis-of-a-scalar
    proof: *axis-of-a-scalar-proof
  - id: CumSum/axis-in-range
    backend: onnxruntime
    when: x.size == 0
    reason: &unread-axis >-
      CumSum does not look at the axis of an empty tensor. For an empty vector and axis 5 it gives a result; the axis is
      out of range, so the call is invalid.
    proof: &unread-axis-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] axis) => (float[] y) {y = CumSum(x, axis)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([], np.float32), "axis": np.array(5, np.int64)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: CumSum/one-axis
    backend: onnxruntime
    when: x.size == 0
    reason: *unread-axis
    proof: *unread-axis-proof
  - &forgets
    id: ReduceMax/values
    backend: onnxruntime
    when: any(isnan(data))
    reason: >-
      Over axes that are not neighbours, a NaN makes ReduceMax forget part of what it has seen. Among the numbers up to
      55 with one NaN it can give less than the greatest. The standard is silent on NaN: the suite allows NaN or that.
    kind: ours
    symptoms: [lost nan]
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] axes) => (float[] y) {y = ReduceMax(x, axes)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      session, ramp = ort.InferenceSession(model), np.arange(56, dtype="f").reshape(2, 2, 1, 14)
      inputs = [np.where(ramp == n, np.float32("nan"), ramp) for n in range(56)]
      results = [session.run(None, {"x": x, "axes": np.array([0, 2, 3])})[0] for x in inputs]
      assert not any((y < np.nanmax(x, (0, 2, 3), keepdims=True)).any() for x, y in zip(inputs, results))
  - {<<: *forgets, id: ReduceMin/values}
