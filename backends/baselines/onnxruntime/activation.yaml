versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: Gelu/known-approximation
    backend: onnxruntime
    when: T in ("float16", "bfloat16") or X.size == 0
    reason: >-
      In float16, Gelu accepts an unknown `approximate`. With approximate="fast" it gives a result; only "none" and
      "tanh" exist, and float32 is rejected.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float16[] x) => (float16[] y) {y = Gelu<approximate="fast">(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1], np.float16)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: PRelu/slope-broadcasts
    backend: onnxruntime
    when: broadcast(X.shape, slope.shape) is not None
    reason: >-
      PRelu broadcasts X to the slope too. For X of shape [1] and a slope of shape [2] it gives two elements; the slope
      must broadcast to X, so the call is invalid.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] slope) => (float[] y) {y = PRelu(x, slope)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1], np.float32), "slope": np.array([1, 2], np.float32)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
