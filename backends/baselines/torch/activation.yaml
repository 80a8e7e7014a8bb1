versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: Gelu/values
    backend: torch
    when: T in ("float32", "bfloat16") and approximate == "none" and any(X >= 2.0**127)
    reason: >-
      On some processors, though not with AVX2 alone, gelu of more than one element overflows in the top binade.
      For [3e38, inf] in float32 it gives [inf, nan]; the answer is [3e38, inf].
    symptoms: [infinity, nan]
    proof: |
      import torch
      x = torch.tensor([3e38, float("inf")])
      assert torch.equal(torch.nn.functional.gelu(x), x)
  - id: HardSwish/values
    backend: torch
    when: T != "float16" and any(isfinite(X) & (magnitude(X) >= highest(T) / 6) & (X > 0))
    reason: >-
      hardswish multiplies by 6 before it divides by 6, and overflows.
      For 1e38 in float32 it gives inf; the answer is 1e38.
    symptoms: [infinity]
    proof: |
      import torch
      assert torch.nn.functional.hardswish(torch.tensor([1e38])).isfinite().all()
  - id: PRelu/values
    backend: torch
    when: T in FLOATS and any((X == 0) & ~isfinite(slope))
    reason: prelu applies the slope to zero too. For 0 with a slope of inf it gives nan; the answer is 0.
    kind: ours
    symptoms: [nan]
    proof: |
      import torch
      assert torch.prelu(torch.zeros(1), torch.tensor([float("inf")]))[0] == 0
  - {id: PRelu/unsupported, backend: torch, when: T not in FLOATS, reason: torch has no kernel for integers.}
