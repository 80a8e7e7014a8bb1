versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: Acosh/values
    backend: opencv
    when: input.size > 7
    reason: >-
      In a tensor of eight elements or more, Acosh is inexact near 1, overflows for large numbers, and loses NaN.
    kind: accuracy
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[3,3] x) => (float[?,?] output) {output = Acosh(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([[1, 2, 3], [4, 5, 6], [1.0014868, 8, 9]], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      assert abs(float(output[2, 0]) - 0.054523572645426246) <= 2.98e-08, output
  - id: Asinh/values
    backend: opencv
    when: input.size > 7
    reason: >-
      In a tensor of eight elements or more, Asinh is inexact near 0, and overflows for large numbers.
    kind: accuracy
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[8] x) => (float[?] output) {output = Asinh(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1, 2, 3, 0.12312718, 5, 6, 7, 8], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      assert abs(float(output[3]) - 0.1228181732900627) <= 5.96e-08, output
  - id: Atanh/values
    backend: opencv
    when: input.size > 7
    reason: >-
      In a tensor of eight elements or more, Atanh is inexact near 0.
    kind: accuracy
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[40] x) => (float[?] output) {output = Atanh(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
          27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 0.01868071, 40], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      assert abs(float(output[38]) - 0.01868288379649471) <= 1.49e-08, output
  - id: Clip/values
    backend: opencv
    when: any(isnan(input))
    reason: >-
      Clip gives a bound for NaN.
    symptoms: [lost nan]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[2,2,2] x, float low) => (float[?,?,?] output) {output = Clip(x, low)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1, 2, 3, 4, np.nan, 6, 7, 8], "float32").reshape(2, 2, 2)
      low = np.array(3, "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      net.setInput(cv2.Mat(low, wrap_channels=False), "low")
      output = net.forward(["output"])[0]
      assert np.isnan(output[1, 0, 0]), output
  - id: Clip/values
    backend: opencv
    when: input.ndim == 0
    reason: >-
      Clip of a scalar leaves its output unwritten.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (uint8 x, uint8 low) => (uint8 output) {output = Clip(x, low)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(1, "uint8")
      low = np.array(1, "uint8")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      net.setInput(cv2.Mat(low, wrap_channels=False), "low")
      output = net.forward(["output"])[0]
      np.testing.assert_array_equal(output, 1)
  - id: Cos/values
    backend: opencv
    when: input.size > 7 and any(magnitude(input) > 100)
    reason: >-
      In a tensor of eight elements or more, Cos of a huge number is inf, far outside [-1, 1]. It is inexact from a
      few thousand on.
    proof: &proof1 |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[8] x) => (float[?] output) {output = Cos(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1, 2, 3, 4, 5, -8.6000624e+36, 7, 8], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      assert abs(float(output[5]) + 0.017971448259976673) <= 7.45e-09, output
  - id: Sin/values
    backend: opencv
    when: input.size > 7 and any(magnitude(input) > 100)
    reason: >-
      Like Cos, Sin of a huge number is inf.
    proof: *proof1
  - id: Tan/values
    backend: opencv
    when: input.size > 7 and any(magnitude(input) > 100)
    reason: >-
      As with Cos, a large argument is not reduced, and Tan of a huge one is NaN.
    proof: *proof1
  - id: Cosh/values
    backend: opencv
    when: input.size > 7 and any(abs(input) > 88)
    reason: >-
      In a tensor of eight elements or more, Cosh of 89 overflows, although the result fits.
    kind: accuracy
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[24] x) => (float[?] output) {output = Cosh(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 89],
          "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      assert abs(float(output[23]) - 2.2448064095871728e+38) <= 1.62e+32, output
  - id: Erf/values
    backend: opencv
    when: input.size > 7
    reason: >-
      In a tensor of eight elements or more, Erf has an absolute error of 3e-7.
    kind: accuracy
    error: {absolute: 3.0e-07}
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[8] x) => (float[?] output) {output = Erf(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1, 2, 3, 4, 5, 0.086495586, 7, 8], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      assert abs(float(output[5]) - 0.09735696508157836) <= 1.19e-07, output
  - id: Max/values
    backend: opencv
    when: any(any(isnan(v)) for v in data_0)
    reason: >-
      Max gives the other operand for NaN.
    symptoms: [lost nan]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float data_0, float data_0_2, float data_0_3) => (float high) {high = Max(data_0, data_0_2,
          data_0_3)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data_0 = np.array(1, "float32")
      data_0_2 = np.array(3, "float32")
      data_0_3 = np.array(np.nan, "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(data_0, wrap_channels=False), "data_0")
      net.setInput(cv2.Mat(data_0_2, wrap_channels=False), "data_0_2")
      net.setInput(cv2.Mat(data_0_3, wrap_channels=False), "data_0_3")
      high = net.forward(["high"])[0]
      np.testing.assert_array_equal(high, np.nan)
  - id: Min/values
    backend: opencv
    when: any(any(isnan(v)) for v in data_0)
    reason: >-
      Min gives the other operand for NaN.
    symptoms: [lost nan]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float data_0, float data_0_2, float data_0_3) => (float low) {low = Min(data_0, data_0_2,
          data_0_3)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data_0 = np.array(1, "float32")
      data_0_2 = np.array(3, "float32")
      data_0_3 = np.array(np.nan, "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(data_0, wrap_channels=False), "data_0")
      net.setInput(cv2.Mat(data_0_2, wrap_channels=False), "data_0_2")
      net.setInput(cv2.Mat(data_0_3, wrap_channels=False), "data_0_3")
      low = net.forward(["low"])[0]
      np.testing.assert_array_equal(low, np.nan)
  - id: Mod/values
    backend: opencv
    when: T == "int64" and fmod == 1
    reason: >-
      With fmod=1, int64 operands are rounded to float64 first, so the remainder of one beyond 2^53 is wrong.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (int64 A, int64 B) => (int64 C) {C = Mod<fmod=1>(A, B)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      A = np.array(-1609231308861727397, "int64")
      B = np.array(3, "int64")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(A, wrap_channels=False), "A")
      net.setInput(cv2.Mat(B, wrap_channels=False), "B")
      C = net.forward(["C"])[0]
      np.testing.assert_array_equal(C, -2)
  - id: Pow/values
    backend: opencv
    when: Y.size == 1 and X.size == 1
    reason: >-
      Pow of two tensors of one element and different ranks leaves its output unwritten.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float X, float[1,1,1] Y) => (float[?,?,?] Z) {Z = Pow(X, Y)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(1, "float32")
      Y = np.array([2], "float32").reshape(1, 1, 1)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      net.setInput(cv2.Mat(Y, wrap_channels=False), "Y")
      Z = net.forward(["Z"])[0]
      assert abs(float(Z[0, 0, 0]) - 1.0) <= 1.91e-06, Z
  - id: Pow/values
    backend: opencv
    when: not all(isfinite(Y))
    reason: >-
      In a tensor of eight elements or more, 1 to the power of NaN is NaN. ONNX does not say; C's pow gives 1.
    kind: ours
    symptoms: [nan]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float X, float[8] Y) => (float[?] Z) {Z = Pow(X, Y)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(1, "float32")
      Y = np.array([3, 4, 5, 6, np.nan, 8, 9, 10], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      net.setInput(cv2.Mat(Y, wrap_channels=False), "Y")
      Z = net.forward(["Z"])[0]
      assert abs(float(Z[4]) - 1.0) <= 1.91e-06, Z
  - id: Sinh/values
    backend: opencv
    when: input.size > 7
    reason: >-
      In a tensor of eight elements or more, Sinh is inexact near 0, and overflows at 89 although the result fits.
    kind: accuracy
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[8] x) => (float[?] output) {output = Sinh(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.arange(89, 97, dtype="float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      assert abs(float(output[0]) - 2.2448064095871728e+38) <= 1.62e+32, output
  - id: Tanh/values
    backend: opencv
    when: input.size > 7
    reason: >-
      In a tensor of eight elements or more, Tanh is inexact near 0, and loses NaN.
    kind: accuracy
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[40] x) => (float[?] output) {output = Tanh(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
          27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 0.01868071, 40], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      assert abs(float(output[38]) - 0.018678537652897297) <= 1.49e-08, output
  - id: Pow/values
    backend: opencv
    when: X.dtype == "int64"
    reason: >-
      Pow of int64 is computed in floats, so 3^39 is not exact. ONNX does not say how it is computed.
    kind: accuracy
    symptoms: [value]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (int64 X, uint8[2] Y) => (int64[?] Z) {Z = Pow(X, Y)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(3, "int64")
      Y = np.array([3, 39], "uint8")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      net.setInput(cv2.Mat(Y, wrap_channels=False), "Y")
      Z = net.forward(["Z"])[0]
      np.testing.assert_array_equal(Z, [27, 4052555153018976267])
