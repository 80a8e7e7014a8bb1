versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - &early
    id: Cosh/values
    backend: torch
    when: T != "float16" and any((magnitude(input) > log(highest(T))) & (magnitude(input) < log(highest(T)) + 0.7))
    reason: >-
      The vectorised cosh and sinh overflow as soon as exp does. For 64 elements of 89 in float32 they give inf; the
      answer is 2.24e38, as they give for one.
    kind: accuracy
    symptoms: [infinity]
    proof: |
      import torch
      x = torch.full([64], 89.0)
      assert x.cosh().isfinite().all() or x.sinh().isfinite().all()
  - {<<: *early, id: Sinh/values}
  - id: Log1p/values
    backend: torch
    when: bits(T) > 16 and any((input != 0) & (magnitude(input) <= 2 * tiny(T) * epsilon(T)))
    reason: >-
      log1p loses the last bits of a subnormal. For 1e-45 in float32 it gives 0; the answer is 1e-45, and the standard
      says that small results must be preserved.
    kind: accuracy
    symptoms: [zero]
    proof: |
      import torch
      assert torch.tensor(1e-45).log1p() > 0
  - id: GeGLU/values
    backend: torch
    when: T in ("float32", "bfloat16") and approximate == "none" and any(A >= 2.0**127)
    reason: >-
      On some processors, though not with AVX2 alone, gelu of more than one element overflows in the top binade. For a
      gate of [3e38, 1] in float32 and a value of zero it gives [nan, 0]; the answer is [0, 0]. It goes with Gelu's
      overflow.
    kind: repeat
    symptoms: [infinity, nan]
    proof: |
      import torch
      assert (torch.nn.functional.gelu(torch.tensor([3e38, 1])) * 0 == 0).all()
  - &wide
    id: Shrink/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64")
    reason: torch has no kernel for these dtypes.
  - {<<: *wide, id: CumProd/unsupported}
  - {<<: *wide, id: ReduceL1/unsupported}
  - {<<: *wide, id: ReduceLogSum/unsupported}
  - {<<: *wide, id: ReduceSumSquare/unsupported}
