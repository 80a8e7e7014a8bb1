versions: {tensorflow: ["2.22"]}
device: cpu
known:
  - id: ResourceScatterAdd/crash
    backend: tensorflow
    when: variable.shape[:1] == (0,) and indices.size >= 1024
    reason: >-
      ResourceScatterAdd kills the process with SIGFPE if a variable with no rows gets 1,024 indices or more. With 1,023
      it raises InvalidArgumentError, as it must.
    kind: unchecked
    raises: SIGFPE
    proof: |
      import tensorflow as tf
      variable, indices = tf.Variable(tf.zeros([0])), tf.zeros([1024], tf.int32)
      try:
          tf.raw_ops.ResourceScatterAdd(resource=variable.handle, indices=indices, updates=tf.ones([1024]))
      except tf.errors.InvalidArgumentError:
          pass
