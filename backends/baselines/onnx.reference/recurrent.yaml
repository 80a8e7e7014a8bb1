versions: {onnx: ["1.24"]}
device: cpu
known:
  - &lengths
    id: LSTM/values
    backend: onnx.reference
    when: any(lengths < steps)
    reason: >-
      The recurrent layers ignore sequence_lens, and run on through the padding.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, float[] w, float[] r, int32[] n) => (float[] y)'
      graph += '{y = RNN<hidden_size=1>(x, w, r, "", n)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((2, 1, 1), np.float32),
          "w": np.ones((1, 1, 1), np.float32),
          "r": np.ones((1, 1, 1), np.float32),
          "n": np.int32([1]),
      }
      y = onnx.reference.ReferenceEvaluator(model).run(None, feeds)[0]
      assert y[1] in (0, y[0]), y
  - {<<: *lengths, id: GRU/values}
  - {<<: *lengths, id: RNN/values}
  - &clip
    id: LSTM/values
    backend: onnx.reference
    when: clip is not None
    reason: >-
      The recurrent layers ignore clip.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = RNN<hidden_size=1, clip=0.5>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 1, 1), np.float32),
          "w": np.ones((1, 1, 1), np.float32),
          "r": np.ones((1, 1, 1), np.float32),
      }
      y = onnx.reference.ReferenceEvaluator(model).run(None, feeds)[0]
      assert np.isclose(y, np.tanh(0.5)), y
  - {<<: *clip, id: GRU/values}
  - {<<: *clip, id: RNN/values}
  - &activations
    id: LSTM/values
    backend: onnx.reference
    when: names != usual * directions
    reason: >-
      LSTM and GRU ignore activations.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = LSTM<hidden_size=1, activations=["Relu", "Relu", "Relu"]>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 1, 1), np.float32),
          "w": np.ones((1, 4, 1), np.float32),
          "r": np.ones((1, 4, 1), np.float32),
      }
      y = onnx.reference.ReferenceEvaluator(model).run(None, feeds)[0]
      assert y == 1, y
  - {<<: *activations, id: GRU/values}
  - id: LSTM/values
    backend: onnx.reference
    when: input_forget == 1
    reason: >-
      LSTM ignores input_forget.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, float[] w, float[] r, float[] c) => (float[] y)'
      graph += '{y = LSTM<hidden_size=1, input_forget=1>(x, w, r, "", "", "", c)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 1, 1), np.float32),
          "w": np.ones((1, 4, 1), np.float32),
          "r": np.ones((1, 4, 1), np.float32),
          "c": np.ones((1, 1, 1), np.float32),
      }
      y = onnx.reference.ReferenceEvaluator(model).run(None, feeds)[0]
      i = 1 / (1 + np.exp(-1))
      assert np.isclose(y, i * np.tanh(1 - i + i * np.tanh(1))), y
  - id: RNN/accepts-valid
    backend: onnx.reference
    when: any([name not in ("Tanh", "Affine") for name in names])
    reason: >-
      RNN knows only the activations Tanh and Affine.
    kind: missing
    raises: RuntimeError
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = RNN<hidden_size=1, activations=["Relu"]>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 1, 1), np.float32),
          "w": np.ones((1, 1, 1), np.float32),
          "r": np.ones((1, 1, 1), np.float32),
      }
      y = onnx.reference.ReferenceEvaluator(model).run(None, feeds)[0]
  - id: RNN/dtype
    backend: onnx.reference
    when: bits(T) == 16 and "Affine" in names
    reason: >-
      With Affine, RNN gives a float32 Y_h for 16-bit inputs.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float16[] x, float16[] w, float16[] r) => (float16[] y)'
      graph += '{all, y = RNN<hidden_size=1, activations=["Affine"], '
      graph += 'activation_alpha=[1.0], activation_beta=[0.0]>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 1, 1), np.float16),
          "w": np.ones((1, 1, 1), np.float16),
          "r": np.ones((1, 1, 1), np.float16),
      }
      y = onnx.reference.ReferenceEvaluator(model).run(None, feeds)[0]
      assert y.dtype == np.float16, y.dtype
  - &steps
    id: LSTM/accepts-valid
    backend: onnx.reference
    when: steps == 0
    reason: >-
      The recurrent layers raise on a sequence of no steps.
    raises: ValueError
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = RNN<hidden_size=1>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((0, 1, 1), np.float32),
          "w": np.ones((1, 1, 1), np.float32),
          "r": np.ones((1, 1, 1), np.float32),
      }
      y = onnx.reference.ReferenceEvaluator(model).run(None, feeds)[0]
  - {<<: *steps, id: GRU/accepts-valid}
  - {<<: *steps, id: RNN/accepts-valid}
  - &unchecked
    id: LSTM/hidden-size
    backend: onnx.reference
    when: true
    reason: >-
      The recurrent layers check neither shapes nor attributes, and compute whatever NumPy can broadcast.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, float[] w, float[] r) => (float[] y)'
      graph += '{y = RNN<hidden_size=2>(x, w, r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {
          "x": np.ones((1, 1, 1), np.float32),
          "w": np.ones((1, 1, 1), np.float32),
          "r": np.ones((1, 1, 1), np.float32),
      }
      y = onnx.reference.ReferenceEvaluator(model).run(None, feeds)[0]
      assert y is None, "the call was accepted"
  - {<<: *unchecked, id: GRU/hidden-size}
  - {<<: *unchecked, id: RNN/hidden-size}
  - {<<: *unchecked, id: LSTM/three-dimensions}
  - {<<: *unchecked, id: GRU/three-dimensions}
  - {<<: *unchecked, id: RNN/three-dimensions}
  - {<<: *unchecked, id: LSTM/weights}
  - {<<: *unchecked, id: GRU/weights}
  - {<<: *unchecked, id: RNN/weights}
  - {<<: *unchecked, id: LSTM/recurrence-weights}
  - {<<: *unchecked, id: GRU/recurrence-weights}
  - {<<: *unchecked, id: RNN/recurrence-weights}
  - {<<: *unchecked, id: LSTM/bias-shape}
  - {<<: *unchecked, id: GRU/bias-shape}
  - {<<: *unchecked, id: RNN/bias-shape}
  - {<<: *unchecked, id: LSTM/state-shape}
  - {<<: *unchecked, id: GRU/state-shape}
  - {<<: *unchecked, id: RNN/state-shape}
  - {<<: *unchecked, id: LSTM/lengths-shape}
  - {<<: *unchecked, id: GRU/lengths-shape}
  - {<<: *unchecked, id: RNN/lengths-shape}
  - {<<: *unchecked, id: LSTM/lengths-in-range}
  - {<<: *unchecked, id: GRU/lengths-in-range}
  - {<<: *unchecked, id: RNN/lengths-in-range}
  - {<<: *unchecked, id: LSTM/known-activation}
  - {<<: *unchecked, id: GRU/known-activation}
  - {<<: *unchecked, id: RNN/known-activation}
  - {<<: *unchecked, id: LSTM/activation-count}
  - {<<: *unchecked, id: GRU/activation-count}
  - {<<: *unchecked, id: RNN/activation-count}
  - {<<: *unchecked, id: LSTM/cell-shape}
  - {<<: *unchecked, id: LSTM/peephole-shape}
