versions: {array_api_strict: ["2.6"]}
device: "*CPU*"
known:
  - &ravel
    id: ArgMax/axis-in-range
    backend: array_api_strict
    when: axis == INT32_MIN
    reason: >-
      An axis of -2**31 is accepted, since NumPy uses that number for "no axis". concat of [[1]] along it gives [1].
    proof: |
      import array_api_strict as xp, numpy as np
      with np.testing.assert_raises(Exception):
          xp.concat([xp.ones((1, 1))], axis=-2**31)
  - {<<: *ravel, id: ArgMin/axis-in-range}
  - {<<: *ravel, id: CumSum/axis-in-range}
  - &scalar
    id: ArgMax/axis-in-range
    backend: array_api_strict
    when: data.ndim == 0
    reason: argmax and argmin accept axis 0 or -1 of a scalar, which has no axes. For 1.0 and axis 0 they give 0.
    proof: |
      import array_api_strict as xp, numpy as np
      with np.testing.assert_raises(Exception):
          xp.argmax(xp.asarray(1.0), axis=0)
  - {<<: *scalar, id: ArgMin/axis-in-range}
