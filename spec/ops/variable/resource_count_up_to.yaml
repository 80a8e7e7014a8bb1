op: ResourceCountUpTo
summary: Add one to a scalar variable, unless it has reached limit; return its previous value.
extends: limited(variable)
inputs:
  variable: {handle: variable}
