versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - &no-transforms
    id: DFT/accepts-valid
    backend: torch
    when: 0 in without(input.shape, given)
    reason: With MKL, a transform of an empty batch raises an error about its configuration.
    raises: RuntimeError
    proof: |
      import torch
      assert torch.fft.fft(torch.zeros(0, 4)).shape == (0, 4)
  - {<<: *no-transforms, id: STFT/accepts-valid, when: "signal.shape[0] == 0"}
  - &one-point
    id: HannWindow/values
    backend: torch
    when: size.value == 1
    reason: >-
      Every window of one point is 1. A periodic one should be the start of the symmetric window of two points, which
      for Hann's is 0.
    kind: ours
    proof: |
      import torch
      assert torch.hann_window(1, periodic=True)[0] == torch.hann_window(2, periodic=False)[0]
  - {<<: *one-point, id: HammingWindow/values}
  - {<<: *one-point, id: BlackmanWindow/values}
  - &halves
    id: HannWindow/values
    backend: torch
    when: target in ("float16", "bfloat16")
    reason: >-
      A 16-bit window is computed in 16 bits, its angles too. In bfloat16 the last of 1,024 points of Hann's window is
      0; the answer is 0.0000094.
    kind: accuracy
    proof: |
      import torch
      got, want = (torch.hann_window(1024, dtype=dtype)[-1].item() for dtype in (torch.bfloat16, torch.float64))
      assert want / 3 < got < want * 3, (got, want)
  - {<<: *halves, id: HammingWindow/values}
  - {<<: *halves, id: BlackmanWindow/values}
