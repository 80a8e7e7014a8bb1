versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: MatMul/values
    backend: torch
    when: T == "bfloat16" and any([any((x != 0) & (abs(x) < tiny(T))) for x in (A, B)])
    reason: >-
      On processors with bfloat16 instructions, larger products read subnormal operands as zero, and small ones do
      not. A 64 x 64 matrix of 2^100 times one of 2^-130 gives 0; the answer is 2^-24.
    kind: flushing
    proof: |
      import torch
      a, b = (torch.full((64, 64), 2.0**n, dtype=torch.bfloat16) for n in (100, -130))
      assert torch.cpu._is_avx512_bf16_supported(), "this processor cannot show the fault"
      assert (a @ b)[0, 0] == 2.0**-24
  - id: Gemm/values
    backend: torch
    when: T == "bfloat16" and any([any((x != 0) & (abs(x) < tiny(T))) for x in (A, B, C) if x is not None])
    reason: addmm reads subnormal bfloat16 operands as zero where matmul does, and gives 0 for 2^-24 on the same input.
    kind: repeat
    proof: |
      import torch
      a, b = (torch.full((64, 64), 2.0**n, dtype=torch.bfloat16) for n in (100, -130))
      assert torch.cpu._is_avx512_bf16_supported(), "this processor cannot show the fault"
      assert torch.addmm(a.new_zeros(()), a, b)[0, 0] == 2.0**-24
  - &flushed
    id: Conv/values
    backend: torch
    when: T == "bfloat16" and any([any((x != 0) & (abs(x) < tiny(T))) for x in (X, W)])
    reason: >-
      On processors with bfloat16 instructions, convolutions read subnormal operands as zero.
      Infinity times a weight of 2^-130 gives NaN; the answer is infinity.
    kind: flushing
    proof: |
      import torch
      x = torch.full((1, 1, 1), torch.inf, dtype=torch.bfloat16)
      w = torch.full((2, 1, 1), 2.0**-130, dtype=torch.bfloat16)
      assert torch.cpu._is_avx512_bf16_supported(), "this processor cannot show the fault"
      assert torch.conv1d(x, w).isinf().all()
  - <<: *flushed
    id: ConvTranspose/values
    proof: |
      import torch
      x = torch.full((2, 2, 2, 2), torch.inf, dtype=torch.bfloat16)
      w = torch.full((2, 2, 2, 2), 2.0**-130, dtype=torch.bfloat16)
      assert torch.cpu._is_avx512_bf16_supported(), "this processor cannot show the fault"
      assert torch.conv_transpose2d(x, w).isinf().all()
    kind: repeat
  - id: Conv/values
    backend: torch
    when: T == "bfloat16" and not all(isfinite(X))
    reason: >-
      On processors with bfloat16 instructions, an input that is not finite can turn results into NaN.
      [1, inf] through the filters [1, 2] and [3, 4] gives NaN twice; the answer is infinity.
    proof: |
      import torch
      x = torch.tensor([[[1, torch.inf]]], dtype=torch.bfloat16)
      w = torch.tensor([[[1, 2]], [[3, 4]]], dtype=torch.bfloat16)
      assert torch.cpu._is_avx512_bf16_supported(), "this processor cannot show the fault"
      assert torch.conv1d(x, w).isinf().all()
  - id: Conv/values
    backend: torch
    when: T == "bfloat16" and not all(isfinite(W)) and any(window_sizes(slides) < prod(kernel))
    reason: >-
      On processors with bfloat16 instructions, an infinite weight and padding give NaN even where they do not meet.
      [1], padded by 1, through the filters [-inf] and [2] gives NaN in the middle; the answer is -infinity. It goes
      with the NaN that Conv gives for such an input.
    kind: repeat
    proof: |
      import torch
      x = torch.ones((1, 1, 1), dtype=torch.bfloat16)
      w = torch.tensor([[[-torch.inf]], [[2]]], dtype=torch.bfloat16)
      assert torch.cpu._is_avx512_bf16_supported(), "this processor cannot show the fault"
      assert torch.conv1d(x, w, padding=1)[0, 0, 1] == -torch.inf
  - id: ConvTranspose/values
    backend: torch
    when: T == "bfloat16" and not all(isfinite(X))
    reason: >-
      On processors with bfloat16 instructions, an infinite or NaN input spreads NaN to outputs that it does not reach.
      [[1, 2], [3, inf]] through [[1, 2], [3, 4]] with strides (2, 1) gives NaN at (2, 0); the answer is 3. It goes with
      the NaN that Conv gives for such an input.
    kind: repeat
    proof: |
      import torch
      x = torch.tensor([[[[1, 2], [3, torch.inf]]]], dtype=torch.bfloat16)
      w = torch.tensor([[[[1, 2], [3, 4]]]], dtype=torch.bfloat16)
      assert torch.cpu._is_avx512_bf16_supported(), "this processor cannot show the fault"
      assert torch.conv_transpose2d(x, w, stride=(2, 1))[0, 0, 2, 0] == 3
  - &statistics
    id: InstanceNormalization/values
    backend: torch
    when: >-
      bits(T) == 16 and (terms > 1 or epsilon < 1e-9)
      and (terms > 32 or not all(
        (level < 4 * sigma) & isfinite(sigma) & (gain * level < 4 * (gain * abs(centred) + shift * sigma))))
    reason: >-
      instance_norm rounds its statistics to 16 bits before it uses them. For [221, 222] in bfloat16, with scale 3
      and bias 4, it gives [-2, 4]; the answer is [1, 7].
    kind: accuracy
    fails: 0.25
    proof: |
      import torch
      x, scale, bias = (torch.tensor(v, dtype=torch.bfloat16) for v in ([[[221, 222]]], [3], [4]))
      assert torch.nn.functional.instance_norm(x, weight=scale, bias=bias).tolist() == [[[1, 7]]]
  - {<<: *statistics, when: bits(T) == 16 and terms > 1, error: {bounds: 4}}
  - id: MaxPool/values
    backend: torch
    when: rank == 3 and len(layouts) > 0 and any(X == (-inf if T in FLOATS else lowest(T)))
    reason: >-
      Channels-last max_pool3d leaves the depth out of the index of a window that holds only the lowest value.
      For [0, -inf] along the depth, with a kernel of 1, it gives the indices [0, 0]; the answer is [0, 1].
    proof: |
      import torch
      x = torch.tensor([0, -torch.inf]).repeat(2).view(1, 2, 2, 1, 1).contiguous(memory_format=torch.channels_last_3d)
      _, indices = torch.nn.functional.max_pool3d(x, 1, return_indices=True)
      assert indices[0, 0].flatten().tolist() == [0, 1]
  - id: MaxPool/accepts-valid
    backend: torch
    when: bits(T) == 8 and len(layouts) > 0 and window_cost(slides) > 127
    reason: Channels-last max pooling of 8-bit integers raises RuntimeError for a plane of more than 127 elements.
    raises: RuntimeError
    proof: |
      import torch
      x = torch.zeros(1, 2, 8, 16, dtype=torch.int8).contiguous(memory_format=torch.channels_last)
      torch.nn.functional.max_pool2d(x, 1)
  - &wide
    id: MatMul/unsupported
    backend: torch
    when: T in ("uint32", "uint64")
    reason: torch has no kernel for these dtypes.
  - {<<: *wide, id: Gemm/unsupported}
  - &on-cuda
    id: MatMul/unsupported
    backend: torch@cuda*
    device: "*"
    when: T in ("int32", "int64")
    reason: torch multiplies no integer matrices on CUDA.
  - {<<: *on-cuda, id: Gemm/unsupported}
  - id: AveragePool/unsupported
    backend: torch
    when: rank == 3 and bits(T) == 16
    reason: avg_pool3d has no 16-bit kernel on the CPU.
  - &offsets
    id: MatMul/crash
    backend: torch
    when: >-
      ("far" in layouts or "far-last" in layouts)
      and (T not in FLOATS or 1 in (A.ndim, B.ndim) or 1 in (*A.shape[-2:], *B.shape[-2:]))
    reason: >-
      Products of integers, and those of a matrix and a vector, count offsets in 32 bits. With an integer matrix whose
      rows are 2^31 elements apart, the process dies of SIGSEGV or the result is wrong.
    raises: SIGSEGV
    proof: |
      import mmap, numpy as np, torch
      memory = mmap.mmap(-1, 8 * (2**32 + 8), flags=mmap.MAP_PRIVATE | getattr(mmap, "MAP_NORESERVE", 0x4000))
      b = torch.from_numpy(np.frombuffer(memory, np.int64)).as_strided((3, 1), (2**31 + 1, 1))
      torch.tensor([1, 2, 3]) @ b
  - {<<: *offsets, id: MatMul/values}
  - {<<: *offsets, id: Gemm/crash}
  - {<<: *offsets, id: Gemm/values}
  - &far-infinity
    id: MatMul/values
    backend: torch
    when: T == "bfloat16" and ("far" in layouts or "far-last" in layouts) and (any(isinf(A)) or any(isinf(B)))
    reason: >-
      With rows 2^32 elements apart, a bfloat16 product can turn an infinity into NaN. Ninety ones and an infinity,
      times ones, give nan; the answer is inf, as it gives for close rows.
    symptoms: [nan]
    proof: |
      import mmap, numpy as np, torch
      memory = mmap.mmap(-1, 2 * (2**32 + 256), flags=mmap.MAP_PRIVATE | getattr(mmap, "MAP_NORESERVE", 0x4000))
      a = torch.from_numpy(np.frombuffer(memory, np.int16)).view(torch.bfloat16).as_strided((2, 91), (2**32 + 108, 1))
      a.fill_(1)[1, -1] = torch.inf
      assert (a @ a.new_ones(91, 23))[1].isinf().all()
  - {<<: *far-infinity, id: Gemm/values}
  - id: LogSoftmax/values
    backend: torch
    when: T == "float16" and input.shape[axis] > 65504
    reason: log_softmax holds its sum in float16. For 65,536 zeros it gives -inf; the answer is -11.09.
    kind: accuracy
    proof: |
      import torch
      assert torch.zeros(65536, dtype=torch.float16).log_softmax(0).isfinite().all()
