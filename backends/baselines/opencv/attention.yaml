versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: Attention/values
    backend: opencv
    when: not all(isfinite(Q)) or not all(isfinite(K)) or attn_mask is not None or past_key is not None
    reason: >-
      Attention gives 0 for a row whose scores are NaN. A row that is masked out whole has also been seen to give NaN,
      after other runs.
    kind: ours
    symptoms: [nan, lost nan]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,2,4] q, float[1,1,2,4] k, float[1,1,2,4] v, float[2] mask) => (float[?,?,?,?] y) {y =
          Attention(q, k, v, mask)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      k = np.ones([1, 1, 2, 4], "float32")
      v = k
      q = k * np.nan
      mask = np.zeros(2, "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(k, wrap_channels=False), "k")
      net.setInput(cv2.Mat(v, wrap_channels=False), "v")
      net.setInput(cv2.Mat(q, wrap_channels=False), "q")
      net.setInput(cv2.Mat(mask, wrap_channels=False), "mask")
      y = net.forward(["y"])[0]
      assert np.isnan(y).all(), y
  - id: CausalConvWithState/values
    also: [shape]
    backend: opencv
    when: dilation > 1
    reason: >-
      CausalConvWithState disregards `dilation`, in its result and in the length of its state.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,1] x, float[1,1,4] weight, float[1,1,6] past_state) => (float[?,?,?] output,
          float[?,?,?] present_state) {output, present_state = CausalConvWithState<dilation=2>(x, weight, ,
          past_state)}'''
      model = onnx.parser.parse_model('<ir_version: 14, opset_import: ["": 29]>' + graph).SerializeToString()
      x = np.array([1], "float32").reshape(1, 1, 1)
      weight = np.array([2, 3, 4, 5], "float32").reshape(1, 1, 4)
      past_state = np.arange(6, 12, dtype="float32").reshape(1, 1, 6)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      net.setInput(cv2.Mat(weight, wrap_channels=False), "weight")
      net.setInput(cv2.Mat(past_state, wrap_channels=False), "past_state")
      output = net.forward(["output", "present_state"])[0]
      np.testing.assert_array_equal(output.ravel(), [81])
  - id: LinearAttention/shape
    also: [values]
    backend: opencv
    when: v_num_heads is not None and v_num_heads != kv_num_heads
    reason: >-
      LinearAttention disregards `v_num_heads`, so its state has the wrong shape.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,1] query, float[1,1,1] key, float[1,1,2] value) => (float[?,?,?] output,
          float[?,?,?,?] present_state) {output, present_state = LinearAttention<kv_num_heads=1,
          q_num_heads=1, update_rule="linear", v_num_heads=2>(query, key, value)}'''
      model = onnx.parser.parse_model('<ir_version: 14, opset_import: ["": 29]>' + graph).SerializeToString()
      query = np.array([2], "float32").reshape(1, 1, 1)
      key = np.array([3], "float32").reshape(1, 1, 1)
      value = np.array([4, 5], "float32").reshape(1, 1, 2)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(query, wrap_channels=False), "query")
      net.setInput(cv2.Mat(key, wrap_channels=False), "key")
      net.setInput(cv2.Mat(value, wrap_channels=False), "value")
      present_state = net.forward(["output", "present_state"])[1]
      assert present_state.shape == (1, 2, 1, 1), present_state.shape
