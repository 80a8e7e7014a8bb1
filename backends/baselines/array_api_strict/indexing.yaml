versions: {array_api_strict: ["2.6"]}
device: "*CPU*"
known:
  - id: Gather/axis-in-range
    backend: array_api_strict
    when: axis == INT32_MIN
    reason: >-
      An axis of -2**31 is accepted, since NumPy uses that number for "no axis". concat of [[1]] along it gives [1].
    proof: |
      import array_api_strict as xp, numpy as np
      with np.testing.assert_raises(Exception):
          xp.concat([xp.ones((1, 1))], axis=-2**31)
