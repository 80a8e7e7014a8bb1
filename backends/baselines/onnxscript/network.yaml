versions: {onnxscript: ["0.7"]}
device: cpu
known:
  - id: Conv/shape
    also: [accepts-valid, values]
    backend: onnxscript
    when: auto_pad in ("SAME_UPPER", "SAME_LOWER") and any(n > 1 for n in dilations or [])
    reason: >-
      It rewrites auto_pad=SAME_UPPER or SAME_LOWER as explicit pads without regard to `dilations`, so the output is
      too small.
    proof: |
      import numpy as np, onnx, onnx.parser, onnx.reference, onnxscript.optimizer
      graph = '''g (float[1,1,5] x, float[1,1,2] w) => (float[?,?,?] y)
          {y = Conv<auto_pad="SAME_UPPER", dilations=[3]>(x, w)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      optimised = onnxscript.optimizer.optimize(model)
      feeds = {"x": np.ones([1, 1, 5], "float32"), "w": np.ones([1, 1, 2], "float32")}
      (y,) = onnx.reference.ReferenceEvaluator(optimised).run(None, feeds)
      assert y.shape == (1, 1, 5), y.shape
