op: DequantizePacked
summary: Decode the bytes of a tensor in one of GGUF's quantised block formats.
note: The standard fixes each rounding in float32, and then converts once, so the result is exact.
source: ONNX
since: 29
dtypes: [uint8]
let:
  formats: >-
    [("q4_0", 32, 18), ("q4_1", 32, 20), ("q5_0", 32, 22), ("q5_1", 32, 24), ("q8_0", 32, 34), ("q8_1", 32, 36),
    ("q2_k", 256, 84), ("q3_k", 256, 110), ("q4_k", 256, 144), ("q5_k", 256, 176), ("q6_k", 256, 210),
    ("q8_k", 256, 292), ("iq2_xxs", 256, 66), ("iq2_xs", 256, 74), ("iq2_s", 256, 82), ("iq3_xxs", 256, 98),
    ("iq3_s", 256, 110), ("iq1_s", 256, 50), ("iq1_m", 256, 56), ("iq4_nl", 32, 18), ("iq4_xs", 256, 136),
    ("tq1_0", 256, 54), ("tq2_0", 256, 66), ("mxfp4", 32, 17), ("nvfp4", 64, 36), ("q1_0", 128, 18), ("q2_0", 64, 18)]
  chosen: '[row for row in formats if "gguf:" + row[0] == format]'
  block_elements: chosen[0][1]
  payload_bytes: prod(shape) // block_elements * chosen[0][2]
draw:
  rows: extents(max=3)
  blocks: extent()
inputs:
  x: {values: "integers([payload_bytes], 0, 255)"}
attrs:
  format: {type: string, required: true, draw: '"gguf:" + one_of(*formats)[0]'}
  output_dtype: {type: int, default: 1, draw: 'type_code(pick_dtype(FLOATS))'}
  shape: {type: ints, required: true, draw: "[*rows, blocks * block_elements]"}
outputs:
  y: {dtype: type_name(output_dtype), shape: shape}
errors:
  known-format: len(chosen) == 0
  float-output: type_name(output_dtype) not in FLOATS
  has-a-dimension: len(shape) == 0
  extents-not-negative: min(shape) < 0
  whole-blocks: shape[-1] % block_elements != 0
  payload-size: x.shape != (payload_bytes,)
typical:
  weights: {n: 8, k: 16, rows: [n], blocks: k}
examples:
  - x: [0x00, 0x40, 0x90, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0xFB]
    format: gguf:q4_0
    shape: [32]
    y: [-16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 14]
