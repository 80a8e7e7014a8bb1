versions: {tract: ["0.23"]}
device: cpu
known:
  - id: Atanh/values
    backend: tract
    when: true
    reason: >-
      Atanh is inexact near -1.
    kind: accuracy
    error: {relative: 1.0e-03}
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float x) => (float output) {output = Atanh(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(-0.9921908, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([x])[0].to_numpy()
      assert abs(float(output) + 2.7708424477378486) <= 1.91e-06, output
  - id: Clip/values
    backend: tract
    when: any(isnan(input))
    reason: >-
      Clip gives a bound for NaN.
    symptoms: [lost nan]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float x, float low) => (float output) {output = Clip(x, low)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(np.nan, "float32")
      low = np.array(89, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([x, low])[0].to_numpy()
      assert np.isnan(output), output
  - id: Div/values
    backend: tract
    when: T in FLOATS
    reason: >-
      A quotient is not always correctly rounded, and one by a subnormal may be NaN or infinite.
    kind: accuracy
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float A, float[2] B) => (float[?] C) {C = Div(A, B)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      A = np.array(205, "float32")
      B = np.array([54, 55], "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      C = loaded.into_model().into_runnable().run([A, B])[0].to_numpy()
      np.testing.assert_array_equal(C, [3.7962964, 3.7272727])
  - id: Erf/values
    backend: tract
    when: true
    reason: >-
      Erf has an absolute error of 1e-6, which is large near 0.
    kind: accuracy
    symptoms: [value, zero]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float x) => (float output) {output = Erf(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(-0.00048794327, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([x])[0].to_numpy()
      assert abs(float(output) + 0.0005505849737560673) <= 9.31e-10, output
  - id: Max/values
    backend: tract
    when: any(any(isnan(v)) for v in data_0)
    reason: >-
      Max gives the other operand for NaN.
    symptoms: [lost nan]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float data_0, float data_0_2, float data_0_3) => (float high) {high = Max(data_0, data_0_2,
          data_0_3)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data_0 = np.array(1, "float32")
      data_0_2 = np.array(3, "float32")
      data_0_3 = np.array(np.nan, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      high = loaded.into_model().into_runnable().run([data_0, data_0_2, data_0_3])[0].to_numpy()
      np.testing.assert_array_equal(high, np.nan)
  - id: Min/values
    backend: tract
    when: any(any(isnan(v)) for v in data_0)
    reason: >-
      Min gives the other operand for NaN.
    symptoms: [lost nan]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float data_0, float data_0_2, float data_0_3) => (float low) {low = Min(data_0, data_0_2,
          data_0_3)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data_0 = np.array(1, "float32")
      data_0_2 = np.array(3, "float32")
      data_0_3 = np.array(np.nan, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      low = loaded.into_model().into_runnable().run([data_0, data_0_2, data_0_3])[0].to_numpy()
      np.testing.assert_array_equal(low, np.nan)
  - id: Mod/values
    backend: tract
    when: A.size < B.size
    reason: >-
      Mod swaps its operands if the dividend is the one that is broadcast. 3 modulo [1, 2] gives [1, 2].
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float A, float[2] B) => (float[?] C) {C = Mod<fmod=1>(A, B)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      A = np.array(3, "float32")
      B = np.array([1, 2], "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      C = loaded.into_model().into_runnable().run([A, B])[0].to_numpy()
      np.testing.assert_array_equal(C, [0, 1])
  - id: Pow/crash
    backend: tract
    when: X.dtype not in FLOATS and Y.dtype != X.dtype
    reason: >-
      Pow of an integer and an exponent of another dtype aborts the process.
    raises: SIGABRT
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (int64[3] X, uint8[3] Y) => (int64[?] Z) {Z = Pow(X, Y)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([0, -2, 3], "int64")
      Y = np.array([0, 3, 39], "uint8")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Z = loaded.into_model().into_runnable().run([X, Y])[0].to_numpy()
  - id: Tanh/values
    backend: tract
    when: true
    reason: >-
      Tanh stops short of 1, at 0.9999993, is inexact in float16, and loses NaN.
    kind: accuracy
    symptoms: [value, lost nan]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float x) => (float output) {output = Tanh(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(8, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([x])[0].to_numpy()
      assert abs(float(output) - 0.9999997749296758) <= 4.77e-07, output
