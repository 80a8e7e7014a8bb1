versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - &wide
    id: DepthToSpace/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64")
    reason: torch has no kernel for these dtypes.
  - {<<: *wide, id: SpaceToDepth/unsupported}
  - {<<: *wide, id: Trilu/unsupported}
  - <<: *wide
    id: Slice/unsupported
    when: T in ("uint16", "uint32", "uint64") and min(strides, default=1) < 0
  - <<: *wide
    id: Pad/unsupported
    when: (T in ("bool", "uint16", "uint32", "uint64") or "float8" in T) and mode != "constant"
  - &unshuffle
    id: SpaceToDepth/shape
    backend: torch
    when: input.size == 0 and blocksize > 1
    reason: >-
      pixel_unshuffle leaves the shape of an empty tensor as it is. For shape [0, 1, 2, 2] and a factor of 2 it gives
      [0, 1, 2, 2]; the answer is [0, 4, 1, 1].
    proof: |
      import torch
      assert torch.pixel_unshuffle(torch.empty(0, 1, 2, 2), 2).shape == (0, 4, 1, 1)
  - {<<: *unshuffle, id: DepthToSpace/space-to-depth-undoes-it}
  - id: Range/shape
    backend: torch
    when: &overflow T == "int64" and abs(span) + abs(delta.value) > INT64_MAX
    reason: arange overflows as it counts its elements. For arange(0, 4, 2**63 - 1) it gives []; the answer is [0].
    proof: |
      import torch
      assert torch.arange(0, 4, 2**63 - 1).tolist() == [0]
  - id: Range/accepts-valid
    backend: torch
    when: *overflow
    reason: The same overflow. For arange(0, 2**63 - 1, 2**62) it raises; the answer is [0, 2**62].
    kind: repeat
    raises: RuntimeError
    proof: |
      import torch
      assert torch.arange(0, 2**63 - 1, 2**62).tolist() == [0, 2**62]
  - id: Range/values
    backend: torch
    when: T in ("float16", "bfloat16") and length >= 8
    reason: >-
      A 16-bit arange rounds the start of each vector before it adds the steps. From 5 in steps of 2 in bfloat16 it
      gives 262 for 263; the answer is 264.
    kind: accuracy
    proof: |
      import torch
      assert torch.arange(5, 324, 2, dtype=torch.bfloat16).equal(torch.arange(5.0, 324, 2).bfloat16())
