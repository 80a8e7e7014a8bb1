versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: CenterCropPad/accepts-valid
    backend: onnxruntime
    when: shape.dtype == "int32"
    reason: >-
      CenterCropPad cannot be loaded with an int32 shape: it runs as ONNX's function body, which mixes that with int64.
      For [1, 2, 3] and shape [1] the answer is [2].
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int32[] shape) => (float[] y) {y = CenterCropPad(x, shape)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.float32([1, 2, 3]), "shape": np.int32([1])}
      ort.InferenceSession(model).run(None, feeds)
  - id: CenterCropPad/not-negative
    backend: onnxruntime
    when: true
    reason: CenterCropPad accepts a negative extent. For one element and shape [-1] it gives an empty tensor.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] shape) => (float[] y) {y = CenterCropPad(x, shape)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.float32([1]), "shape": np.int64([-1])}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - &one-for-each-axis
    id: CenterCropPad/one-for-each-axis
    backend: onnxruntime
    when: shape.size == 1 or len(named) == 1
    reason: CenterCropPad broadcasts shape over the axes. For a matrix and shape [2] it gives shape [2, 2].
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] shape) => (float[] y) {y = CenterCropPad(x, shape)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.float32([[1]]), "shape": np.int64([2])}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - <<: *one-for-each-axis
    id: CenterCropPad/crash
    when: shape.size == 1 and len(named) > 1
    reason: The same broadcast, where the result is too large for memory.
  - id: CenterCropPad/accepts-valid
    backend: onnxruntime
    when: input_data.ndim == 0
    reason: CenterCropPad rejects a scalar, since Pad does. For 1 with an empty shape the answer is 1.
    kind: repeat
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] shape) => (float[] y) {y = CenterCropPad(x, shape)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array(1, np.float32), "shape": np.int64([])}
      ort.InferenceSession(model).run(None, feeds)
