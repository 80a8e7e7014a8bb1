versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: Pow/values
    backend: onnxruntime
    when: T == "int64" and Y.dtype not in FLOATS and any(abs(real) > 2**53)
    reason: >-
      Pow computes int64 powers in float64. For 3 to the power 39 it gives 4052555153018976256; the answer is
      4052555153018976267.
    kind: wrong
    error: {relative: 1.0e-15}
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int64[] x, int64[] power) => (int64[] y) {y = Pow(x, power)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([3], np.int64), "power": np.array([39], np.int64)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert y[0] == 3**39, y
  - id: Sin/values
    backend: onnxruntime
    when: T == "float64" and any((abs(input) > 1) & (abs(Sin(input)) < 0.5))
    reason: &near-a-root >-
      In float64, Sin and Cos of more than one element lose their relative accuracy near their roots. For [pi, pi] Sin
      gives zeros; the answer is 1.2246e-16. Sin(-6.261378834143721) is 70 ULP off.
    error: {absolute: 1.0e-15}
    proof: &near-a-root-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (double[] x) => (double[] y) {y = Sin(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([np.pi, np.pi], np.float64)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert np.allclose(y, np.sin(np.pi), rtol=1e-6, atol=0), y
  - id: Cos/values
    backend: onnxruntime
    when: T == "float64" and any(abs(Cos(input)) < 0.5)
    reason: *near-a-root
    error: {absolute: 1.0e-15}
    proof: *near-a-root-proof
  - id: Clip/scalar-bounds
    backend: onnxruntime
    when: all(bound.shape in ((), (1,)) for bound in bounds)
    reason: >-
      Clip accepts a bound of shape [1]. For a min of [0] it gives a result; a bound "must be a scalar (tensor of empty
      shape)".
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] low) => (float[] y) {y = Clip(x, low)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1], np.float32), "low": np.array([0], np.float32)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
