versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: DFT/values
    also: [shape]
    backend: openvino
    when: input.ndim != 3 or axis is not None
    reason: >-
      At opset 20 and later, DFT transforms axis 1, whatever its `axis` input and although the default is -2.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[1,1,2,1] x) => (float[?,?,?,?] output) {output = DFT(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1, 2], "float32").reshape(1, 1, 2, 1)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([x])[0]
      assert abs(float(output[0, 0, 0, 0]) - 3.0) <= 6.35e-06, output
  - id: DFT/shape
    backend: openvino
    when: onesided == 1
    reason: >-
      A one-sided DFT has one axis too many, and its inverse lacks the last one.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[1,1,1] x) => (float[?,?,?] output) {output = DFT<onesided=1>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1], "float32").reshape(1, 1, 1)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([x])[0]
      assert output.shape == (1, 1, 2), output.shape
  - id: STFT/hang
    backend: openvino
    when: signal.size > 10000
    reason: >-
      STFT with a window of 4,200 samples takes over ten seconds.
    kind: ours
    proof: |
      import sys, time
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[3,10499,2] x, float[4200] w) => (float[?,?,?,?] y) <int32 step = {1050}> {y =
          STFT<onesided=0>(x, step, w)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.ones([3, 10499, 2], "float32")
      w = np.ones(4200, "float32")
      start = time.process_time()
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([x, w])[0]
      assert time.process_time() - start < 3
