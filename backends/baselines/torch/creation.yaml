versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: EyeLike/unsupported
    backend: torch
    when: target in ("uint16", "uint32", "uint64") and (k == 0 or input.size == 0)
    reason: torch has no kernel for these dtypes.
