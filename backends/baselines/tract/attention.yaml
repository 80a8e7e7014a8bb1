versions: {tract: ["0.23"]}
device: cpu
known:
  - id: Attention/accepts-valid
    backend: tract
    when: attn_mask is not None
    reason: >-
      Attention raises on a mask that broadcasts along the queries.
    raises: TractError
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[1,1,2,1] Q, float[1,1,1,1] K, float[1,1,1,1] V, float attn_mask) => (float[?,?,?,?] Y) {Y
          = Attention(Q, K, V, attn_mask)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      Q = np.array([1, 2], "float32").reshape(1, 1, 2, 1)
      K = np.array([3], "float32").reshape(1, 1, 1, 1)
      V = np.array([4], "float32").reshape(1, 1, 1, 1)
      attn_mask = np.array(5, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([Q, K, V, attn_mask])[0].to_numpy()
