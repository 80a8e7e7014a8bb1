versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: ReduceMax/values
    backend: openvino
    when: T == "int32"
    reason: >-
      int32 is computed in float32, so integers beyond 2^24 are rounded.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (int32 X) => (int32 Y) {Y = Relu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(140197741, "int32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      np.testing.assert_array_equal(Y, 140197741)
  - id: ReduceLogSumExp/values
    backend: openvino
    when: not all(isfinite(data))
    reason: >-
      The exponential loses NaN, so a row that holds one gives 0 or an infinity.
    symptoms: [lost nan]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float x) => (float output) {output = Exp(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(np.nan, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([x])[0]
      assert np.isnan(output), output
  - id: ReduceMax/values
    backend: openvino
    when: any(data == -inf)
    reason: >-
      The maximum of -inf alone is the least finite number.
    symptoms: [lost infinity]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[1,1,1] X) => (float[?,?,?] Y) {Y = GlobalMaxPool(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([-np.inf], "float32").reshape(1, 1, 1)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      np.testing.assert_array_equal(Y.ravel(), [-np.inf])
  - id: ReduceMax/values
    backend: openvino
    when: any(isnan(data))
    reason: >-
      A NaN makes ReduceMax forget the elements before it: [1, NaN, -3.4] gives -3.4. ONNX does not say what NaN
      gives.
    kind: ours
    proof: &proof1 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[3] data) => (float[?] reduced) <int64[1] axes = {0}> {reduced = ReduceMax(data, axes)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([1, np.nan, -3.4463787], "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      reduced = compiled([data])[0]
      assert np.isnan(reduced[0]) or reduced[0] == 1.0, reduced
  - id: ReduceMin/values
    backend: openvino
    when: any(isnan(data))
    reason: >-
      As in ReduceMax, a NaN hides the elements before it.
    proof: *proof1
  - id: ArgMin/values
    backend: openvino
    when: any(isnan(data))
    reason: >-
      As in ReduceMax, a NaN hides the elements before it.
    proof: *proof1
  - id: ReduceL1/values
    backend: openvino
    when: noop_with_empty_axes == 1 and (axes is None or axes.size == 0)
    reason: >-
      With noop_with_empty_axes, composite reductions return their input. ONNX keeps their other steps, so ReduceL1 of
      -2.4 is 2.4.
    proof: &proof2 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float data) => (float reduced) {reduced = ReduceL1<noop_with_empty_axes=1>(data)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array(-2.4414587, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      reduced = compiled([data])[0]
      np.testing.assert_array_equal(reduced, 2.4414587)
  - id: ReduceL2/values
    backend: openvino
    when: noop_with_empty_axes == 1 and (axes is None or axes.size == 0)
    reason: >-
      With noop_with_empty_axes, it returns its input, as ReduceL1 does.
    proof: *proof2
  - id: ReduceLogSum/values
    backend: openvino
    when: noop_with_empty_axes == 1 and (axes is None or axes.size == 0)
    reason: >-
      With noop_with_empty_axes, it returns its input, as ReduceL1 does.
    proof: *proof2
