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
    when: softcap != 0 and (attn_mask is not None or is_causal == 1)
    reason: >-
      Attention applies `softcap` after the mask, so keys that are masked out get weight.
    raises: THROUGH
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,1,1,1] q, float[1,1,2,1] k, float[1,1,2,1] v, bool[1,2] mask) => (float[?,?,?,?] y) {y
          = Attention<softcap=1.0>(q, k, v, mask)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      q = np.zeros([1, 1, 1, 1], "float32")
      k = np.array([1, 9], "float32").reshape(1, 1, 2, 1)
      v = k
      mask = np.array([[True, False]])
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([q, k, v, mask])[0]
      np.testing.assert_allclose(y.item(), 1, rtol=1e-3)
