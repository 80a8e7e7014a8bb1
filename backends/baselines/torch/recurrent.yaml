versions: {torch: ["2.13", "2.14"]}
device: cpu
known:
  - &no-inputs
    id: RNN/accepts-valid
    backend: torch
    when: X.shape[2] == 0 and any(lengths < steps)
    reason: Sequences whose steps have no elements cannot be packed, although the layers take them unpacked.
    raises: RuntimeError
    proof: |
      import torch
      assert torch.nn.utils.rnn.pack_padded_sequence(torch.ones(2, 1, 0), [1]).data.shape == (1, 0)
  - {<<: *no-inputs, id: GRU/accepts-valid}
  - {<<: *no-inputs, id: LSTM/accepts-valid}
