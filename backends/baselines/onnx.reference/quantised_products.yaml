versions: {onnx: ["1.24"]}
device: cpu
known:
  - &unchecked
    id: ConvInteger/known-auto-pad
    backend: onnx.reference
    when: true
    reason: >-
      The quantised products check neither their attributes nor the shapes of their parameters, and take whatever
      broadcasts. ConvInteger accepts two strides for one axis.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (int8[] x, int8[] w) => (int32[] y) {y = ConvInteger<strides=[1, 1]>(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 1), np.int8), "w": np.ones((1, 1, 1), np.int8)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - {<<: *unchecked, id: QLinearConv/known-auto-pad}
  - {<<: *unchecked, id: ConvInteger/pads-or-auto-pad}
  - {<<: *unchecked, id: QLinearConv/pads-or-auto-pad}
  - {<<: *unchecked, id: ConvInteger/strides}
  - {<<: *unchecked, id: QLinearConv/strides}
  - {<<: *unchecked, id: ConvInteger/dilations}
  - {<<: *unchecked, id: QLinearConv/dilations}
  - {<<: *unchecked, id: ConvInteger/pads}
  - {<<: *unchecked, id: QLinearConv/pads}
  - {<<: *unchecked, id: ConvInteger/same-rank}
  - {<<: *unchecked, id: QLinearConv/same-rank}
  - {<<: *unchecked, id: ConvInteger/input-per-tensor}
  - {<<: *unchecked, id: QLinearConv/input-per-tensor}
  - {<<: *unchecked, id: ConvInteger/one-for-each-filter}
  - {<<: *unchecked, id: QLinearConv/one-for-each-filter}
  - {<<: *unchecked, id: QLinearConv/same-shapes}
  - {<<: *unchecked, id: QLinearConv/bias-shape}
  - {<<: *unchecked, id: QLinearMatMul/same-shapes}
  - {<<: *unchecked, id: MatMulInteger/one-for-each-row}
  - {<<: *unchecked, id: MatMulInteger/one-for-each-column}
  - {<<: *unchecked, id: QLinearMatMul/one-for-each-row}
  - {<<: *unchecked, id: QLinearMatMul/one-for-each-column}
  - id: QLinearConv/has-a-spatial-axis
    backend: onnx.reference
    when: true
    reason: >-
      QLinearConv gives a result for operands of shape [1, 1], which have no axis to convolve. It goes with the other
      checks that the quantised products lack.
    kind: repeat
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("QLinearConv", ["x", "s", "z", "x", "s", "z", "s", "z"], ["y"])
      feeds = {"x": np.ones((1, 1), "int8"), "s": np.ones((), "float32"), "z": np.zeros((), "int8")}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - &vast
    id: ConvInteger/crash
    backend: onnx.reference
    when: any(abs(n) > 2**20 for n in [*settings, *(kernel_shape or [])])
    reason: >-
      The quantised convolutions allocate for an invalid attribute before they fail on it. ConvInteger of one element
      with a kernel_shape of 2**32 asks for 32 GiB, where it must be rejected. It goes with Conv's allocation.
    kind: repeat
    proof: |
      import tracemalloc, numpy as np, onnx.reference
      node = onnx.helper.make_node("ConvInteger", ["x", "x"], ["y"], kernel_shape=[2**22])
      tracemalloc.start()
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, {"x": np.ones((1, 1, 1), "int8")})
      peak = tracemalloc.get_traced_memory()[1]
      tracemalloc.stop()
      assert peak < 2**24
  - {<<: *vast, id: ConvInteger/hang}
  - {<<: *vast, id: QLinearConv/crash}
  - {<<: *vast, id: QLinearConv/hang}
  - &two-axes
    id: ConvInteger/accepts-valid
    backend: onnx.reference
    when: rank != 2 and w_zero_point is not None and w_zero_point.ndim == 1
    reason: >-
      Parameters for each filter are shaped for two spatial axes, whatever the rank. With one or three, the result is an
      error, a wrong shape or wrong values.
    raises: ValueError
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (int8[] x, int8[] w, int8[] z, int8[] v) => (int32[] y) {y = ConvInteger(x, w, z, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 1), np.int8), "w": np.ones((2, 1, 1), np.int8), "z": np.array(0, np.int8)}
      feeds |= {"v": np.array([1, 2], np.int8)}
      onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - {<<: *two-axes, id: ConvInteger/values}
  - <<: *two-axes
    id: QLinearConv/values
    when: rank != 2 and w_scale.size != 1 or w_scale.size == 0
  - <<: *two-axes
    id: QLinearConv/shape
    when: rank != 2 and w_scale.size != 1 or w_scale.size == 0
  - <<: *two-axes
    id: QLinearConv/accepts-valid
    when: rank != 2 and w_scale.size != 1 or w_scale.size == 0
  - <<: *two-axes
    id: QLinearConv/crash
    when: rank != 2 and w_scale.size != 1 or w_scale.size == 0
  - &by-row
    id: MatMulInteger/values
    backend: onnx.reference
    when: any([p.ndim == 1 and p.size != 1 for p in of_rows])
    reason: >-
      A vector of parameters for the rows of the left operand is applied to its columns. For [[1, 2], [3, 5]] less [1,
      5], times [1, 2], MatMulInteger gives [-6, 2]; the answer is [2, -2].
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (int8[] a, int8[] b, int8[] z) => (int32[] y) {y = MatMulInteger(a, b, z)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"a": np.array([[1, 2], [3, 5]], np.int8), "b": np.array([1, 2], np.int8)}
      feeds |= {"z": np.array([1, 5], np.int8)}
      [y] = onnx.reference.ReferenceEvaluator(model).run(None, feeds)
      assert y.tolist() == [2, -2], y
  - {<<: *by-row, id: MatMulInteger/accepts-valid}
  - {<<: *by-row, id: QLinearMatMul/values}
  - {<<: *by-row, id: QLinearMatMul/shape}
  - {<<: *by-row, id: QLinearMatMul/accepts-valid}
  - &vector
    id: QLinearMatMul/shape
    backend: onnx.reference
    when: 1 in (a.ndim, b.ndim) and (max([p.ndim for p in (a_scale, b_scale)]) > 1 or a.ndim == b.ndim == 1)
    reason: >-
      QLinearMatMul broadcasts its scales against a product from which a vector's axis is gone. For shapes [1] and [1,
      1], with a scale of shape [1, 1], it gives shape [1, 1]; the answer has shape [1].
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (int8[] a, float[] s, int8[] z, int8[] b, float[] t, int8[] v) => (int8[] y)'
      graph += '{y = QLinearMatMul(a, s, z, b, t, v, s, z)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"a": np.array([1], np.int8), "s": np.array(1, np.float32), "z": np.array(0, np.int8)}
      feeds |= {"b": np.array([[1]], np.int8), "t": np.array([[1]], np.float32), "v": np.array([[0]], np.int8)}
      [y] = onnx.reference.ReferenceEvaluator(model).run(None, feeds)
      assert y.shape == (1,), y
  - {<<: *vector, id: QLinearMatMul/accepts-valid}
  - id: QLinearMatMul/accepts-valid
    backend: onnx.reference
    when: >-
      "float" in y_zero_point.dtype
    reason: QLinearMatMul raises for a float8 result.
    raises: ValueError
    proof: |
      import ml_dtypes, numpy as np, onnx.parser, onnx.reference
      graph = 'g (int8[] a, float[] s, int8[] z, float8e4m3fn[] v) => (float8e4m3fn[] y)'
      graph += '{y = QLinearMatMul(a, s, z, a, s, z, s, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"a": np.array([[1]], np.int8), "s": np.array(1, np.float32), "z": np.array(0, np.int8)}
      feeds |= {"v": np.array(0, ml_dtypes.float8_e4m3fn)}
      onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - id: QLinearMatMul/values
    backend: onnx.reference
    when: >-
      "float" in T or "float" in b.dtype
    reason: QLinearMatMul cuts float8 operands to integers. For 2 times 3.5 it gives 6; the answer is 7.
    proof: |
      import ml_dtypes, numpy as np, onnx.parser, onnx.reference
      graph = 'g (int8[] a, float[] s, int8[] z, float8e4m3fn[] b, float8e4m3fn[] v) => (int8[] y)'
      graph += '{y = QLinearMatMul(a, s, z, b, s, v, s, z)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"a": np.array([[2]], np.int8), "s": np.array(1, np.float32), "z": np.array(0, np.int8)}
      feeds |= {"b": np.array([[3.5]], ml_dtypes.float8_e4m3fn), "v": np.array(0, ml_dtypes.float8_e4m3fn)}
      [y] = onnx.reference.ReferenceEvaluator(model).run(None, feeds)
      assert y.item() == 7, y
