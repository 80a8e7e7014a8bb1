# One recurrent layer. A spec that extends it defines `gates`, the number of gates; `usual`, the default activations of
# one direction; `others`, its tensors other than X; and `bounds`, the errors of its outputs.
source: ONNX
note: >-
  Each alpha and each beta goes to the next activation that takes one. A reverse pass starts at the end of each
  sequence. The standard does not say what Y holds past that end, or what a sequence of no steps ends in: either is
  zero or the state as it stands.
dtypes: float
data: [offset]
let:
  directions: 2 if direction == "bidirectional" else 1
  steps: X.shape[layout]
  batch: X.shape[1 - layout]
  hidden: R.shape[2]
  state: (batch, directions, hidden) if layout else (directions, batch, hidden)
  sequence: (batch, steps, directions, hidden) if layout else (steps, directions, batch, hidden)
  names: activations or usual * directions
  known: >-
    ["Relu", "Affine", "Tanh", "LeakyRelu", "Softsign", "ThresholdedRelu", "Sigmoid", "ScaledTanh", "Elu",
    "HardSigmoid", "Softplus"]
  take_beta: '[name for name in names if name in ("Affine", "ScaledTanh", "HardSigmoid")]'
  take_alpha: '[name for name in names if name in (*take_beta, "LeakyRelu", "ThresholdedRelu", "Elu")]'
  lengths: full([batch], steps) if sequence_lens is None else sequence_lens
  stepless: reshape(lengths == 0, [batch, 1, 1] if layout else [batch, 1])
  padding: coordinates(sequence, layout) >= reshape(lengths, [batch, 1, 1, 1] if layout else [batch, 1])
  backward: (coordinates(state, layout) == 1) | (direction == "reverse")
  held: reshape(where(backward, 0 if initial_h is None else initial_h, Y_h), insert(state, layout, 1))
  keeps_nan: >-
    names == usual * directions and clip is None and not any(abs(X) > 2**30)
    and all([x is None or all(abs(x) < 2**30) for x in others])
draw:
  time: one_of(1, 2, 3) if integer(0, 3) < 3 else extent(max=9)
  rows: extent(max=260)
  width: extent(max=1100)
  units: extent(min=1, max=70)
  raw: integer(0, 4) == 4
  level: clamp(sum(magnitude(X[:8, :8])) / max(1, X[:8, :8].size), 1, 32)
  w_shape: "[directions, gates * units, width]"
  r_shape: "[directions, gates * units, units]"
  b_shape: "[directions, 2 * gates * units]"
  h_shape: "[rows, directions, units] if layout else [directions, rows, units]"
  resumed: flag()
  first: integer(0, 10) if integer(0, 2) == 2 else None
  mixed: "first is not None and [known[(first + 3 * n) % 11] for n in range(len(usual) * directions)]"
  defaulted: not mixed or not any([name in ("Affine", "ScaledTanh") for name in mixed]) and flag()
inputs:
  X: {shape: "[rows, time, width] if layout else [time, rows, width]"}
  W: {values: "data(w_shape) if raw else integers(w_shape, -999, 999) / (999 * sqrt(width or 1) * level)"}
  R: {values: "data(r_shape) if raw else integers(r_shape, -999, 999) / (1999 * sqrt(units))"}
  B: {optional: true, values: "maybe(data(b_shape) if raw else integers(b_shape, -999, 999) / 2999)"}
  sequence_lens:
    optional: true
    host: true
    dtype: int32
    values: "integers([rows], min(time, one_of(1, 0, time)), time) if flag() else None"
  initial_h:
    optional: true
    values: (data(h_shape) if raw else integers(h_shape, -999, 999) / 333) if resumed else None
attrs:
  activation_alpha:
    type: floats
    draw: "None if defaulted else [0.7, 0.3, 1.25, 0.45, 0.9, 0.15][:len(take_alpha)] or None"
  activation_beta:
    type: floats
    draw: "None if defaulted else [0.4, 0.8, 0.1, 0.6, 1.5, 0.25][:len(take_beta)] or None"
  activations: {type: strings, draw: "mixed or (usual * directions if flag() else None)"}
  clip: {type: float, draw: "one_of(None, None, None, 0.6, 3)"}
  direction: {type: string, default: forward, draw: 'one_of("forward", "bidirectional", "reverse")'}
  hidden_size: {type: int, draw: "units if integer(0, 5) < 5 else None"}
  layout: {type: int, default: 0, draw: "one_of(0, 0, 1)"}
outputs:
  Y:
    optional: true
    shape: sequence
    accuracy: bounds[0]
    also: "[] if sequence_lens is None else [where(padding, held, r)]"
    undefined: ~isfinite(bounds[0]) & ~(isnan(r) & keeps_nan)
    why_undefined: An activation with no limit can make the state overflow.
  Y_h:
    optional: true
    shape: state
    accuracy: bounds[1]
    also: "[where(stepless, 0, r)] if any(stepless) else []"
    undefined: ~isfinite(bounds[1]) & ~(isnan(r) & keeps_nan)
    why_undefined: As for Y.
errors:
  three-dimensions: X.ndim != 3 or W.ndim != 3 or R.ndim != 3
  known-direction: direction not in ("forward", "reverse", "bidirectional")
  hidden-size: hidden_size not in (None, hidden)
  weights: W.shape != (directions, gates * hidden, X.shape[2])
  recurrence-weights: R.shape != (directions, gates * hidden, hidden)
  bias-shape: B is not None and B.shape != (directions, 2 * gates * hidden)
  lengths-shape: layout in (0, 1) and lengths.shape != (batch,)
  lengths-in-range: layout in (0, 1) and any((lengths < 0) | (lengths > steps))
  state-shape: layout in (0, 1) and initial_h is not None and initial_h.shape != state
  known-activation: any([name not in known for name in names])
  activation-count: len(names) != len(usual) * directions
undefined:
  empty-attribute: "[] in (activations, activation_alpha, activation_beta)"
  other-layout: layout not in (0, 1)
  no-hidden-units: hidden == 0
  clip-not-positive: clip is not None and not clip > 0
  spare-parameters: len(activation_alpha or []) > len(take_alpha) or len(activation_beta or []) > len(take_beta)
  no-default-parameters: >-
    any([name in ("Affine", "ScaledTanh")
    for name in take_alpha[len(activation_alpha or []):] + take_beta[len(activation_beta or []):]])
  too-costly: steps > 4096
opsets:
  before 22: {lacks: [bfloat16]}
  before 14: {attrs: {layout: null}}
