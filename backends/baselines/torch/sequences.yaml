versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: TensorScatter/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64", "float8_e8m0fnu") and write_indices is not None
    reason: torch has no kernel for these dtypes.
