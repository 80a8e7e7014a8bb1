versions: {tract: ["0.23"]}
device: cpu
known:
  - id: Celu/values
    backend: tract
    when: alpha != 1
    reason: >-
      Celu leaves out the factor `alpha` before its exponential. With alpha=2, -2 gives -0.63; the answer is -1.26.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = Celu<alpha=2.0>(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(-2, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert abs(float(Y) + 1.2642411176571153) <= 1.56e-06, Y
  - id: Celu/values
    backend: tract
    when: any(isnan(X))
    reason: >-
      Celu gives 0 for NaN.
    symptoms: [lost nan]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = Celu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(np.nan, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert np.isnan(Y), Y
  - id: Elu/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16, Elu rounds the exponential before it subtracts 1.
    kind: accuracy
    symptoms: [value, zero]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float16 X) => (float16 Y) {Y = Elu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(-0.02933, "float16")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert abs(float(Y) + 0.02890151801873686) <= 5.69e-05, Y
  - id: Elu/values
    backend: tract
    when: any(isnan(X)) and alpha == 0
    reason: >-
      With alpha=0, Elu gives 0 for NaN.
    kind: ours
    symptoms: [lost nan]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = Elu<alpha=0.0>(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(np.nan, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert np.isnan(Y), Y
  - id: Gelu/values
    backend: tract
    when: any(X == -inf) and approximate == "tanh"
    reason: >-
      Gelu's approximation gives -inf for -inf, where its formula gives NaN and its limit is 0.
    kind: ours
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = Gelu<approximate="tanh">(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(-np.inf, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert np.isnan(Y) or Y == 0.0, Y
  - id: Gelu/values
    backend: tract
    when: true
    reason: >-
      Gelu is only as accurate as tract's Erf and Tanh.
    kind: accuracy
    symptoms: [value, zero]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float[1] x) => (float[?] y) {y = Gelu<approximate="tanh">(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([8], "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      y = loaded.into_model().into_runnable().run([x])[0].to_numpy()
      np.testing.assert_allclose(y, 8, rtol=1e-7)
  - id: HardSigmoid/values
    backend: tract
    when: any(isnan(X))
    reason: >-
      HardSigmoid gives 1 for NaN.
    symptoms: [lost nan]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = HardSigmoid(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(np.nan, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert np.isnan(Y), Y
  - id: HardSwish/values
    backend: tract
    when: any(magnitude(X) > highest(T) / 6)
    reason: >-
      HardSwish overflows on the way for 7e37.
    kind: accuracy
    symptoms: [infinity]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = HardSwish(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(7.329547e+37, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert abs(float(Y) - 7.329547150495541e+37) <= 3.5e+31, Y
  - id: Mish/values
    backend: tract
    when: true
    reason: >-
      Mish gives 999.9993 for 1000, since Tanh stops short of 1.
    kind: accuracy
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = Mish(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(1000, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert abs(float(Y) - 1000.0) <= 0.000496, Y
  - id: Relu/values
    backend: tract
    when: any(isnan(X))
    reason: >-
      Relu gives 0 for NaN.
    symptoms: [lost nan]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = Relu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(np.nan, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      np.testing.assert_array_equal(Y, np.nan)
  - id: Selu/values
    backend: tract
    when: true
    reason: >-
      Selu's defaults have only five digits, where ONNX gives them to float32's precision; and it loses NaN.
    kind: accuracy
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = Selu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(1, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert abs(float(Y) - 1.0507010221481323) <= 5.01e-07, Y
  - id: Sigmoid/values
    backend: tract
    when: true
    reason: >-
      Sigmoid has an absolute error of 5e-7 in float32 and 1e-3 in float16, so it is far off for negative numbers.
    kind: accuracy
    symptoms: [value, zero]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float16 X) => (float16 Y) {Y = Sigmoid(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(-3.121, "float16")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert abs(float(Y) - 0.042245495663688466) <= 0.000114, Y
  - id: Sigmoid/values
    backend: tract
    when: any(isnan(X))
    reason: >-
      Sigmoid gives 5e-7 for NaN.
    symptoms: [lost nan]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = Sigmoid(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(np.nan, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert np.isnan(Y), Y
  - id: Softplus/values
    backend: tract
    when: true
    reason: >-
      Softplus overflows for 1000, and is inexact for negative numbers.
    kind: accuracy
    symptoms: [infinity, value, zero]
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = Softplus(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(1000, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert abs(float(Y) - 1000.0) <= 0.000477, Y
  - id: Softsign/values
    backend: tract
    when: T == "float16"
    reason: >-
      In float16, Softsign of a large number is beyond 1.
    kind: accuracy
    error: {relative: 2.1e-03}
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float16 x) => (float16 output) {output = Softsign(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(-6.195e+04, "float16")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([x])[0].to_numpy()
      assert abs(float(output) + 0.9999838587316191) <= 0.000977, output
  - id: Swish/values
    backend: tract
    when: true
    reason: >-
      Swish has the errors of Sigmoid, and loses NaN as that does.
    kind: accuracy
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float X) => (float Y) {Y = Swish(X)}'
      model = onnx.parser.parse_model('<ir_version: 12, opset_import: ["": 24]>' + graph).SerializeToString()
      X = np.array(3.4028235e+38, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      assert abs(float(Y) - 3.4028234663852886e+38) <= 1.62e+32, Y
