versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: Attention/values
    backend: torch
    when: softcap == 0 and not all([x is None or all(isfinite(x)) for x in (Q, K, past_key)])
    symptoms: [lost nan]
    reason: >-
      scaled_dot_product_attention takes a row of scores that are all NaN for one that is masked. A query of NaN gives
      0; the answer is NaN.
    proof: |
      import torch
      x = torch.ones(1, 1, 1, 1)
      assert torch.nn.functional.scaled_dot_product_attention(x * torch.nan, x, x).isnan().all()
  - id: Attention/values
    backend: torch
    when: >-
      softcap == 0 and (attn_mask is not None or nonpad_kv_seqlen is not None or left_window_size >= 0)
      and any([x is not None and not all(abs(x) < 1e9) for x in (Q, K, past_key)])
    symptoms: [nan]
    reason: >-
      scaled_dot_product_attention adds the mask to the scores, so a query that sees no key gives NaN if a hidden score
      is not finite. The standard gives such a query zeros.
    kind: ours
    proof: |
      import torch
      x, mask = torch.ones(1, 1, 1, 1), torch.tensor([[False]])
      assert torch.nn.functional.scaled_dot_product_attention(x, x * torch.inf, x, mask) == 0
  - id: Attention/values
    backend: torch
    when: softcap == 0 and length == 0 and not sum(abs(cast(Q, "float64"))) < highest(T)
    symptoms: [nan]
    reason: >-
      With no keys, scaled_dot_product_attention gives NaN everywhere if the sum of all the queries is not finite. Two
      float16 queries of 60,000 give NaN; the answer is 0, as it gives for smaller ones.
    proof: |
      import torch
      q, none = torch.full((1, 1, 2, 1), 60000.0).half(), torch.ones(1, 1, 0, 1).half()
      assert (torch.nn.functional.scaled_dot_product_attention(q, none, none) == 0).all()
  - id: Einsum/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64")
    reason: torch has no product of matrices for these dtypes.
  - id: Einsum/accepts-valid
    backend: torch
    when: T not in FLOATS and T != "int64" and stages > 0
    reason: >-
      einsum widens an operand to int64 when it sums an axis that no other has, and then cannot combine it with the
      rest. "ij,j->" fails for int32.
    raises: RuntimeError
    proof: |
      import torch
      a = torch.ones(2, 2, dtype=torch.int32)
      torch.einsum("ij,j->", a, a[0])
  - id: CausalConvWithState/values
    backend: torch
    when: >-
      T == "bfloat16"
      and any([any((x != 0) & (abs(x) < tiny(T))) for x in (input, weight, past_state) if x is not None])
    reason: >-
      On processors with bfloat16 instructions, depthwise convolutions read subnormal operands as zero. 2^100 times a
      weight of 2^-130 gives 0; the answer is 2^-30. It goes with Conv's flushing.
    kind: repeat
    proof: |
      import torch
      x, w = (torch.full((1, 1, 1), 2.0**n, dtype=torch.bfloat16) for n in (100, -130))
      assert torch.cpu._is_avx512_bf16_supported(), "this processor cannot show the fault"
      assert torch.conv1d(x, w) == 2.0**-30
