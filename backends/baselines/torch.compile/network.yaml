versions: {torch: ["2.13"]}
device: cpu
known:
  - id: Conv/crash
    backend: torch.compile
    when: >-
      auto_pad in ("SAME_UPPER", "SAME_LOWER") or pads is not None and pads[:X.ndim - 2] != pads[X.ndim - 2:]
    reason: >-
      Inductor's vectorised padding loads whole vectors, and so reads past the end of its input. If the next page is
      not mapped, the process dies. The torch backend pads first where a convolution's pads are uneven.
    raises: SIGSEGV
    proof: |
      import ctypes, mmap, torch
      page = mmap.PAGESIZE
      memory = mmap.mmap(-1, 2 * page)
      start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
      ctypes.CDLL(None).mprotect(ctypes.c_void_p(start + page), page, 0)
      x = torch.frombuffer(memory, dtype=torch.float32, count=4, offset=page - 16)
      torch.compile(lambda x: torch.nn.functional.pad(x, (1, 0)))(x)
  - id: MatMul/dtype
    backend: torch.compile
    when: T not in FLOATS and max(A.ndim, B.ndim) > 2
    reason: >-
      A batched integer product whose first operand has one row comes out as int64. Eager torch keeps int32.
    proof: |
      import torch
      a, b = torch.ones(3, 1, 3, dtype=torch.int32), torch.ones(3, 3, 2, dtype=torch.int32)
      assert torch.compile(torch.bmm)(a, b).dtype == torch.bmm(a, b).dtype
  - id: MaxPool/accepts-valid
    also: [values]
    backend: torch.compile
    when: T not in FLOATS and any(X == lowest(T))
    reason: >-
      For a window of integers that are all the least value, max pooling gives an index in the padding, which may be
      negative. The torch backend then raises as it looks that index up.
    kind: wrong
    proof: |
      import torch
      def indices(x):
          return torch.nn.functional.max_pool2d(x, 3, 1, 1, return_indices=True)[1]
      x = torch.zeros(1, 1, 2, 2, dtype=torch.uint8)
      assert torch.equal(torch.compile(indices)(x), indices(x))
