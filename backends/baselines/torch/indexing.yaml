versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - &wide
    id: GatherElements/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64")
    reason: torch has no kernel for these dtypes.
  - {<<: *wide, id: ScatterElements/unsupported}
  - {<<: *wide, id: ScatterND/unsupported}
  - {<<: *wide, id: NonZero/unsupported}
  - {<<: *wide, id: TopK/unsupported}
  - <<: *wide
    id: Gather/unsupported
    when: T in ("uint16", "uint32", "uint64") and data.ndim == 1
  - <<: *wide
    id: Compress/unsupported
    when: T in ("uint16", "uint32", "uint64") and (input.ndim == 1 or axis is None)
  - &narrow-mean
    id: ScatterElements/values
    backend: torch
    when: reduction == "mean" and T in ("float16", "bfloat16")
    reason: >-
      scatter_reduce rounds the sum of a mean to 16 bits before it divides. In float16 the mean of 60,000 and 60,000
      comes out as inf.
    kind: accuracy
    proof: |
      import torch
      x = torch.tensor([60000], dtype=torch.float16)
      assert x.scatter_reduce(0, torch.tensor([0]), x, "mean") == 60000
  - {<<: *narrow-mean, id: ScatterND/values}
  - &narrow-count
    id: ScatterElements/values
    backend: torch
    when: reduction == "mean" and T not in FLOATS and any(terms >= highest(T))
    reason: >-
      scatter_reduce counts the terms of a mean in their own dtype. In int8 the mean of 100 and 199 zeros comes out as
      -2; the answer is 0.
    proof: |
      import torch
      x, zeros = torch.tensor([100], dtype=torch.int8), torch.zeros(199, dtype=torch.int8)
      assert x.scatter_reduce(0, zeros.long(), zeros, "mean") == 0
  - {<<: *narrow-count, id: ScatterND/values}
