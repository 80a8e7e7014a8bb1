versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: Where/values
    backend: onnxruntime
    when: >-
      T in FLOATS and (any(condition & (X == 0) & signbit(X)) or any(~condition & (Y == 0) & signbit(Y)) and
      list(Y.shape) != broadcast(condition.shape, X.shape, Y.shape))
    reason: >-
      Where loses the sign of a zero that it takes from X, or from a broadcast Y. For Where(true, -0.0, 1.0) it gives
      0.0; the answer is -0.0.
    symptoms: [sign of zero]
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (bool[] c, float[] a, float[] b) => (float[] y) {y = Where(c, a, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"c": np.array([True], np.bool_), "a": np.array([-0.0], np.float32), "b": np.array([1], np.float32)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert np.signbit(y[0]), y
  - id: NonZero/shape
    backend: onnxruntime
    when: X.ndim == 0
    reason: >-
      NonZero treats a scalar as a vector. For 1 it gives shape [1, 1]; the standard spells out that the shape is [0,
      1].
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (int64[] y) {y = NonZero(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array(1, np.float32)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert y.shape == (0, 1), y
  - id: GatherND/crash
    backend: onnxruntime
    when: not 0 <= batch_dims < 2**20
    reason: >-
      GatherND aborts the process on a negative or huge batch_dims. For data [1], indices [0] and batch_dims=-2 it dies
      of SIGABRT; it must reject the call.
    kind: unchecked
    raises: SIGABRT
    proof: |
      import contextlib, numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] indices) => (float[] y) {y = GatherND<batch_dims=-2>(x, indices)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1], np.float32), "indices": np.array([0], np.int64)}
      with contextlib.suppress(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - id: TopK/count-in-range
    backend: onnxruntime
    when: abs(K.values[0]) >= 2**32
    reason: >-
      TopK cuts K down to 32 bits. For two elements and K=2^32 + 1 it gives one; K exceeds the axis, so the call is
      invalid.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] k) => (float[] y, int64[] i) {y, i = TopK(x, k)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1, 2], np.float32), "k": np.array([2**32 + 1], np.int64)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: ScatterND/known-reduction
    backend: onnxruntime
    when: true
    reason: &any-reduction >-
      The scatters take an unknown `reduction` for "none". Scattering 2 onto [1] with reduction="sum" gives [2] in
      silence; only none, add, mul, max and min exist, so the call is invalid.
    proof: &any-reduction-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] at, float[] new) => (float[] y) {y = ScatterND<reduction="sum">(x, at, new)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1], np.float32), "at": np.array([[0]], np.int64), "new": np.array([2], np.float32)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: ScatterElements/known-reduction
    backend: onnxruntime
    when: true
    reason: *any-reduction
    proof: *any-reduction-proof
  - id: GatherND/same-batch
    backend: onnxruntime
    when: true
    reason: &batches >-
      GatherND does not check that data and indices share their batch dimensions. For shapes [2, 2] and [4, 1] with
      batch_dims=1 it gives 4 elements; the batch extents "must be equal". It accepts some batch_dims outside 0 <= b <
      min(q, r) too.
    proof: &batches-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] indices) => (float[] y) {y = GatherND<batch_dims=1>(x, indices)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((2, 2), np.float32), "indices": np.ones((4, 1), np.int64)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: GatherND/batch-dims-in-range
    backend: onnxruntime
    when: batch_dims < 0 or indices.ndim <= batch_dims <= data.ndim or 0 in indices.shape
    reason: *batches
    proof: *batches-proof
  - id: GatherND/tuple-length
    backend: onnxruntime
    when: indices.shape[-1] == 0
    reason: >-
      GatherND accepts tuples of no indices. For data [1, 2] and indices of shape [0] it gives the data; the last extent
      of indices must be at least 1.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] indices) => (float[] y) {y = GatherND(x, indices)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1, 2], np.float32), "indices": np.array([], np.int64)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: GatherND/index-in-range
    backend: onnxruntime
    when: data.size == 0
    reason: >-
      GatherND does not check indices into empty data. For shape [1, 0] and index 5 it gives an empty slice; the index
      is out of range, so the call is invalid.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] indices) => (float[] y) {y = GatherND(x, indices)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((1, 0), np.float32), "indices": np.array([5], np.int64)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - &forgets
    id: ScatterElements/values
    backend: onnxruntime
    when: reduction in ("max", "min") and (any(isnan(updates)) or any(isnan(data)))
    reason: >-
      With max or min, a NaN makes a scatter forget what came before it. For 0, then NaN, then -3, max gives -3; the
      answer is NaN or 0. The standard is silent on NaN: the suite allows those two.
    kind: ours
    symptoms: [lost nan]
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] i, float[] u) => (float[] y) {y = ScatterElements<reduction="max">(x, i, u)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.float32([0]), "i": np.array([0, 0]), "u": np.float32([np.nan, -3])}
      assert not ort.InferenceSession(model).run(None, feeds)[0][0] < 0
  - {<<: *forgets, id: ScatterND/values}
