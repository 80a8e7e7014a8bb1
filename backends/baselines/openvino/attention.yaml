versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: Attention/values
    backend: openvino
    when: true
    reason: >-
      Attention gives 0 for a row whose scores hold NaN or overflow.
    kind: ours
    symptoms: [lost nan, zero]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,1,1,1] Q, float[1,1,1,1] K, float[1,1,1,1] V, bool[1,1,1,2] attn_mask, float[1,1,1,1]
          past_key, float[1,1,1,1] past_value) => (float[?,?,?,?] Y, float[?,?,?,?] present_key,
          float[?,?,?,?] present_value) {Y, present_key, present_value = Attention(Q, K, V, attn_mask,
          past_key, past_value)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      Q = np.array([0], "float32").reshape(1, 1, 1, 1)
      K = np.array([0], "float32").reshape(1, 1, 1, 1)
      V = np.array([0], "float32").reshape(1, 1, 1, 1)
      attn_mask = np.array([True, False], "bool").reshape(1, 1, 1, 2)
      past_key = np.array([np.nan], "float32").reshape(1, 1, 1, 1)
      past_value = np.array([0], "float32").reshape(1, 1, 1, 1)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([Q, K, V, attn_mask, past_key, past_value])[0]
      assert np.isnan(Y[0, 0, 0, 0]), Y
  - id: Attention/values
    backend: openvino
    when: is_causal == 1 and past_key is not None
    reason: >-
      With a past, Attention aligns `is_causal` with the last key. ONNX offsets it by the past's length, which differs
      if there are more new keys than queries.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,1,1,1] q, float[1,1,2,1] k, float[1,1,2,1] v, float[1,1,1,1] past) => (float[?,?,?,?]
          y, float[?,?,?,?] keys, float[?,?,?,?] values) {y, keys, values = Attention<is_causal=1>(q, k, v,
          , past, past)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      q = np.zeros([1, 1, 1, 1], "float32")
      k = np.array([2, 100], "float32").reshape(1, 1, 2, 1)
      v = k
      past = q
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([q, k, v, past])[0]
      np.testing.assert_allclose(y.item(), (0 + 2) / 2, rtol=1e-3)  # The past and the first new key.
