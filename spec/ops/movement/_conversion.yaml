# A conversion to the dtype `target`. `by_way_of_single` is the operator's own result on `halfway`.
source: ONNX
note: >-
  A float of under 32 bits may be reached directly or through float32. saturate "only applies" to 8-bit floats, and
  round_mode to float8_e8m0fnu, so for another dtype a backend may ignore or refuse any value but the default.
  Before opset 24, an infinity becomes NaN in the fnuz types, saturated or not.
dtypes: [any, small, float6]
data: [odd]
let:
  wide: cast(input, "float64")
  single: cast(cast(input, "float32"), "float64")
  halfway: where(isinf(single), wide, single)
  rounded_to_a_tie: (single / ulp(single) % 1 == 0.5) & ((single != wide) | (T not in FLOATS and abs(wide) > 2 ** 53))
  fits: (wide >= lowest(target)) & (wide <= highest(target)) & (wide < highest(target) + 1)
  to_e8m0: target == "float8_e8m0fnu"
  rounds_into_range: (wide > 0) & (wide < 1) if round_mode == "up" else (wide > 1) & (wide < 2 * highest(target))
  rounded_twice: >-
    [by_way_of_single] if bits(T) > 16 and ("int" in T or any(isfinite(wide) & (halfway != wide))) else []
draw:
  whole: extents()
inputs:
  input: {values: "abs(near_boundaries(whole, target)) if to_e8m0 else near_boundaries(whole, target)"}
attrs:
  saturate: {type: int, default: 1, draw: 'one_of(1, 0) if "float8" in target else 1'}
outputs:
  output:
    note: >-
      A float becomes a 4-bit or 2-bit integer by truncation or, as ONNX's notes on those types have it, by rounding.
      Floats of 4 and 6 bits always saturate. A cast of float8_e5m2 to itself may keep an infinity.
    view: true
    dtype: target
    shape: input.shape
    slack: where(rounded_to_a_tie, ulp(single), 0) if target in ("float16", "bfloat16") and bits(T) > 16 else 0
    also: >-
      [wide] if T == target == "float8_e5m2" and any(isinf(wide))
      else [] if target in dtypes("any") else ([rint(wide)] if "float" in T else []) if "int" in target
      else [*rounded_twice, where(rounds_into_range & ~fits, where(wide < 1, lowest(target), highest(target)), r)]
      if to_e8m0 and not saturate and round_mode != "nearest" else rounded_twice
    undefined: >-
      "float" in T and where(fits, False, True) if "int" in target
      else signbit(wide) & ~isnan(wide) if to_e8m0 else bits(target) < 8 and isnan(wide)
    why_undefined: >-
      The standard leaves open a float that does not fit an integer type, a negative number in float8_e8m0fnu, and NaN
      in a float that has none.
undefined:
  other-type: target not in dtypes("any", "small", "float6")
  saturate-without-float8: saturate != 1 and not (saturate == 0 and "float8" in target)
  round-mode-without-e8m0: round_mode != "up" and not to_e8m0
opsets:
  before 19: {attrs: {saturate: null}}
  from 24:
    attrs:
      round_mode: {type: string, default: up, draw: 'one_of("up", "nearest", "down") if to_e8m0 else "up"'}
    errors:
      known-round-mode: to_e8m0 and round_mode not in ("up", "nearest", "down")
