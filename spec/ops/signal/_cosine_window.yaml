# A window that is a sum of cosines. A spec that extends it defines `exact`, itself in float64.
extends: generated
note: The standard's own definition computes in float32, whatever the output's dtype. Integers are truncated.
let:
  bound: 8 * epsilon("float32") * height
  height: 1
inputs:
  size: {host: true, values: extent(max=70000)}
attrs:
  periodic: {type: int, default: 1, draw: "one_of(1, 0) if size != 1 else 1"}
outputs:
  output:
    shape: "[size.value]"
    accuracy: bound + coarse * abs(r)
    also: "[] if target in FLOATS else [trunc(exact - bound), trunc(exact + bound)]"
errors:
  one-size: size.size != 1
  size-not-negative: size.values[0] < 0
undefined:
  scalar: size.ndim
  other-flag: periodic not in (0, 1)
  no-period: size.value == 1 and not periodic
  size-not-a-float32: size.value > 2**24
typical:
  frame: {n: [400, 1024], size: n}
