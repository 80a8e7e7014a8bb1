versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: BlackmanWindow/values
    backend: opencv
    when: output_datatype in (2, 3, 6, 7)
    reason: >-
      An integer window is rounded, where ONNX's function casts it.
    kind: ours
    proof: &proof1 |
      import cv2, numpy as np, onnx.parser
      graph = 'g () => (int32[?] output) <int32 size = {3}> {output = BlackmanWindow<output_datatype=6>(size)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      output = net.forward(["output"])[0]
      assert output[1] == 0, output
  - id: HammingWindow/values
    backend: opencv
    when: output_datatype in (2, 3, 6, 7)
    reason: >-
      An integer window is rounded, as in BlackmanWindow.
    proof: *proof1
  - id: HannWindow/values
    backend: opencv
    when: output_datatype in (2, 3, 6, 7)
    reason: >-
      An integer window is rounded, as in BlackmanWindow.
    proof: *proof1
  - id: DFT/values
    also: [shape]
    backend: opencv
    when: input.ndim != 3 or axis is not None
    reason: >-
      At opset 20 and later, DFT does not transform the axis -2 by default. [1, 2] comes back as it is.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[2,1] x) => (float[?,?] output) {output = DFT(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([[1], [2]], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      assert abs(float(output[0, 0]) - 3.0) <= 6.35e-06, output
