versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: Unique/boolean-flag
    backend: onnxruntime
    when: true
    reason: Unique accepts sorted=2; it must be 0 or 1.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = Unique<sorted=2>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.float32([1])}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - id: Unique/crash
    backend: onnxruntime
    when: axis is not None and 0 in without(X.shape, axis)
    reason: >-
      Unique aborts the process on slices that have no elements. For shape [1, 0] along axis 0 it dies of SIGABRT; the
      answer has shape [1, 0].
    raises: SIGABRT
    proof: |
      import contextlib, numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = Unique<axis=0>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((1, 0), np.float32)}
      with contextlib.suppress(Exception):
          ort.InferenceSession(model).run(None, feeds)
