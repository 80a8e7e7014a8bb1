# A reduction whose axes were an attribute before opset 18.
extends: over_axes
opsets:
  before 18:
    inputs: {axes: null}
    attrs:
      axes: {type: ints, draw: listed or None}
      noop_with_empty_axes: null
    let: {named: "axes or []"}
    undefined: {axes-not-a-list: null, empty-attribute: "axes == []"}
