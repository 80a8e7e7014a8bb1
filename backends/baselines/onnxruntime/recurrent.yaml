versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - &hidden-size
    id: LSTM/accepts-valid
    backend: onnxruntime
    when: hidden_size is None
    reason: >-
      The recurrent layers refuse a node without hidden_size, which is optional.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = LSTM(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 1, 1), np.float32),
          "w": np.ones((1, 4, 1), np.float32),
          "r": np.ones((1, 4, 1), np.float32),
      }
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
  - {<<: *hidden-size, id: GRU/accepts-valid}
  - {<<: *hidden-size, id: RNN/accepts-valid}
  - &batch-first
    id: LSTM/accepts-valid
    backend: onnxruntime
    when: layout == 1
    reason: >-
      The recurrent layers refuse layout=1, as an error and not as a missing kernel.
    kind: missing
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = LSTM<hidden_size=1, layout=1>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 1, 1), np.float32),
          "w": np.ones((1, 4, 1), np.float32),
          "r": np.ones((1, 4, 1), np.float32),
      }
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
  - {<<: *batch-first, id: GRU/accepts-valid}
  - {<<: *batch-first, id: RNN/accepts-valid}
  - &double
    id: GRU/accepts-valid
    backend: onnxruntime
    when: T == "float64"
    reason: >-
      GRU and LSTM have a float64 kernel that only raises an error.
    kind: missing
    raises: RuntimeException
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (double[] x, double[] w, double[] r) => (double[] y)'
      graph += '{y = GRU<hidden_size=1>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 1, 1), np.float64),
          "w": np.ones((1, 3, 1), np.float64),
          "r": np.ones((1, 3, 1), np.float64),
      }
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
  - {<<: *double, id: LSTM/accepts-valid}
  - &empty
    id: LSTM/crash
    backend: onnxruntime
    when: X.size == 0
    reason: >-
      LSTM and GRU abort the process when X is empty.
    raises: SIGABRT
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = LSTM<hidden_size=1>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 0, 1), np.float32),
          "w": np.ones((1, 4, 1), np.float32),
          "r": np.ones((1, 4, 1), np.float32),
      }
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
  - {<<: *empty, id: GRU/crash}
  - id: LSTM/values
    backend: onnxruntime
    when: X.shape[2] == 0
    reason: >-
      With inputs of no elements, LSTM lets a NaN in memory that it never wrote into its results.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = LSTM<hidden_size=64>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((2, 2, 0), np.float32),
          "w": np.ones((1, 256, 0), np.float32),
          "r": np.ones((1, 256, 64), np.float32),
      }
      import ctypes
      libc = ctypes.CDLL(None)
      libc.mallopt(-6, 0x100)  # glibc then fills the memory that it hands out with NaN.
      options = ort.SessionOptions()
      options.enable_cpu_mem_arena = False
      y = ort.InferenceSession(model.SerializeToString(), options).run(None, feeds)[0]
      libc.mallopt(-6, 0)
      assert not y.any(), y
  - id: GRU/accepts-valid
    backend: onnxruntime
    when: not INT32_MIN <= linear_before_reset <= INT32_MAX
    reason: >-
      GRU refuses a linear_before_reset beyond int32. The standard takes any number but 0 as true.
    raises: RuntimeException
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = GRU<hidden_size=1, linear_before_reset=4294967296>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 1, 1), np.float32),
          "w": np.ones((1, 3, 1), np.float32),
          "r": np.ones((1, 3, 1), np.float32),
      }
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
  - &nan
    id: LSTM/values
    backend: onnxruntime
    when: B is not None and any(isnan(X))
    reason: >-
      With a bias, the gates of LSTM and GRU read NaN as a large number, so a NaN in X gives a finite state.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w, float[] r, float[] b) => (float[] y)'
      graph += '{y = GRU<hidden_size=1>(x, w, r, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.full((1, 1, 1), np.nan, np.float32),
          "w": np.ones((1, 3, 1), np.float32),
          "r": np.ones((1, 3, 1), np.float32),
          "b": np.ones((1, 6), np.float32),
      }
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
      assert np.isnan(y).all(), y
  - {<<: *nan, id: GRU/values}
  - &threshold
    id: LSTM/values
    backend: onnxruntime
    when: activation_alpha is None and "ThresholdedRelu" in names
    reason: >-
      As an activation, ThresholdedRelu defaults to an alpha of 0. The operator's default, which applies, is 1.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = RNN<hidden_size=1, activations=["ThresholdedRelu"]>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float32([[[0.5]]]), "w": np.ones((1, 1, 1), np.float32), "r": np.ones((1, 1, 1), np.float32)}
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
      assert y == 0, y
  - {<<: *threshold, id: GRU/values}
  - {<<: *threshold, id: RNN/values}
  - &softplus
    id: LSTM/values
    backend: onnxruntime
    when: >-
      "Softplus" in names and clip is None
    reason: >-
      As an activation, Softplus overflows: 100 gives infinity.
    kind: accuracy
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = RNN<hidden_size=1, activations=["Softplus"]>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float32([[[100]]]), "w": np.ones((1, 1, 1), np.float32), "r": np.ones((1, 1, 1), np.float32)}
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
      assert np.isfinite(y).all(), y
  - {<<: *softplus, id: GRU/values}
  - {<<: *softplus, id: RNN/values}
  - id: LSTM/values
    backend: onnxruntime
    when: clip is not None
    reason: >-
      LSTM clips the inputs of its gates, but not that of its last activation. The standard applies clip to the input of
      activations, and lists that one among them. With a clip of 0.5 and a cell of 9 the state is 0.62, and should be
      0.29.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w, float[] r, float[] c) => (float[] y)'
      graph += '{y = LSTM<hidden_size=1, clip=0.5>(x, w, r, "", "", "", c)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 1, 1), np.float32),
          "w": np.ones((1, 4, 1), np.float32),
          "r": np.ones((1, 4, 1), np.float32),
          "c": np.float32([[[9]]]),
      }
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
      assert y <= np.tanh(0.5), y
