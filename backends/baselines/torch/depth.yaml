versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: ChannelShuffle/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64")
    reason: torch has no kernel for these dtypes.
