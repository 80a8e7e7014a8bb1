op: GRU
summary: Run a layer of gated recurrent units over a batch of sequences. The gates are update, reset and hidden.
extends: recurrent
choose_outputs: 'one_of(None, None, ["Y"], ["Y_h"])'
let:
  gates: 3
  usual: '["Sigmoid", "Tanh"]'
  others: "[W, R, B, initial_h]"
  bounds: >-
    recurrence_errors(T, X, W, R, B, sequence_lens, [initial_h], activations=names, clip=clip, alphas=activation_alpha,
    betas=activation_beta, reverse=direction == "reverse", layout=layout, variant=linear_before_reset)
attrs:
  linear_before_reset: {type: int, default: 0, draw: "one_of(0, 1)"}
typical:
  encoder: &model
    {time: 32, rows: 2, width: 128, units: 256, raw: False, first: None, clip: None, hidden_size: units}
  stream: {<<: *model, n: 4, h: 64, time: 'one_of(1, 4)', rows: n, width: h, units: h, resumed: True}
  recording: {<<: *model, time: 130, rows: 4, width: 40, units: 16}
examples:
  - &linear
    {X: [[[1]]], W: [[[0.25], [0.5], [1]]], R: [[[0], [0], [3]]], B: [[0, 0, 0, 0, 0, 2]], initial_h: [[[4]]],
    activations: [Relu, Relu], hidden_size: 1, Y: [[[[7.75]]]], Y_h: [[[7.75]]]}
  - {<<: *linear, linear_before_reset: 1, Y: [[[[7]]]], Y_h: [[[7]]]}
