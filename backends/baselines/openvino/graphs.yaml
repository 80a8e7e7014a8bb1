versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: graph/crash
    backend: openvino
    when: '"Einsum>Compress" in edges'
    reason: >-
      Compiling a Compress that selects nothing from another node's result divides by zero, as the Gather of no
      indices does.
    kind: repeat
    raises: SIGFPE
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1] x) => (float[?] a, float[?] y) <bool[1] none = {0}> {a = Einsum<equation="j->j">(x)  y
          = Compress<axis=0>(a, none)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.ones(1, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([x])[0]
