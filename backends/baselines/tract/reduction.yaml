versions: {tract: ["0.23"]}
device: cpu
known:
  - id: CumSum/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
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
  - id: ReduceL1/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: ReduceL2/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: ReduceMean/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: ReduceSum/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: ReduceSumSquare/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16 it adds in float16, so a sum is inexact and may overflow.
    proof: *proof1
  - id: ReduceMax/values
    backend: tract
    when: any(isnan(data))
    reason: >-
      A NaN makes ReduceMax forget the elements before it. ONNX does not say what NaN gives.
    kind: ours
    proof: &proof2 |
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
  - id: ReduceMin/values
    backend: tract
    when: any(isnan(data))
    reason: >-
      As in ReduceMax, a NaN hides the elements before it.
    proof: *proof2
  - id: ReduceMax/values
    backend: tract
    when: any(data == -inf)
    reason: >-
      The maximum of -inf alone is the least finite number.
    symptoms: [lost infinity]
    proof: &proof3 |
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
  - id: ReduceMin/values
    backend: tract
    when: any(data == inf)
    reason: >-
      The minimum of inf alone is the largest finite number.
    symptoms: [lost infinity]
    proof: *proof3
  - id: ReduceSum/values
    backend: tract
    when: T == "int64"
    reason: >-
      ReduceSum adds int64 in 32 bits, so a sum beyond 2^31 wraps.
    proof: &proof4 |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (int64[1,21] data) => (int64[?,?] reduced) <int64[1] axes = {1}> {reduced = ReduceSum(data, axes)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([[86201992, 94911067, 95727595, 90364746, 92634489, 108015020, 121528951, 133643699, 78621369,
          131584302, 81668495, 113125618, 78177505, 113833821, 95116734, 81894807, 125065129, 109075803, 80370018,
          120197193, 126987803]], "int64")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      reduced = loaded.into_model().into_runnable().run([data])[0].to_numpy()
      np.testing.assert_array_equal(reduced, [[2158746156]])
  - id: ReduceL1/values
    backend: tract
    when: T == "int64"
    reason: >-
      ReduceSum adds int64 in 32 bits, so a sum beyond 2^31 wraps.
    proof: *proof4
  - id: ReduceLogSumExp/values
    backend: tract
    when: true
    reason: >-
      ReduceLogSumExp does not subtract the maximum first, so 1000 gives inf.
    kind: accuracy
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[1,1] data) => (float[?,?] reduced) <int64[1] axes = {1}> {reduced = ReduceLogSumExp(data,
          axes)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([[1000]], "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      reduced = loaded.into_model().into_runnable().run([data])[0].to_numpy()
      assert abs(float(reduced[0, 0]) - 1000.0) <= 0.000478, reduced
  - id: ReduceMean/values
    backend: tract
    when: T == "int64"
    reason: >-
      ReduceSum adds int64 in 32 bits, so a sum beyond 2^31 wraps.
    proof: *proof4
