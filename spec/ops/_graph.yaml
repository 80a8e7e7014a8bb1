op: graph
family: graph
summary: Several calls, of which later ones take the results of earlier ones.
note: Its calls come from the other specs and ../graphs.yaml. The attributes describe a graph for a baseline's `when`.
inputs:
  inputs: {variadic: true, shape: "[[]]"}
attrs:
  ops: {type: strings, draw: "[]", note: The operator of each node.}
  edges: {type: strings, draw: "[]", note: "`Relu>Clip` for a Clip that takes the result of a Relu."}
  types: {type: strings, draw: "[]", note: The dtypes of its tensors.}
outputs:
  outputs: {variadic: true, view: true, shape: "[]"}
ours:
  inexact: ONNX states no accuracy; the bound is opconform's.
  lost nan: ONNX seldom says what a NaN gives; opconform demands of a graph what it demands of each node.
