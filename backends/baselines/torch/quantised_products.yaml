versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: MatMulInteger/values
    backend: torch
    when: ("far" in layouts or "far-last" in layouts) and T == B.dtype == "int8" and A.ndim == B.ndim == 2
    reason: >-
      _int_mm counts offsets in 32 bits. With rows that are over 2^32 elements apart, it reads other memory.
    proof: |
      import mmap, numpy as np, torch
      memory = mmap.mmap(-1, 2**32 + 64, flags=mmap.MAP_PRIVATE | getattr(mmap, "MAP_NORESERVE", 0x4000))
      a = torch.from_numpy(np.frombuffer(memory, np.int8)).as_strided((2, 1), (2**32 + 1, 1)).fill_(1)
      assert torch._int_mm(a, torch.ones(1, 1, dtype=torch.int8)).tolist() == [[1], [1]]
  - id: MatMulInteger/values
    backend: torch
    when: >-
      T == B.dtype == "int8" and A.ndim == B.ndim == 2 and not of_rows + of_columns and len(layouts) > 0
      and (1 in A.shape + B.shape or "broadcast" in layouts or "broadcast-last" in layouts)
    reason: >-
      _int_mm gives garbage if an operand's rows are fewer elements apart than they are long, as in a transposed column
      or a broadcast row. For [[1, 2]] times [[3], [4]] the answer is 11.
    proof: |
      import torch
      a, b = torch.tensor([[1], [2]], dtype=torch.int8).T, torch.tensor([[3], [4]], dtype=torch.int8)
      assert torch._int_mm(a, b).item() == 11
