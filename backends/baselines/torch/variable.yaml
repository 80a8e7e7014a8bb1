versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - &wide
    id: AssignAddVariable/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64")
    reason: torch has no kernel for these dtypes.
  - {<<: *wide, id: ResourceScatterAdd/unsupported}
  - <<: *wide
    id: ResourceGather/unsupported
    when: T in ("uint16", "uint32", "uint64") and variable.ndim == 1
