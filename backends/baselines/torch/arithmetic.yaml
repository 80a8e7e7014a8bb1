versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: Erf/values
    backend: torch
    when: T in ("float16", "bfloat16") and any((input != 0) & (magnitude(input) < 1.25e-4))
    reason: >-
      On the CPU, 16-bit erf has an absolute error of about 2e-7, which swamps small results.
      For erf(1e-10) in bfloat16 it gives 0; the answer is 1.128e-10.
    error: {absolute: 3.0e-07}
    proof: |
      import torch
      x = torch.full((64,), 1e-10, dtype=torch.bfloat16)
      assert 1.1e-10 < torch.erf(x)[0].item() < 1.2e-10
  - id: Mod/values
    backend: torch
    when: T in ("float32", "float64", "bfloat16") and any(isinf(A / B) & isfinite(A) & (B != 0))
    reason: >-
      On the CPU, vectorised fmod gives NaN where the quotient overflows.
      For fmod(1e308, 0.5) in float64 it gives nan; the answer is 0.
    symptoms: [nan]
    proof: |
      import torch
      x = torch.full((64,), 1e308, dtype=torch.float64)
      assert torch.fmod(x, torch.full_like(x, 0.5))[0] == 0
  - id: Mod/values
    backend: torch
    when: T in FLOATS and fmod == 0 and any(signbit(A) != signbit(B))
    reason: remainder gives a zero the sign of the dividend. For 2.0 and -2.0 it gives 0.0; the answer is -0.0.
    symptoms: [sign of zero]
    proof: |
      import torch
      assert torch.remainder(torch.tensor(2.0), torch.tensor(-2.0)).signbit()
  - &wide
    id: Add/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64")
    reason: torch has no kernel for these dtypes.
  - {<<: *wide, backend: torch@cuda*, device: "*"}
  - {<<: *wide, id: Sub/unsupported}
  - {<<: *wide, id: Div/unsupported}
  - {<<: *wide, id: Mod/unsupported}
  - {<<: *wide, id: Max/unsupported}
  - {<<: *wide, id: Min/unsupported}
  - {<<: *wide, id: Abs/unsupported}
  - {<<: *wide, id: Sign/unsupported}
  - {<<: *wide, id: Clip/unsupported}
