versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: GroupNormalization/values
    backend: torch
    when: len(layouts) > 0 and X.ndim in (4, 5) and not all((level < 2 * sigma) & isfinite(sigma))
    reason: >-
      On channels-last input, group_norm takes the variance in one pass, and loses it beside a large mean. For
      [4096, 4097] in float32 it does not give [-1, 1], as it does on contiguous input.
    kind: accuracy
    proof: |
      import torch
      x = torch.tensor([4096.0, 4097.0]).repeat(2).view(1, 2, 1, 2).contiguous(memory_format=torch.channels_last)
      assert torch.allclose(torch.group_norm(x, 2)[0, 0, 0], torch.tensor([-1.0, 1.0]), atol=0.01)
  - id: LpPool/values
    backend: torch
    when: >-
      T == "float16"
      and (any(powers > highest(T)) or any((powers > 0) & (powers < tiny(T) * prod(kernel))))
    reason: >-
      lp_pool holds the powers in float16, where they overflow or underflow. For [181, 182] it gives infinity; the
      answer is 256.75.
    kind: accuracy
    proof: |
      import torch
      assert torch.nn.functional.lp_pool1d(torch.tensor([[[181, 182]]], dtype=torch.float16), 2, 2).isfinite().all()
  - id: LpPool/values
    backend: torch
    when: bits(T) == 16 and p not in (1, 2, 4, 8, 16)
    reason: lp_pool rounds 1 / p to 16 bits. In bfloat16 the 3-norm of [1024] is 1,040.
    kind: accuracy
    proof: |
      import torch
      assert torch.nn.functional.lp_pool1d(torch.tensor([[[1024]]], dtype=torch.bfloat16), 3, 1).item() == 1024
  - &no-kernel
    id: LpPool/unsupported
    backend: torch
    when: rank == 3 and bits(T) == 16
    reason: It is made from avg_pool3d, which has no 16-bit kernel on the CPU.
  - {<<: *no-kernel, id: LRN/unsupported, when: X.ndim > 3 and bits(T) == 16}
  - id: LRN/values
    backend: torch
    when: T == "float16" and (any(squares > highest(T)) or any(exponent > 9) or any(base < 0.001))
    reason: >-
      local_response_norm holds the squares in float16, where they overflow or underflow. For [300] and a size of 3 it
      gives 0; the answer is 106.
    kind: accuracy
    proof: |
      import torch
      assert torch.nn.functional.local_response_norm(torch.tensor([[[300]]], dtype=torch.float16), 3).item() > 100
  - id: LRN/values
    backend: torch
    when: bits(T) == 16 and cast(beta, T) != cast(beta, "float64")
    reason: >-
      local_response_norm rounds beta to 16 bits. In bfloat16, [1024] with a size and alpha of 1 and a beta of 1.3 gives
      1.60e-5; the answer is 1.53e-5.
    kind: accuracy
    proof: |
      import torch
      y = torch.nn.functional.local_response_norm(torch.tensor([[[1024]]], dtype=torch.bfloat16), 1, 1.0, 1.3)
      assert abs(y.item() * 2**16 - 1) < 0.02
  - id: LRN/accepts-valid
    backend: torch
    when: X.ndim > 4 and len(layouts) > 0
    reason: local_response_norm raises RuntimeError for a transposed input of five or more dimensions.
    raises: RuntimeError
    proof: |
      import torch
      torch.nn.functional.local_response_norm(torch.ones(1, 1, 1, 2, 2).transpose(3, 4), 3)
  - &narrow
    id: NegativeLogLikelihoodLoss/values
    backend: torch
    when: bits(T) == 16 and reduction != "none" and (sum(kept) > 2 or sum(losses) > highest(T))
    reason: >-
      nll_loss sums the losses and the weights in their 16-bit type. In float16 the mean of 1,024 losses of 100 is
      infinity.
    kind: accuracy
    proof: |
      import torch
      x = torch.full((1024, 1), -100, dtype=torch.float16)
      assert torch.nn.functional.nll_loss(x, torch.zeros(1024, dtype=torch.int64)).item() == 100
  - <<: *narrow
    id: SoftmaxCrossEntropyLoss/values
    when: bits(T) == 16 and reduction != "none" and (sum(kept) > 2 or weights is not None or any(abs(scores) > 2**13))
  - id: SoftmaxCrossEntropyLoss/values
    backend: torch
    when: T == "float16" and scores.shape[1] > 65504
    reason: >-
      log_softmax holds its sum in float16. For 65,536 zeros the loss is infinity; the answer is 11.09. It goes with
      LogSoftmax's sum.
    kind: repeat
    proof: |
      import torch
      x = torch.zeros(1, 65536, dtype=torch.float16)
      assert torch.nn.functional.cross_entropy(x, torch.tensor([0])).isfinite()
