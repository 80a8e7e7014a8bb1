versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: Constant/one-value
    backend: onnxruntime
    when: any(each is not None for each in (value, floats, ints))
    reason: >-
      Constant takes one of several values. With value_float and value_int it gives the first; exactly one may be given.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g () => (float y) {y = Constant<value_float=1.0, value_int=2>()}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
