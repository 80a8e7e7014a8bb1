versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: Col2Im/unsupported
    backend: torch
    when: T in SIGNED + UNSIGNED and input.size > 0
    reason: torch has no kernel for these dtypes.
