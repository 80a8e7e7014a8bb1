versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: Slice/shape
    backend: onnxruntime
    when: any(step < 0 and end in (INT32_MAX, INT64_MAX) for end, step in zip(ends.values, strides))
    reason: >-
      A backward Slice takes an end of INT32_MAX or INT64_MAX to mean "past the beginning". For [1, 2] from 1 to
      INT64_MAX in steps of -1 it gives [2, 1]; the end is clamped to 1, so the answer is empty.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] starts, int64[] ends, int64[] axes, int64[] steps) => (float[] y)'
      graph += '{y = Slice(x, starts, ends, axes, steps)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1, 2], np.float32), "starts": np.array([1], np.int64)}
      feeds |= {"ends": np.array([2**63 - 1], np.int64), "axes": np.array([0], np.int64)}
      feeds |= {"steps": np.array([-1], np.int64)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert y.size == 0, y
  - id: Slice/accepts-valid
    backend: onnxruntime
    when: data.ndim == 0
    reason: >-
      Slice rejects a scalar. For 1 with empty starts and ends it raises "Cannot slice scalars"; no axis is cut, so the
      answer is 1.
    raises: InvalidArgument
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] starts, int64[] ends) => (float[] y) {y = Slice(x, starts, ends)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array(1, np.float32), "starts": np.array([], np.int64), "ends": np.array([], np.int64)}
      ort.InferenceSession(model).run(None, feeds)
  - id: Pad/accepts-valid
    backend: onnxruntime
    when: data.ndim == 0
    reason: >-
      Pad rejects a scalar. For 1 with empty pads it raises "Input tensor has no dimensions"; nothing is added, so the
      answer is 1.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] pads) => (float[] y) {y = Pad(x, pads)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array(1, np.float32), "pads": np.array([], np.int64)}
      ort.InferenceSession(model).run(None, feeds)
  - id: Pad/accepts-valid
    backend: onnxruntime
    when: mode in ("wrap", "reflect", "edge") and (data.size == 0 or any(sum(margin) == 0 for margin in margins))
    reason: >-
      Pad fails on some empty results unless its mode is constant. For an empty vector with pads [0, 0] in wrap mode it
      raises "Unexpected mode of 3"; the answer is the empty vector. Removing a whole axis fails too.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] pads) => (float[] y) {y = Pad<mode="wrap">(x, pads)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([], np.float32), "pads": np.array([0, 0], np.int64)}
      ort.InferenceSession(model).run(None, feeds)
  - id: Concat/same-extents
    backend: onnxruntime
    when: any(x.size == 0 for x in inputs)
    reason: >-
      Concat does not check the shapes of empty inputs. For shapes [3, 4] and [0, 3] along axis 1 it gives shape [3, 7],
      of which 9 elements come from no input; the other extents must agree, so the call is invalid.
    kind: symbolic
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] a, float[] b) => (float[] y) {y = Concat<axis=1>(a, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"a": np.ones((3, 4), np.float32), "b": np.ones((0, 3), np.float32)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: Reshape/zero-beside-inferred
    backend: onnxruntime
    when: data.size == 0
    reason: >-
      With allowzero=1, Reshape accepts both 0 and -1. For shape [2, 0] to [0, -1] it gives [0, 2]; the standard calls
      that invalid.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] shape) => (float[] y) {y = Reshape<allowzero=1>(x, shape)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((2, 0), np.float32), "shape": np.array([0, -1], np.int64)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: Split/split-or-num-outputs
    backend: onnxruntime
    when: split is None or num_outputs == -1
    reason: &no-sizes >-
      Split runs with neither `split` nor `num_outputs`, and takes num_outputs=-1 for none. For [1, 2] and one output it
      gives [1, 2]; since opset 18 one of the two must be given.
    kind: symbolic
    proof: &no-sizes-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = Split(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1, 2], np.float32)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: Split/has-outputs
    backend: onnxruntime
    when: num_outputs == -1 or (split is not None and split.size == 0)
    reason: *no-sizes
    proof: *no-sizes-proof
  - id: Cast/known-type
    backend: onnxruntime
    when: abs(to) >= 2**31
    reason: >-
      Cast cuts `to` down to 32 bits. With to=2^32 + 1 it casts to float32; no type has that number, so the call is
      invalid.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int64[] x) => (float[] y) {y = Cast<to=4294967297>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1], np.int64)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - &no-remainder
    id: DepthToSpace/divisible
    backend: onnxruntime
    when: opset >= 28 and input.size == 0
    reason: >-
      In the dtypes for which they have no kernel, DepthToSpace and SpaceToDepth do not check the extents of an empty
      tensor. For shape [0, 1, 1, 1] and a block of 2 DepthToSpace gives a result; 4 does not divide the channels.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (uint16[n, c, h, w] x) => (uint16[] y) {y = DepthToSpace<blocksize=2>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 28]>' + graph).SerializeToString()
      session = ort.InferenceSession(model)
      with np.testing.assert_raises(Exception):
          session.run(None, {"x": np.ones((0, 1, 1, 1), np.uint16)})
  - {<<: *no-remainder, id: SpaceToDepth/divisible-height}
  - {<<: *no-remainder, id: SpaceToDepth/divisible-width}
