versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: DFT/values
    backend: onnxruntime
    when: to_real and input.shape[given] != length // 2 + 1
    reason: >-
      A one-sided inverse does not cut or pad its bins to fit dft_length. One point from 1 + 2j and 3 + 4j is 3;
      the answer is 1.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] n) => (float[] y)'
      graph += '{y = DFT<inverse=1, onesided=1>(x, n)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float32([[[1, 2], [3, 4]]]), "n": np.array(1, np.int64)}
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
      assert y == 1, y
  - id: DFT/values
    backend: onnxruntime
    when: T == "float64" and inverse == 1 and length & (length - 1) != 0
    reason: >-
      The inverse of a float64 signal is scaled by a float32 1 / N. The mean of 1, 2 and 3 is 2.00000006.
    kind: accuracy
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (double[] x) => (double[] y)'
      graph += '{y = DFT<inverse=1>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float64([[[1], [2], [3]]])}
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
      assert abs(y[0, 0, 0] - 2) < 1e-12, y
  - id: MelWeightMatrix/accepts-valid
    backend: onnxruntime
    when: lower_edge_hertz.dtype == target == "float16"
    reason: >-
      With float16 edges and a float16 output, MelWeightMatrix fails with an error about a cast that the runtime
      inserted.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int64[] m, int64[] n, int64[] s, float16[] low, float16[] high) => (float16[] y)'
      graph += '{y = MelWeightMatrix<output_datatype=10>(m, n, s, low, high)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "m": np.array(2, np.int64),
          "n": np.array(16, np.int64),
          "s": np.array(8000, np.int64),
          "low": np.array(0, np.float16),
          "high": np.array(4000, np.float16),
      }
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
  - &chirp
    id: DFT/values
    backend: onnxruntime
    when: length & (length - 1) != 0
    reason: >-
      At a length that is no power of two, the error grows with the length, to about 4 epsilons a point. The transform
      of an impulse of 4,000 points is off by 0.002, where a float32 FFT is off by 0.000001.
    kind: accuracy
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y)'
      graph += '{y = DFT(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.eye(4000, dtype=np.float32)[-1].reshape(1, -1, 1)}
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
      assert abs(y[0] @ [1, 1j] - np.fft.fft(feeds["x"].ravel())).max() < 1e-4
  - {<<: *chirp, id: STFT/values}
  - id: STFT/accepts-valid
    backend: onnxruntime
    when: window is None and frame_length is None
    reason: >-
      With neither a window nor frame_length, STFT raises. The frame should be the whole signal.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] s) => (float[] y)'
      graph += '{y = STFT(x, s)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 4, 1), np.float32), "s": np.array(1, np.int64)}
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
  - id: STFT/crash
    backend: onnxruntime
    when: window is not None and window.ndim == 0
    reason: >-
      STFT aborts the process when its window has no dimensions.
    kind: unchecked
    raises: SIGABRT
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] s, float[] w) => (float[] y)'
      graph += '{y = STFT(x, s, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 4, 1), np.float32), "s": np.array(1, np.int64), "w": np.ones((), np.float32)}
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
  - &unchecked
    id: STFT/onesided-input
    backend: onnxruntime
    when: true
    reason: >-
      The signal operators check few ranks and signs, and give a one-sided transform of a complex signal.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] s, float[] w) => (float[] y)'
      graph += '{y = STFT(x, s, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 4, 2), np.float32), "s": np.array(1, np.int64), "w": np.ones((4,), np.float32)}
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
      assert y is None, "the call was accepted"
  - {<<: *unchecked, id: STFT/window-shape}
  - {<<: *unchecked, id: STFT/three-dimensions}
  - {<<: *unchecked, id: STFT/length-not-negative}
  - {<<: *unchecked, id: DFT/onesided-input}
  - {<<: *unchecked, id: DFT/one-axis}
  - {<<: *unchecked, id: MelWeightMatrix/not-negative}
  - id: MelWeightMatrix/accepts-valid
    backend: onnxruntime
    when: dft_length.value % 2 == 1 and high * per_hertz >= dft_length.value // 2 + 1
    reason: >-
      With an odd dft_length, MelWeightMatrix refuses an upper edge at half the sample rate.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int64[] m, int64[] n, int64[] s, float[] low, float[] high) => (float[] y)'
      graph += '{y = MelWeightMatrix(m, n, s, low, high)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "m": np.array(2, np.int64),
          "n": np.array(15, np.int64),
          "s": np.array(8000, np.int64),
          "low": np.array(0, np.float32),
          "high": np.array(4000, np.float32),
      }
      y = ort.InferenceSession(model.SerializeToString()).run(None, feeds)[0]
  - &wraps
    id: DFT/length-not-negative
    backend: onnxruntime
    when: length < INT32_MIN
    reason: >-
      DFT cuts dft_length to 32 bits, so -2^31 - 1 becomes 2^31 - 1. It accepts the call, or runs out of memory.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] n) => (float[] y) {y = DFT(x, n)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 17]>' + graph).SerializeToString()
      feeds = {"x": np.ones((0, 1, 1), np.float32), "n": np.array(-(2**31) - 1, np.int64)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - {<<: *wraps, id: DFT/crash}
