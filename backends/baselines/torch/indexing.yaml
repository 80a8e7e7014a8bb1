versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - &wide
    id: GatherElements/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64")
    reason: torch has no kernel for these dtypes.
  - {<<: *wide, id: ScatterElements/unsupported}
  - {<<: *wide, id: ScatterND/unsupported}
  - {<<: *wide, id: NonZero/unsupported}
  - {<<: *wide, id: TopK/unsupported}
  - <<: *wide
    id: Gather/unsupported
    when: T in ("uint16", "uint32", "uint64") and data.ndim == 1
  - <<: *wide
    id: Compress/unsupported
    when: T in ("uint16", "uint32", "uint64") and (input.ndim == 1 or axis is None)
