versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - &wide
    id: Less/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64")
    reason: torch has no kernel for these dtypes.
  - {<<: *wide, id: LessOrEqual/unsupported}
  - {<<: *wide, id: Greater/unsupported}
  - {<<: *wide, id: GreaterOrEqual/unsupported}
  - {<<: *wide, id: BitwiseNot/unsupported}
  - {<<: *wide, id: BitShift/unsupported}
  - <<: *wide
    id: IsInf/unsupported
    when: bits(T) == 8 and (T != "float8_e5m2" or detect_negative != detect_positive)
