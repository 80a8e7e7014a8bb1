op: DepthToSpace
summary: Spread channels over square blocks of an image. The place in the block varies slowest in DCR, fastest in CRD.
extends: blocks
inputs:
  input: {shape: "[extent(), extent() * blocksize ** 2, extent(), extent()]"}
attrs:
  mode: {type: string, default: DCR, draw: 'one_of("DCR", "CRD")'}
outputs:
  output: {shape: "[input.shape[0], input.shape[1] // blocksize ** 2, *[n * blocksize for n in input.shape[2:]]]"}
errors:
  known-mode: mode not in ("DCR", "CRD")
  divisible: input.shape[1] % blocksize ** 2 != 0
laws:
  space-to-depth-undoes-it: {holds: "SpaceToDepth(output, blocksize=blocksize) == input", when: mode == "DCR"}
typical:
  pixel-shuffle:
    {c: [16, 3], h: [8, 16], w: [16, 48], blocksize: "one_of(2, 2, 3, 4)", input: "[1, c * blocksize**2, h, w]"}
examples:
  - input: &eight {shape: [1, 8, 1, 1], data: [1, 2, 3, 4, 5, 6, 7, 8]}
    blocksize: 2
    output: [[[[1, 3], [5, 7]], [[2, 4], [6, 8]]]]
  - {input: *eight, blocksize: 2, mode: CRD, output: [[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]]}
