versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - &offsets
    id: MatMulInteger/values
    backend: torch
    when: ("far" in layouts or "far-last" in layouts) and T == B.dtype == "int8" and A.ndim == B.ndim == 2
    reason: >-
      _int_mm counts offsets in 32 bits. With rows that are over 2^32 elements apart, it reads other memory.
    proof: |
      import mmap, numpy as np, torch
      memory = mmap.mmap(-1, 2**32 + 64, flags=mmap.MAP_PRIVATE | getattr(mmap, "MAP_NORESERVE", 0x4000))
      a = torch.from_numpy(np.frombuffer(memory, np.int8)).as_strided((2, 1), (2**32 + 1, 1)).fill_(1)
      assert torch._int_mm(a, torch.ones(1, 1, dtype=torch.int8)).tolist() == [[1], [1]]
