versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: Col2Im/values
    backend: onnxruntime
    when: rank > 2 and any(k > 1 and d > 1 for k, d in zip(block_shape.values, dilations or []))
    reason: >-
      Col2Im misplaces elements if it has three axes and a dilation. For one block [1, 2, 3, 4] of shape [1, 2, 2] with
      dilations [1, 1, 2], the rows should be [1, 0, 2] and [3, 0, 4]; the second starts with 4.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] image, int64[] block) => (float[] y)'
      graph += '{y = Col2Im<dilations=[1, 1, 2]>(x, image, block)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.float32([[[1], [2], [3], [4]]]), "image": np.int64([1, 2, 3]), "block": np.int64([1, 2, 2])}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert y.ravel().tolist() == [1, 0, 2, 3, 0, 4], y
  - id: Col2Im/accepts-valid
    backend: onnxruntime
    when: input.shape[1] == 0
    reason: >-
      Col2Im rejects an input with no channels. For shape [1, 0, 1] and a 1 x 1 image the answer has shape [1, 0, 1, 1].
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] image, int64[] block) => (float[] y) {y = Col2Im(x, image, block)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((1, 0, 1), np.float32), "image": np.int64([1, 1]), "block": np.int64([1, 1])}
      ort.InferenceSession(model).run(None, feeds)
  - id: MaxUnpool/accepts-valid
    backend: onnxruntime
    when: output_shape is not None and prod(whole) < prod(inferred)
    reason: >-
      MaxUnpool rejects an output_shape below the one that pads would give, as after a pooling with ceil_mode. The
      standard then generates the pads. For [5, 7] at [1, 2] in three elements the answer is [0, 5, 7].
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] i, int64[] shape) => (float[] y)'
      graph += '{y = MaxUnpool<kernel_shape=[2], strides=[2]>(x, i, shape)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.float32([[[5, 7]]]), "i": np.int64([[[1, 2]]]), "shape": np.int64([1, 1, 3])}
      ort.InferenceSession(model).run(None, feeds)
  - id: MaxUnpool/pads
    backend: onnxruntime
    when: len(pads) == 2 * rank
    reason: MaxUnpool accepts negative pads. For one element, a kernel of 2 and pads [0, -1] it gives 3 elements.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] i) => (float[] y) {y = MaxUnpool<kernel_shape=[2], pads=[0, -1]>(x, i)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.float32([[[1]]]), "i": np.int64([[[0]]])}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
