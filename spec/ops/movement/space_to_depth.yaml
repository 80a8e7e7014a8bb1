op: SpaceToDepth
summary: Fold square blocks of an image into channels, among which the place in the block varies slowest.
extends: blocks
inputs:
  input: {shape: "[extent(), extent(), extent() * blocksize, extent() * blocksize]"}
outputs:
  output: {shape: "[input.shape[0], input.shape[1] * blocksize ** 2, *[n // blocksize for n in input.shape[2:]]]"}
errors:
  divisible-height: input.shape[2] % blocksize != 0
  divisible-width: input.shape[3] % blocksize != 0
laws:
  depth-to-space-undoes-it: DepthToSpace(output, blocksize=blocksize) == input
typical:
  focus:
    {c: [16, 3], h: [8, 16], w: [16, 48], blocksize: "one_of(2, 2, 4)", input: "[1, c, h * blocksize, w * blocksize]"}
examples:
  - &two-channels
    input: [[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]]
    blocksize: 2
    output: {shape: [1, 8, 1, 1], data: [1, 5, 2, 6, 3, 7, 4, 8]}
opsets:
  from 28:
    summary: Fold square blocks of an image into channels. The place in the block varies slowest in DCR, fastest in CRD.
    attrs:
      mode: {type: string, default: DCR, draw: 'one_of("DCR", "CRD")'}
    errors:
      known-mode: mode not in ("DCR", "CRD")
    laws:
      depth-to-space-undoes-it: DepthToSpace(output, blocksize=blocksize, mode=mode) == input
    examples:
      - *two-channels
      - {<<: *two-channels, mode: CRD, output: {shape: [1, 8, 1, 1], data: [1, 2, 3, 4, 5, 6, 7, 8]}}
