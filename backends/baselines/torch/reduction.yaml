versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - id: ReduceLogSumExp/values
    backend: torch
    when: T == "float16" and terms > 65504
    reason: logsumexp holds its sum in float16. For 65,536 zeros it gives inf; the answer is 11.09.
    kind: accuracy
    proof: |
      import torch
      assert torch.zeros(65536, dtype=torch.float16).logsumexp(0).isfinite()
  - &wide
    id: ReduceSum/unsupported
    backend: torch
    when: T in ("uint16", "uint32", "uint64")
    reason: torch has no kernel for these dtypes.
  - {<<: *wide, id: ReduceProd/unsupported}
  - {<<: *wide, id: ReduceMax/unsupported}
  - {<<: *wide, id: ReduceMin/unsupported}
  - {<<: *wide, id: ArgMax/unsupported}
  - {<<: *wide, id: ArgMin/unsupported}
  - {<<: *wide, id: CumSum/unsupported}
  - &integers
    id: ReduceMean/unsupported
    backend: torch
    when: T not in FLOATS
    reason: torch has this reduction for floats only.
  - {<<: *integers, id: ReduceL2/unsupported}
  - {<<: *integers, id: ReduceLogSumExp/unsupported}
  - id: ReduceSum/values
    backend: torch
    when: bits(T) == 16 and terms == data.size > 32768
    reason: >-
      With several threads, a sum of a whole 16-bit tensor rounds each thread's part to 16 bits. In bfloat16, 40,001
      ones and then 40,000 minus ones give 0; the answer is 1. The suite asks for a float32 accumulator.
    kind: accuracy
    proof: |
      import torch
      assert torch.get_num_threads() > 1, "one thread cannot show the fault"
      assert torch.cat([torch.ones(40001), -torch.ones(40000)]).bfloat16().sum() == 1
