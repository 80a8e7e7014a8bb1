versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: STFT/values
    backend: onnx.reference
    when: bits(T) == 16 and window is not None
    reason: >-
      STFT rounds each windowed sample to 16 bits before it adds them. In bfloat16, 34 x 163 - 35 x 164 gives -192; the
      answer is -198.
    kind: accuracy
    proof: |
      import ml_dtypes, numpy as np, onnx.parser, onnx.reference
      graph = 'g (bfloat16[] x, int64[] s, bfloat16[] w) => (bfloat16[] y)'
      graph += '{y = STFT(x, s, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.array([[[34], [35]]], ml_dtypes.bfloat16),
          "s": np.array(1, np.int64),
          "w": np.array([163, 164], ml_dtypes.bfloat16),
      }
      y = onnx.reference.ReferenceEvaluator(model).run(None, feeds)[0]
      assert y[0, 0, 1, 0] == -198, y
  - id: MelWeightMatrix/values
    backend: onnx.reference
    when: bits(lower_edge_hertz.dtype) == 16
    reason: >-
      MelWeightMatrix converts 16-bit edges to mels in 16 bits, which moves corners to other bins.
    kind: accuracy
    proof: |
      import ml_dtypes, numpy as np, onnx.parser, onnx.reference
      graph = 'g (int64[] m, int64[] n, int64[] s, bfloat16[] low, bfloat16[] high) => (float[] y)'
      graph += '{y = MelWeightMatrix(m, n, s, low, high)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "m": np.array(6, np.int64),
          "n": np.array(16, np.int64),
          "s": np.array(16000, np.int64),
          "low": np.array(20, ml_dtypes.bfloat16),
          "high": np.array(7936, ml_dtypes.bfloat16),
      }
      y = onnx.reference.ReferenceEvaluator(model).run(None, feeds)[0]
      assert y[5, 5] == 0, y
  - &unchecked
    id: DFT/axis-in-range
    backend: onnx.reference
    when: true
    reason: >-
      The signal operators check no axes, ranks, signs or types. DFT takes any axis modulo the rank.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, int64[] axis) => (float[] y)'
      graph += '{y = DFT(x, "", axis)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 4, 1), np.float32), "axis": np.array(4, np.int64)}
      y = onnx.reference.ReferenceEvaluator(model).run(None, feeds)[0]
      assert y is None, "the call was accepted"
  - {<<: *unchecked, id: DFT/onesided-input}
  - {<<: *unchecked, id: STFT/positive-step}
  - {<<: *unchecked, id: STFT/onesided-input}
  - {<<: *unchecked, id: STFT/three-dimensions}
  - {<<: *unchecked, id: STFT/window-shape}
  - {<<: *unchecked, id: HannWindow/known-type}
  - {<<: *unchecked, id: HammingWindow/known-type}
  - {<<: *unchecked, id: BlackmanWindow/known-type}
  - {<<: *unchecked, id: HannWindow/size-not-negative}
  - {<<: *unchecked, id: HammingWindow/size-not-negative}
  - {<<: *unchecked, id: BlackmanWindow/size-not-negative}
  - {<<: *unchecked, id: MelWeightMatrix/not-negative}
