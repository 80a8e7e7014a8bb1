versions: {tract: ["0.23"]}
device: cpu
known:
  - id: GRU/values
    backend: tract
    when: activations is not None
    reason: >-
      GRU disregards `activations`.
    proof: &proof1 |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[1,1,1] X, float[1,3,1] W, float[1,3,1] R, float[1,6] B, float[1,1,1] initial_h) =>
          (float[?,?,?,?] Y, float[?,?,?] Y_h) {Y, Y_h = GRU<activations=["Relu", "Relu"]>(X, W, R, B, ,
          initial_h)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1], "float32").reshape(1, 1, 1)
      W = np.array([3, 4, 5], "float32").reshape(1, 3, 1)
      R = np.array([0, 0, 3], "float32").reshape(1, 3, 1)
      B = np.array([[0, 0, 0, 0, 0, 2]], "float32")
      initial_h = np.array([4], "float32").reshape(1, 1, 1)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      for place in range(2):
          loaded.set_output_fact(place, None)
      Y = loaded.into_model().into_runnable().run([X, W, R, B, initial_h])[0].to_numpy()
      assert abs(float(Y[0, 0, 0, 0]) + 98.0) <= 0.00031, Y
  - id: LSTM/values
    backend: tract
    when: activations is not None
    reason: >-
      LSTM disregards `activations`.
    proof: *proof1
  - id: RNN/values
    backend: tract
    when: activations is not None
    reason: >-
      RNN disregards `activations`.
    proof: *proof1
  - id: GRU/accepts-valid
    backend: tract
    when: T != "float32"
    reason: >-
      Recurrent layers raise on float16 and float64: their first state is float32.
    raises: TractError
    proof: &proof2 |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float16[1,1,1] X, float16[1,3,1] W, float16[1,3,1] R) => (float16[?,?,?,?] Y) {Y = GRU(X, W, R)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1], "float16").reshape(1, 1, 1)
      W = np.array([3, 4, 5], "float16").reshape(1, 3, 1)
      R = np.array([1, 2, 3], "float16").reshape(1, 3, 1)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X, W, R])[0].to_numpy()
  - id: LSTM/accepts-valid
    backend: tract
    when: T != "float32"
    reason: >-
      Recurrent layers raise on float16 and float64: their first state is float32.
    raises: TractError
    proof: *proof2
  - id: RNN/accepts-valid
    backend: tract
    when: T != "float32"
    reason: >-
      Recurrent layers raise on float16 and float64: their first state is float32.
    raises: TractError
    proof: *proof2
  - id: LSTM/values
    backend: tract
    when: direction != "forward"
    reason: >-
      If only Y_h is asked for, a reversed LSTM gives the wrong state.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[2,1,1] x, float[1,4,1] w, float[1,4,1] r) => (float[?,?,?] last) {"", last =
          LSTM<hidden_size=1, direction="reverse">(x, w, r)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1, 0], "float32").reshape(2, 1, 1)
      w = np.ones([1, 4, 1], "float32")
      r = w
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      last = loaded.into_model().into_runnable().run([x, w, r])[0].to_numpy()
      # The step on 0 leaves the state at 0, so only the step on 1 counts.
      gate = 1 / (1 + np.exp(-1))
      np.testing.assert_allclose(last.item(), gate * np.tanh(gate * np.tanh(1)), rtol=1e-3)
  - id: RNN/values
    backend: tract
    when: true
    reason: >-
      Recurrent layers have the errors of tract's Tanh and Sigmoid.
    kind: accuracy
    error: {absolute: 1.0e-03}
    proof: &proof3 |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[1,1,1] X, float[1,1,1] W, float[1,1,1] R) => (float[?,?,?,?] Y, float[?,?,?] Y_h) {Y, Y_h
          = RNN(X, W, R)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([129], "float32").reshape(1, 1, 1)
      W = np.array([3], "float32").reshape(1, 1, 1)
      R = np.array([1], "float32").reshape(1, 1, 1)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      for place in range(2):
          loaded.set_output_fact(place, None)
      Y = loaded.into_model().into_runnable().run([X, W, R])[0].to_numpy()
      assert abs(float(Y[0, 0, 0, 0]) - 1.0) <= 5.36e-07, Y
  - id: LSTM/values
    backend: tract
    when: true
    reason: >-
      Recurrent layers have the errors of tract's Tanh and Sigmoid.
    error: {absolute: 1.0e-03}
    proof: *proof3
  - id: GRU/values
    backend: tract
    when: true
    reason: >-
      Recurrent layers have the errors of tract's Tanh and Sigmoid.
    error: {absolute: 1.0e-03}
    proof: *proof3
