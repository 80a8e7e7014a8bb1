versions: {tract: ["0.23"]}
device: cpu
known:
  - id: AveragePool/values
    backend: tract
    when: T == "float16"
    reason: >-
      AveragePool adds float16 in float16, so the sum of a window is inexact and may overflow.
    kind: accuracy
    proof: &proof1 |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float16[1,1,2,2] X) => (float16[?,?,?,?] Y) {Y = AveragePool<kernel_shape=[3, 3], pads=[1, 1,
          1, 1]>(X)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1, 5.037e+04, 4.93e+04, 4], "float16").reshape(1, 1, 2, 2)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert abs(float(Y[0, 0, 0, 0]) - 24921.25) <= 48.7, Y
  - id: Conv/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: ConvTranspose/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: GlobalAveragePool/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: LRN/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: LpNormalization/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: InstanceNormalization/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: MeanVarianceNormalization/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: BatchNormalization/crash
    backend: tract
    when: X.ndim == 1
    reason: >-
      BatchNormalization of a vector kills the process. ONNX takes it as one channel.
    raises: SIGSEGV
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float16[16] X, float16[1] scale, float16[1] B, float16[1] input_mean, float16[1] input_var) =>
          (float16[?] Y) {Y = BatchNormalization<epsilon=1e-12, momentum=0.5>(X, scale, B, input_mean,
          input_var)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([-0.2299, 0.1931, 5.797, -0.03775, -1.482e+04, -0.1953, -1.9795, 0.009834, 5.525e-05, -0.002073,
          -33.38, 14.734, -3.521, 0.0006213, -47.94, 753.5], "float16")
      scale = np.array([-0.0906], "float16")
      B = np.array([18.31], "float16")
      input_mean = np.array([-1.832e+04], "float16")
      input_var = np.array([0.01235], "float16")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X, scale, B, input_mean, input_var])[0].to_numpy()
  - id: Conv/values
    backend: tract
    when: any(any((v != 0) & (abs(v) < tiny(T))) for v in [X, W])
    reason: >-
      Conv reads a subnormal as 0, so its product with inf is NaN.
    kind: flushing
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float[1,1,1] X, float[1,1,1] W) => (float[?,?,?] Y) {Y = Conv(X, W)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1e-45], "float32").reshape(1, 1, 1)
      W = np.array([np.inf], "float32").reshape(1, 1, 1)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X, W])[0].to_numpy()
      assert Y[0, 0, 0] == np.inf, Y
  - id: ConvTranspose/values
    backend: tract
    when: output_shape is not None
    reason: >-
      Given `output_shape`, ConvTranspose crops at the wrong end: an odd total of padding must put the extra one at
      the start.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[1,1,1] X, float[1,1,2] W) => (float[?,?,?] Y) {Y = ConvTranspose<strides=[2],
          output_padding=[1], output_shape=[2]>(X, W)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1], "float32").reshape(1, 1, 1)
      W = np.array([2, 3], "float32").reshape(1, 1, 2)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X, W])[0].to_numpy()
      np.testing.assert_array_equal(Y.ravel(), [3, 0])
  - id: DequantizeLinear/dtype
    backend: tract
    when: output_dtype != 0
    reason: >-
      DequantizeLinear disregards `output_dtype`.
    proof: &proof2 |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (int32 x) => (float16 y) <float x_scale = {1.0}> {y = DequantizeLinear<output_dtype=10>(x,
          x_scale)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(2, "int32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      y = loaded.into_model().into_runnable().run([x])[0].to_numpy()
      assert y.dtype == "float16", y.dtype
  - id: QuantizeLinear/dtype
    backend: tract
    when: output_dtype != 0
    reason: >-
      QuantizeLinear disregards `output_dtype` too, and gives uint8.
    proof: *proof2
  - id: MatMul/crash
    backend: tract
    when: T in ("int64", "uint32", "uint64")
    reason: >-
      A matrix product of int64, uint32 or uint64 aborts the process.
    raises: SIGABRT
    proof: &proof3 |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (uint32[3] A, uint32[3,3,2] B) => (uint32[?,?] Y) {Y = MatMul(A, B)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      A = np.array([0, 40, 22], "uint32")
      B = np.array([16, 25, 120, 13, 46, 14, 10, 44, 4, 8, 25, 5, 30, 38, 62, 6, 52, 41], "uint32").reshape(3, 3, 2)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([A, B])[0].to_numpy()
  - id: Gemm/crash
    backend: tract
    when: T in ("int64", "uint32", "uint64")
    reason: >-
      A matrix product of int64, uint32 or uint64 aborts the process.
    raises: SIGABRT
    proof: *proof3
  - id: Einsum/crash
    backend: tract
    when: T not in FLOATS and T != "int32"
    reason: >-
      A matrix product of int64, uint32 or uint64 aborts the process.
    raises: SIGABRT
    proof: *proof3
  - id: GlobalLpPool/values
    backend: tract
    when: true
    reason: >-
      GlobalLpPool divides by the number of elements. The 2-norm of [1, 2] is 1.58.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float[1,1,2] X) => (float[?,?,?] Y) {Y = GlobalLpPool(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1, 2], "float32").reshape(1, 1, 2)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert abs(float(Y[0, 0, 0]) - 2.23606797749979) <= 2.21e-06, Y
  - id: GlobalMaxPool/values
    backend: tract
    when: any(isnan(X))
    reason: >-
      As in ReduceMax, a NaN hides the elements before it.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (double[3] data) => (double[?] reduced) <int64[1] axes = {0}> {reduced = ReduceMax(data, axes)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([1, np.nan, -6.548943520322222], "float64")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      reduced = loaded.into_model().into_runnable().run([data])[0].to_numpy()
      assert np.isnan(reduced[0]) or reduced[0] == 1.0, reduced
  - id: GlobalMaxPool/values
    backend: tract
    when: any(X == -inf)
    reason: >-
      The maximum of -inf alone is the least finite number.
    symptoms: [lost infinity]
    proof: &proof4 |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float[1,1] data) => (float[?,?] reduced) <int64[1] axes = {1}> {reduced = ReduceMax(data, axes)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([[-np.inf]], "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      reduced = loaded.into_model().into_runnable().run([data])[0].to_numpy()
      np.testing.assert_array_equal(reduced, [[-np.inf]])
  - id: MaxPool/values
    backend: tract
    when: not all(isfinite(X))
    reason: >-
      The maximum of -inf alone is the least finite number.
    proof: *proof4
  - id: GroupNormalization/values
    backend: tract
    when: T == "float64"
    reason: >-
      Normalisations of float64 compute in float32, whatever `stash_type` says.
    kind: accuracy
    proof: &proof5 |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (double[1,1,2] X, double[1] scale, double[1] bias) => (double[?,?,?] Y) {Y =
          GroupNormalization<num_groups=1, stash_type=11>(X, scale, bias)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1, 2], "float64").reshape(1, 1, 2)
      scale = np.array([3], "float64")
      bias = np.array([4], "float64")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X, scale, bias])[0].to_numpy()
      assert abs(float(Y[0, 0, 0]) - 1.0000599981985445) <= 6.39e-14, Y
  - id: InstanceNormalization/values
    backend: tract
    when: T == "float64"
    reason: >-
      It computes float64 with float32's precision.
    proof: *proof5
  - id: MeanVarianceNormalization/values
    backend: tract
    when: T == "float64"
    reason: >-
      It computes float64 with float32's precision.
    proof: *proof5
  - id: RMSNormalization/values
    backend: tract
    when: T == "float64"
    reason: >-
      It computes float64 with float32's precision.
    proof: *proof5
  - id: Hardmax/crash
    backend: tract
    when: input.size == 0
    reason: >-
      Hardmax along an empty axis aborts the process.
    raises: SIGABRT
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g () => (double[?,?] output) <double[0,2] x = {}> {output = Hardmax<axis=0>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([])[0].to_numpy()
  - id: LogSoftmax/values
    backend: tract
    when: true
    reason: >-
      LogSoftmax takes the logarithm of a probability that has underflowed: [0, 200] gives -inf for -200.
    kind: accuracy
    symptoms: [infinity, value, zero]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float[2] x) => (float[?] output) {output = LogSoftmax(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([0, 200], "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([x])[0].to_numpy()
      assert abs(float(output[0]) + 200.0) <= 9.67e-05, output
  - id: LpNormalization/crash
    backend: tract
    when: input.size == 0
    reason: >-
      LpNormalization along an empty axis aborts the process.
    raises: SIGABRT
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g () => (double[?,?] output) <double[1,0] x = {}> {output = LpNormalization(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([])[0].to_numpy()
  - id: MaxPool/values
    backend: tract
    when: any(X == lowest(T))
    reason: >-
      For a window that holds only the least number, MaxPool's index is 0, which is outside that window.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (uint8[1,1,1,3] X) => (uint8[?,?,?,?] Y, int64[?,?,?,?] Indices) {Y, Indices =
          MaxPool<kernel_shape=[3, 3], pads=[1, 1, 1, 1]>(X)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([0, 0, 0], "uint8").reshape(1, 1, 1, 3)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      for place in range(2):
          loaded.set_output_fact(place, None)
      Indices = loaded.into_model().into_runnable().run([X])[1].to_numpy()
      assert Indices[0, 0, 0, 2] == 1 or Indices[0, 0, 0, 2] == 2, Indices
  - id: RMSNormalization/accepts-valid
    backend: tract
    when: scale.dtype != X.dtype
    reason: >-
      RMSNormalization raises if `scale` has another dtype than X.
    raises: TractError
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float[1] X, float16 scale) => (float16[?] Y) {Y = RMSNormalization(X, scale)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1], "float32")
      scale = np.array(2, "float16")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X, scale])[0].to_numpy()
