versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: Unique/accepts-valid
    backend: torch
    when: axis is not None and 0 in without(X.shape, axis)
    reason: >-
      unique refuses slices that have no elements. For shape [2, 0] along axis 0 it raises; the two slices are equal, so
      the answer has shape [1, 0].
    raises: RuntimeError
    proof: |
      import torch
      assert torch.unique(torch.empty(2, 0), dim=0).shape == (1, 0)
  - id: Unique/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64") and axis is None and X.size >= 2**15
    reason: torch has no kernel that sorts a long vector of these dtypes.
