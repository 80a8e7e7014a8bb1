versions: {onnx: ["1.24"]}
device: cpu
known:
  - &fnuz
    id: Cast/values
    backend: onnx.reference
    when: opset < 24 and "fnuz" in target and saturate == 1 and any(isinf(wide))
    reason: >-
      Before opset 24, the standard turns an infinity into NaN in the fnuz types even with saturate=1. Cast gives the
      greatest number at every opset.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Cast", ["x"], ["y"], to=18)
      feeds = {"x": np.float32([np.inf])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert np.isnan(y[0])
  - {<<: *fnuz, id: CastLike/values}
  - &e8m0-infinity
    id: Cast/values
    backend: onnx.reference
    when: to_e8m0 and saturate == 1 and any(wide == inf)
    reason: >-
      Cast to float8_e8m0fnu gives NaN for an infinity with saturate=1. The table in the standard gives the greatest
      number.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Cast", ["x"], ["y"], to=24)
      feeds = {"x": np.float32([np.inf])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 24}).run(None, feeds)
      assert y[0] == 2.0**127
  - {<<: *e8m0-infinity, id: CastLike/values}
  - &e8m0-range
    id: Cast/values
    backend: onnx.reference
    when: to_e8m0 and saturate == 0 and any((wide >= 0) & ~fits & isfinite(wide))
    reason: >-
      With saturate=0, Cast to float8_e8m0fnu still saturates zero and all else below the range, and what rounds down
      into it from above. The table in the standard gives NaN.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Cast", ["x"], ["y"], to=24, saturate=0, round_mode="nearest")
      feeds = {"x": np.float32([0])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 24}).run(None, feeds)
      assert np.isnan(y[0])
  - {<<: *e8m0-range, id: CastLike/values}
  - id: QuantizeLinear/values
    backend: onnx.reference
    when: shifted and "float8" in target
    reason: >-
      QuantizeLinear ignores the zero point of an 8-bit float, although the formula is the same as for integers. For
      3, a scale of 1 and a zero point of 2 it gives 3, not 5.
    proof: |
      import ml_dtypes, numpy as np, onnx.reference
      node = onnx.helper.make_node("QuantizeLinear", ["x", "scale", "zero"], ["y"])
      feeds = {"x": np.float32([3]), "scale": np.ones((), "f"), "zero": np.array(2, ml_dtypes.float8_e4m3fn)}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y[0] == 5
  - id: DequantizeLinear/values
    backend: onnx.reference
    when: ("float8" in T or "float4" in T) and x_zero_point is not None and any(x_zero_point != 0)
    reason: >-
      DequantizeLinear ignores the zero point of a 4-bit float, and that of an 8-bit float unless it rejects it. For
      3, a scale of 1 and a zero point of 2 it gives 3, not 1.
    proof: |
      import ml_dtypes, numpy as np, onnx.reference
      node = onnx.helper.make_node("DequantizeLinear", ["x", "scale", "zero"], ["y"])
      feeds = {"x": np.array([3], ml_dtypes.float4_e2m1fn), "scale": np.ones((), "f")}
      feeds["zero"] = np.array(2, ml_dtypes.float4_e2m1fn)
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y[0] == 1
  - id: DequantizeLinear/accepts-valid
    backend: onnx.reference
    when: >-
      "float8" in T and x_zero_point is not None and (x_zero_point.size == 0 or any(x_zero_point != 0))
    reason: >-
      DequantizeLinear rejects a zero point of an 8-bit float that is empty or not 0. The standard says that one is
      unusual there, and that the formula stays the same.
    raises: ValueError
    proof: |
      import ml_dtypes, numpy as np, onnx.reference
      node = onnx.helper.make_node("DequantizeLinear", ["x", "scale", "x"], ["y"])
      feeds = {"x": np.array(3, ml_dtypes.float8_e4m3fn), "scale": np.ones((), "f")}
      onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - &no-route
    id: Cast/accepts-valid
    backend: onnx.reference
    when: >-
      T != target and T not in dtypes("any") and target not in dtypes("any") and ("int" in T or "int" in target or T
      == "float8_e8m0fnu")
    reason: >-
      Cast raises TypeError between some small dtypes, such as int4 and uint4, since it leaves the conversion to
      ml_dtypes, which has none. Any two numeric types may be converted.
    raises: TypeError
    proof: |
      import ml_dtypes, numpy as np, onnx.reference
      node = onnx.helper.make_node("Cast", ["x"], ["y"], to=21)
      feeds = {"x": np.ones(1, ml_dtypes.int4)}
      onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *no-route, id: CastLike/accepts-valid}
  - id: CastLike/accepts-valid
    backend: onnx.reference
    when: opset >= 24
    reason: >-
      CastLike raises TypeError if it is given round_mode, which it has had since opset 24.
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("CastLike", ["x", "x"], ["y"], round_mode="up")
      feeds = {"x": np.float32([1])}
      onnx.reference.ReferenceEvaluator(node, opsets={"": 24}).run(None, feeds)
  - id: DequantizeLinear/accepts-valid
    backend: onnx.reference
    when: opset < 19
    reason: >-
      The evaluator has no DequantizeLinear before opset 19, and raises RuntimeError for every call.
    kind: missing
    raises: RuntimeError
    proof: |
      import onnx.parser, onnx.reference
      graph = 'g (int8[] x, float scale) => (float[] y) {y = DequantizeLinear(x, scale)}'
      onnx.reference.ReferenceEvaluator(onnx.parser.parse_model('<ir_version: 7, opset_import: ["": 13]>' + graph))
