versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: Resize/unsupported
    backend: torch
    when: T in ("float16", "bfloat16") and antialias and exclude_outside
    reason: Antialiased upsampling has no 16-bit kernel on the CPU.
  - id: AffineGrid/unsupported
    backend: torch
    when: bits(T) == 16 and 1 in size.values[2:]
    reason: affine_grid has no 16-bit kernel on the CPU for an extent of 1.
  - id: AffineGrid/values
    backend: torch
    when: bits(T) == 16 and max(size.values[2:]) > 2
    reason: >-
      affine_grid makes the pixels' centres in the 16-bit type, with several roundings. In bfloat16 the identity puts
      some of 73 centres over one ULP from where they lie.
    kind: accuracy
    proof: |
      import torch
      theta = torch.eye(2, 3)[None]
      y, want = (torch.affine_grid_generator(x, [1, 1, 2, 73], False).float() for x in (theta.bfloat16(), theta))
      assert ((y - want).abs() <= want.abs() / 128 + 1e-6).all()
  - id: GridSample/values
    backend: torch
    when: bits(T) == 16 and grid.dtype == T
    reason: >-
      On the CPU, grid_sample computes coordinates and weights in the 16-bit type. Where that type cannot hold the last
      index, it reads outside the image: the last of 308 ones in bfloat16 gives 0, or whatever lies beyond. It goes with
      GridSample's crash.
    kind: repeat
    proof: |
      import torch
      x, grid = torch.ones(1, 1, 12, 308, dtype=torch.bfloat16), torch.ones(1, 1, 1, 2, dtype=torch.bfloat16)
      assert torch.nn.functional.grid_sample(x, grid, align_corners=True).item() == 1
  - id: GridSample/crash
    backend: torch
    when: >-
      bits(T) == 16 and grid.dtype == T and (max(X.shape[2:]) > 2 / epsilon(T) or X.size >= 2**15 or len(layouts) > 0)
    reason: >-
      On the CPU, grid_sample reads outside a 16-bit image whose plane spans over 32,767 elements, or whose type cannot
      hold its last index, and that can kill the process.
    raises: SIGSEGV
    proof: |
      import torch
      x, grid = torch.ones(1, 1, 4100, 8200, dtype=torch.bfloat16), torch.rand(1, 30, 30, 2).bfloat16() * 2.2 - 1.1
      torch.nn.functional.grid_sample(x, grid, padding_mode="border", align_corners=True)
