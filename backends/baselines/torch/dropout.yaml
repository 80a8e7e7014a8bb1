versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: Dropout/dtype
    backend: torch
    when: data.size == 0
    reason: native_dropout gives an empty tensor a mask of its own dtype. For float32[0] the mask should be bool[0].
    proof: |
      import torch
      assert torch.native_dropout(torch.empty(0), 0.5, False)[1].dtype == torch.bool
