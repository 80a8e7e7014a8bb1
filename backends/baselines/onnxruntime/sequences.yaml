versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: ReverseSequence/first-two-axes
    backend: onnxruntime
    when: min(batch_axis, time_axis) < 0
    reason: ReverseSequence accepts a negative axis. With batch_axis=-1 it runs as with 1; the axis must be 0 or 1.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] n) => (float[] y) {y = ReverseSequence<batch_axis=-1>(x, n)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.float32([[1]]), "n": np.int64([1])}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
