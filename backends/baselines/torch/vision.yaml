versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: Resize/unsupported
    backend: torch
    when: T in ("float16", "bfloat16") and antialias and exclude_outside
    reason: Antialiased upsampling has no 16-bit kernel on the CPU.
