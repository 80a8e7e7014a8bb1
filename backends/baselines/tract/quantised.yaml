versions: {tract: ["0.23"]}
device: cpu
known:
  - id: DynamicQuantizeLinear/values
    backend: tract
    when: all(x == 0)
    reason: >-
      For zeros alone, the scale is 0. ONNX's formula then divides by it; the suite asks for a scale of 1.
    kind: ours
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float x) => (uint8 y, float y_scale, uint8 y_zero_point) {y, y_scale, y_zero_point =
          DynamicQuantizeLinear(x)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(0, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      for place in range(3):
          loaded.set_output_fact(place, None)
      y_scale = loaded.into_model().into_runnable().run([x])[1].to_numpy()
      np.testing.assert_array_equal(y_scale, 1)
  - id: MatMulInteger/shape
    backend: tract
    when: A.ndim == 1 or B.ndim == 1
    reason: >-
      MatMulInteger keeps the axis that it adds to a vector, which NumPy's matmul removes.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (int8[1] A, int8[1,1] B) => (int32[?] Y) {Y = MatMulInteger(A, B)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      A = np.array([127], "int8")
      B = np.array([[127]], "int8")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([A, B])[0].to_numpy()
      assert Y.shape == (1,), Y.shape
