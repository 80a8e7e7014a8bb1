op: RNN
summary: Run a plain recurrent layer over a batch of sequences.
extends: recurrent
choose_outputs: 'one_of(None, None, ["Y"], ["Y_h"])'
let:
  gates: 1
  usual: '["Tanh"]'
  names: (activations or ["Tanh", "Tanh"])[:directions]
  others: "[W, R, B, initial_h]"
  bounds: >-
    recurrence_errors(T, X, W, R, B, sequence_lens, [initial_h], activations=names, clip=clip, alphas=activation_alpha,
    betas=activation_beta, reverse=direction == "reverse", layout=layout)
attrs:
  activations:
    default: [Tanh, Tanh]
    draw: 'mixed or one_of(["Tanh"] * 2, ["Tanh"] * directions, ["Relu"] * directions)'
errors:
  activation-count: activations and len(activations) not in (directions, 2)
undefined:
  spare-activation: len(activations) > directions and activations != ["Tanh", "Tanh"]
typical:
  encoder: &model
    {time: 32, rows: 2, width: 128, units: 256, raw: False, first: None, clip: None, hidden_size: units}
  stream: {<<: *model, n: 4, h: 64, time: 'one_of(1, 4)', rows: n, width: h, units: h, resumed: True}
  recording: {<<: *model, time: 130, rows: 4, width: 40, units: 16}
examples:
  - {X: [[[1], [2]]], W: [[[1]], [[1]]], R: [[[10]], [[10]]], activations: [Relu, Relu], direction: bidirectional,
    layout: 1, hidden_size: 1, Y: [[[[1], [21]], [[12], [2]]]], Y_h: [[[12], [21]]]}
