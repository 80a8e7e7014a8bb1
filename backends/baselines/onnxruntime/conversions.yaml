versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - &ties
    id: Cast/values
    backend: onnxruntime
    when: target in ("int4", "uint4", "int2", "uint2") and "float" in T and any(abs(single) % 1 == 0.5)
    reason: >-
      Cast to a 4-bit or 2-bit integer rounds a tie away from zero. For 2.5 it gives 3; truncating gives 2, and so
      does rounding to even.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {q = Cast<to=22>(x) y = Cast<to=1>(q)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      [y] = ort.InferenceSession(model).run(None, {"x": np.float32([2.5])})
      assert y[0] == 2
  - {<<: *ties, id: CastLike/values}
  - &e4m3
    id: Cast/values
    backend: onnxruntime
    when: target == "float8_e4m3fn" and saturate == 0 and any((abs(single) >= 480) & (abs(single) < 496))
    reason: >-
      With saturate=0, numbers from 480 to just under 496 saturate to 448 in float8_e4m3fn. They must give NaN, as
      those on either side do.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {q = Cast<to=17, saturate=0>(x) y = Cast<to=1>(q)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      [y] = ort.InferenceSession(model).run(None, {"x": np.float32([480])})
      assert np.isnan(y[0])
  - {<<: *e4m3, id: CastLike/values}
  - <<: *e4m3
    id: QuantizeLinear/values
    when: target == "float8_e4m3fn" and saturate == 0 and any(abs(abs(wide / spread) - 488) < 12)
  - &e5m2
    id: Cast/values
    backend: onnxruntime
    when: target == "float8_e5m2" and saturate == 0 and any((abs(single) >= 61440) & (abs(single) < 65536))
    reason: >-
      With saturate=0, numbers from 61,440 to just under 65,536 give NaN in float8_e5m2. They round past the greatest
      number, so the answer is an infinity.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {q = Cast<to=19, saturate=0>(x) y = Cast<to=1>(q)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      [y] = ort.InferenceSession(model).run(None, {"x": np.float32([61440])})
      assert y[0] == np.inf
  - {<<: *e5m2, id: CastLike/values}
  - <<: *e5m2
    id: QuantizeLinear/values
    when: target == "float8_e5m2" and saturate == 0 and any(abs(abs(wide / spread) - 63488) < 2400)
  - &fnuz
    id: Cast/values
    backend: onnxruntime
    when: opset < 24 and "fnuz" in target and saturate == 1 and any(isinf(wide))
    reason: >-
      Before opset 24, the standard turns an infinity into NaN in the fnuz types even with saturate=1. Cast gives the
      greatest number at every opset.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {q = Cast<to=18>(x) y = Cast<to=1>(q)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      [y] = ort.InferenceSession(model).run(None, {"x": np.float32([np.inf])})
      assert np.isnan(y[0])
  - {<<: *fnuz, id: CastLike/values}
  - id: QuantizeLinear/values
    backend: onnxruntime
    when: shifted
    reason: >-
      QuantizeLinear ignores the zero point of an 8-bit float, although the formula is the same as for integers. For
      3, a scale of 1 and a zero point of 2 it gives 3, not 5.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float x, float scale, float two) => (float y)'
      graph += '{zero = Cast<to=17>(two) q = QuantizeLinear(x, scale, zero) y = Cast<to=1>(q)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array(3, "f"), "scale": np.array(1, "f"), "two": np.array(2, "f")}
      assert ort.InferenceSession(model).run(None, feeds)[0] == 5
  - id: DequantizeLinear/accepts-valid
    backend: onnxruntime
    when: >-
      "float8" in T and x_zero_point is not None and any((x_zero_point != 0) | signbit(x_zero_point))
    reason: >-
      DequantizeLinear rejects a zero point other than 0 for an 8-bit float. The standard says that one is unusual
      there, and that the formula stays the same.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float x, float scale) => (float y) {q = Cast<to=17>(x) y = DequantizeLinear(q, scale, q)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      ort.InferenceSession(model).run(None, {"x": np.array(3, "f"), "scale": np.array(1, "f")})
  - id: CastLike/values
    backend: onnxruntime
    when: round_mode != "up"
    reason: >-
      CastLike ignores round_mode, and always rounds up to float8_e8m0fnu. For 9 with round_mode=down it gives 16, not
      8.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y)'
      graph += '{like = Cast<to=24>(x) q = CastLike<round_mode="down">(x, like) y = Cast<to=1>(q)}'
      model = onnx.parser.parse_model('<ir_version: 12, opset_import: ["": 24]>' + graph).SerializeToString()
      [y] = ort.InferenceSession(model).run(None, {"x": np.float32([9])})
      assert y[0] == 8
  - &negative-zero
    id: Cast/values
    backend: onnxruntime
    when: >-
      "float8" in T and target == "bool" and any((wide == 0) & signbit(wide))
    reason: >-
      Cast turns -0 in an 8-bit float into true. Both zeros must give false.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float8e4m3fn[] x) => (bool[] y) {y = Cast<to=9>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      bits = np.uint8([0x80])
      x = ort.OrtValue.ortvalue_from_numpy_with_onnx_type(bits, 17)
      [y] = ort.InferenceSession(model).run_with_ort_values(None, {"x": x})
      assert not y.numpy()[0]
  - {<<: *negative-zero, id: CastLike/values}
  - &least-power
    id: Cast/values
    backend: onnxruntime
    when: T == "float8_e8m0fnu" and target == "bool" and any(wide == lowest(T))
    reason: >-
      Cast turns 2^-127 in float8_e8m0fnu, whose bits are all 0, into false. That type has no zero, so the answer is
      true. It goes with the cast of -0.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float8e8m0[] x) => (bool[] y) {y = Cast<to=9>(x)}'
      model = onnx.parser.parse_model('<ir_version: 12, opset_import: ["": 24]>' + graph).SerializeToString()
      bits = np.uint8([0])
      x = ort.OrtValue.ortvalue_from_numpy_with_onnx_type(bits, 24)
      [y] = ort.InferenceSession(model).run_with_ort_values(None, {"x": x})
      assert y.numpy()[0]
  - {<<: *least-power, id: CastLike/values}
  - id: BitCast/known-type
    backend: onnxruntime
    when: abs(to) >= 2**31
    reason: >-
      BitCast cuts `to` down to 32 bits. With to=2^32 + 1 it gives float32; no type has that number, so the call is
      invalid. It goes with Cast's `to`.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int32[] x) => (float[] y) {y = BitCast<to=4294967297>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 26]>' + graph).SerializeToString()
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, {"x": np.array([1], np.int32)})
  - &too-new
    id: Pack/unsupported
    backend: onnxruntime
    when: opset == 29
    reason: >-
      The operator came with opset 29, and the runtime loads no model past opset 28.
  - {<<: *too-new, id: Unpack/unsupported}
  - {<<: *too-new, id: DequantizePacked/unsupported}
