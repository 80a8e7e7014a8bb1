versions: {onnxscript: ["0.7"]}
device: cpu
known:
  - id: graph/shape
    also: [accepts-valid, values]
    backend: onnxscript
    when: '"Conv" in ops'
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
  - id: graph/accepts-valid
    backend: onnxscript
    when: '"Max>Max" in edges or "Min>Min" in edges'
    reason: >-
      It raises on a Max of one operand that follows another.
    raises: PassError
    proof: |
      import numpy as np, onnx, onnx.parser, onnx.reference, onnxscript.optimizer
      graph = '''g (float[n] x) => (float[?] y) {t = Max(x)  y = Max(t)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      optimised = onnxscript.optimizer.optimize(model)
  - id: graph/accepts-valid
    backend: onnxscript
    when: sum(op == "Slice" for op in ops) > 1
    reason: >-
      It merges two Slices of the halves of an axis into a Split, and puts that after a node which reads the first
      half. The model is no longer valid.
    kind: wrong
    proof: |
      import numpy as np, onnx, onnx.parser, onnx.reference, onnxscript.optimizer
      graph = '''g (float[4] x) => (float[?] y, float[?] z)
          <int64[1] zero = {0}, int64[1] two = {2}, int64[1] four = {4}, int64[1] last = {-1}>
          {t = Slice(x, two, four, last)  y = Neg(t)  z = Slice(x, zero, two, last)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      optimised = onnxscript.optimizer.optimize(model)
      given = {"x", *(tensor.name for tensor in optimised.graph.initializer)}
      early = []
      for node in optimised.graph.node:
          early += [name for name in node.input if name not in given]
          given |= set(node.output)
      assert not early, onnx.printer.to_text(optimised)
