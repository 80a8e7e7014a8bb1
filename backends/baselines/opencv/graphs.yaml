versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: graph/crash
    backend: opencv
    when: '"Div>Erf" in edges and "Erf>Add" in edges and "Add>Mul" in edges'
    reason: >-
      Loading the usual subgraph of GELU kills the process if its factors are inputs and not constants.
    raises: SIGSEGV
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[2] x, float root, float one, float half) => (float[?] y) {a = Div(x, root)  b = Erf(a)  c
          = Add(b, one)  d = Mul(x, c)  y = Mul(d, half)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
  - id: graph/crash
    backend: opencv
    when: '"DequantizeLinear>MaxPool" in edges and "MaxPool>QuantizeLinear" in edges'
    reason: >-
      Loading a MaxPool between DequantizeLinear and QuantizeLinear kills the process if the scales are inputs.
    raises: SIGSEGV
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (int8[1,1,2,2] x, float scale, int8 zero) => (int8[?,?,?,?] y) {a = DequantizeLinear(x, scale,
          zero)  b = MaxPool<kernel_shape=[1, 1]>(a)  y = QuantizeLinear(b, scale, zero)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
