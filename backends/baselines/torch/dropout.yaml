versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: Dropout/dtype
    backend: torch
    when: data.size == 0
    reason: native_dropout gives an empty tensor a mask of its own dtype. For float32[0] the mask should be bool[0].
    kind: ours
    proof: |
      import torch
      assert torch.native_dropout(torch.empty(0), 0.5, False)[1].dtype == torch.bool
  - id: Dropout/accepts-valid
    backend: torch
    when: T not in FLOATS and training
    reason: native_dropout cannot multiply an 8-bit float by its mask. With a ratio of 0 the answer is the input.
    raises: RuntimeError
    proof: |
      import torch
      torch.native_dropout(torch.ones(1).to(torch.float8_e5m2), 0.0, True)
