versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: ConvInteger/accepts-valid
    backend: onnxruntime
    when: w_zero_point is not None and w_zero_point.size != 1
    reason: ConvInteger rejects a zero point for each filter, which the standard allows and one of its node tests has.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] x, int8[] w, int8[] z, int8[] v) => (int32[] y) {y = ConvInteger(x, w, z, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 1), np.int8), "w": np.ones((2, 1, 1), np.int8), "z": np.array(0, np.int8)}
      feeds |= {"v": np.array([1, 2], np.int8)}
      ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - &by-row
    id: MatMulInteger/accepts-valid
    backend: onnxruntime
    when: any([p.shape not in ((), (1,)) for p in of_rows])
    reason: The quantised matrix products reject a zero point or a scale for each row, which the standard allows.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] a, int8[] b, int8[] z) => (int32[] y) {y = MatMulInteger(a, b, z)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"a": np.ones((2, 1), np.int8), "b": np.ones((1, 1), np.int8), "z": np.array([1, 2], np.int8)}
      ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - {<<: *by-row, id: QLinearMatMul/accepts-valid}
  - &no-terms
    id: MatMulInteger/values
    backend: onnxruntime
    when: terms == 0
    reason: >-
      With no terms to sum, the quantised products leave their output unwritten. For shapes [64, 0] and [0, 64],
      MatMulInteger gives what the memory held; the answer is zeros.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] a, int8[] b) => (int32[] y) {y = MatMulInteger(a, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"a": np.ones((64, 0), np.int8), "b": np.ones((0, 64), np.int8)}
      options = ort.SessionOptions()
      options.enable_cpu_mem_arena = False
      session = ort.InferenceSession(model.SerializeToString(), options)
      for _ in range(20):
          np.full(64 * 64, -1, np.int32)
          assert not session.run(None, feeds)[0].any()
  - {<<: *no-terms, id: QLinearMatMul/values}
  - {<<: *no-terms, id: ConvInteger/values}
  - &same-dilated
    id: ConvInteger/accepts-valid
    backend: onnxruntime
    when: >-
      "SAME" in auto_pad and max(dilations or [1]) > 1
    reason: >-
      The quantised convolutions reject dilations together with SAME padding, with "Dilation not supported". It goes
      with Conv's refusal.
    kind: repeat
    raises: InvalidArgument
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] x, int8[] w) => (int32[] y) {y = ConvInteger<dilations=[2], auto_pad="SAME_UPPER">(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 3), np.int8), "w": np.ones((1, 1, 2), np.int8)}
      ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - {<<: *same-dilated, id: QLinearConv/accepts-valid}
  - id: ConvInteger/pads
    backend: onnxruntime
    when: len(pads) in (2 * rank, 2 * rank + 1)
    reason: ConvInteger accepts negative pads, and one pad too many.
    kind: symbolic
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] x, int8[] w) => (int32[] y) {y = ConvInteger<pads=[0, -1]>(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 3), np.int8), "w": np.ones((1, 1, 1), np.int8)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - &no-groups
    id: ConvInteger/crash
    backend: onnxruntime
    when: group == 0 and x.shape[1] == 0
    reason: >-
      The quantised convolutions divide by a group of 0 if there are no channels, and the process dies of SIGFPE; they
      must reject the call. It goes with Conv's group of 0.
    kind: repeat
    raises: SIGFPE
    proof: |
      import contextlib, numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] x, int8[] w) => (int32[] y) {y = ConvInteger<group=0>(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 0, 1), np.int8), "w": np.ones((1, 0, 1), np.int8)}
      with contextlib.suppress(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - {<<: *no-groups, id: QLinearConv/crash}
  - id: ConvInteger/values
    backend: onnxruntime
    when: >-
      "SAME" in auto_pad and min(window_pads(slides)) < -1
    reason: >-
      With automatic padding and a stride well past the kernel, ConvInteger pads by a negative amount. For [1, 2, 3, 4],
      a weight of 5 and a stride of 4 it gives 10; the answer is 5. It goes with Conv's negative padding.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] x, int8[] w) => (int32[] y) {y = ConvInteger<auto_pad="SAME_UPPER", strides=[1, 4]>(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[[1, 2, 3, 4]]]], np.int8), "w": np.array([[[[5]]]], np.int8)}
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.item() == 5, y
  - id: QLinearConv/same-shapes
    backend: onnxruntime
    when: w_scale.shape != w_zero_point.shape
    reason: QLinearConv accepts one scale beside a zero point for each filter; the two must have one shape.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] x, float[] s, int8[] z, int8[] w, int8[] v) => (int8[] y)'
      graph += '{y = QLinearConv(x, s, z, w, s, v, s, z)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 1), np.int8), "s": np.array(1, np.float32), "z": np.array(0, np.int8)}
      feeds |= {"w": np.ones((2, 1, 1), np.int8), "v": np.array([0, 0], np.int8)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: ConvInteger/positive-group
    backend: onnxruntime
    when: x.shape[1] == 0
    reason: ConvInteger accepts a negative group if there are no channels.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] x, int8[] w) => (int32[] y) {y = ConvInteger<group=-1>(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 0, 1), np.int8), "w": np.ones((1, 0, 1), np.int8)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: MatMulInteger/crash
    backend: onnxruntime
    when: terms == 0 and any([p.ndim > 1 for p in of_columns])
    reason: >-
      With no terms to sum and a matrix of parameters for the columns, the process dies of SIGFPE; the answer is zeros.
    raises: SIGFPE
    proof: |
      import contextlib, numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] a, int8[] b, int8[] z, int8[] v) => (int32[] y) {y = MatMulInteger(a, b, z, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"a": np.ones((1, 0), np.int8), "b": np.ones((0, 1), np.int8), "z": np.array(0, np.int8)}
      feeds |= {"v": np.array([[1]], np.int8)}
      with contextlib.suppress(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: QLinearConv/crash
    backend: onnxruntime
    when: w.shape[0] == 0 and w_zero_point.size == 0
    reason: >-
      With no filters, QLinearConv reads the first of no zero points, and the process can die of SIGSEGV; the answer is
      empty.
    raises: SIGSEGV
    proof: |
      import contextlib, mmap, numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] x, float[] s, int8[] z, int8[] w, float[] t, int8[] v) => (int8[] y)'
      graph += '{y = QLinearConv(x, s, z, w, t, v, s, z)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 1), np.int8), "s": np.array(1, np.float32), "z": np.array(0, np.int8)}
      feeds |= {"w": np.ones((0, 1, 1), np.int8), "t": np.array([], np.float32), "v": np.array([], np.int8)}
      feeds["v"] = np.ndarray((0,), np.int8, mmap.mmap(-1, mmap.PAGESIZE, prot=0))
      with contextlib.suppress(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - &saturates
    id: MatMulInteger/values
    backend: onnxruntime
    when: A.dtype != B.dtype
    reason: >-
      With one signed and one unsigned operand, some processors add pairs of products in 16 bits, which saturate.
      255 * 127 + 255 * 127 gives 32767; the answer is 64770.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (uint8[] a, int8[] b) => (int32[] y) {y = MatMulInteger(a, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"a": np.uint8([[255, 255]]), "b": np.int8([[127], [127]])}
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.item() == 64770, y
  - {<<: *saturates, id: ConvInteger/values, when: x.dtype != w.dtype}
  - {<<: *saturates, id: QLinearConv/values, when: x.dtype != w.dtype}
  - {<<: *saturates, id: QLinearMatMul/values, when: a.dtype != b.dtype}
  - id: QLinearConv/pads
    backend: onnxruntime
    when: len(pads) > 2 * rank
    reason: QLinearConv accepts more pads than the input has sides.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] x, float[] s, int8[] z) => (int8[] y) {y = QLinearConv<pads=[1, 1, 1]>(x, s, z, x, s, z, s, z)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 1), np.int8), "s": np.array(1, np.float32), "z": np.array(0, np.int8)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: QLinearMatMul/same-shapes
    backend: onnxruntime
    when: b_scale.shape != b_zero_point.shape
    reason: QLinearMatMul accepts one scale beside a zero point for each column; the two must have one shape.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[] a, int8[] b, float[] s, int8[] z, int8[] v) => (int8[] y)'
      graph += '{y = QLinearMatMul(a, s, z, b, s, v, s, z)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"a": np.ones((1, 1), np.int8), "b": np.ones((1, 2), np.int8), "s": np.array(1, np.float32)}
      feeds |= {"z": np.array(0, np.int8), "v": np.int8([0, 0])}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
