op: LSTM
summary: Run a layer of long short-term memory over a batch of sequences. The gates are input, output, forget and cell.
extends: recurrent
choose_outputs: 'one_of(None, None, None, ["Y"], ["Y_h"], ["Y_h", "Y_c"], ["Y_c"])'
let:
  gates: 4
  usual: '["Sigmoid", "Tanh", "Tanh"]'
  others: "[W, R, B, initial_h, initial_c, P]"
  bounds: >-
    recurrence_errors(T, X, W, R, B, sequence_lens, [initial_h, initial_c], P, activations=names, clip=clip,
    alphas=activation_alpha, betas=activation_beta, reverse=direction == "reverse", layout=layout, variant=input_forget)
draw:
  peeping: flag()
  remembers: (resumed or peeping) != (integer(0, 3) == 3)
  p_shape: "[directions, 3 * units]"
inputs:
  initial_c:
    optional: true
    values: (data(h_shape) if raw else integers(h_shape, -999, 999) / 499) if remembers else None
  P: {optional: true, values: "(data(p_shape) if raw else integers(p_shape, -999, 999) / 999) if peeping else None"}
attrs:
  clip: {note: "The last activation's input is clipped too, but not the cell that is kept."}
  input_forget: {type: int, default: 0, draw: "one_of(0, 0, 0, 1)", note: 1 makes the forget gate 1 - the input gate.}
outputs:
  Y_c:
    optional: true
    shape: state
    accuracy: bounds[2]
    also: "[where(stepless, 0, r)] if any(stepless) else []"
    undefined: ~isfinite(bounds[2]) & ~(isnan(r) & keeps_nan)
    why_undefined: As for Y.
errors:
  cell-shape: layout in (0, 1) and initial_c is not None and initial_c.shape != state
  peephole-shape: P is not None and P.shape != (directions, 3 * hidden)
undefined:
  other-input-forget: input_forget not in (0, 1)
typical:
  encoder: &model
    {time: 32, rows: 2, width: 128, units: 256, raw: False, first: None, clip: None, hidden_size: units, peeping: False,
    input_forget: 0}
  stream: {<<: *model, n: 4, h: 64, time: 'one_of(1, 4)', rows: n, width: h, units: h, resumed: True}
  recording: {<<: *model, time: 130, rows: 4, width: 40, units: 16}
examples:
  - {X: [[[1]], [[-1]]], W: [[[1], [2], [3], [0.5]]], R: [[[0], [0], [0], [1]]], hidden_size: 1,
    Y: [[[[0.28674]]], [[[-0.0048226]]]], Y_h: [[[-0.0048226]]], Y_c: [[[-0.040479]]]}
  - X: [[[1]], [[2]]]
    W: [[[1], [2], [3], [4]]]
    R: [[[0], [0], [0], [0]]]
    initial_c: [[[1]]]
    P: [[1, 0.5, -1]]
    sequence_lens: [1]
    activations: [Relu, Affine, LeakyRelu]
    activation_alpha: [0.5]
    activation_beta: [1]
    direction: reverse
    hidden_size: 1
    Y: [[[[48]]], [[[0]]]]
    Y_h: [[[48]]]
    Y_c: [[[8]]]
