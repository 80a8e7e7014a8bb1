versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: Attention/accepts-valid
    backend: onnxruntime
    when: V.dtype != T
    reason: >-
      A V of another dtype than Q's has no kernel, and the expansion that stands in for one multiplies the two as they
      are. The standard gives V a type of its own.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "q": np.ones((1, 1, 1, 1), np.float32),
          "k": np.ones((1, 1, 1, 1), np.float32),
          "v": np.ones((1, 1, 1, 1), np.float64),
      }
      graph = 'g (float[] q, float[] k, double[] v) => (float[] y)'
      graph += '{y = Attention(q, k, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      ort.InferenceSession(model).run(None, feeds)
  - id: Attention/values
    backend: onnxruntime
    when: >-
      qk_matmul_output_mode == 2 and T != "float64" and opset < 25 and (is_causal or attn_mask is not None or
      nonpad_kv_seqlen is not None or max(left_window_size, right_window_size) >= 0)
    symptoms: [lost infinity]
    reason: >-
      In the scores that mode 2 shows, a hidden key has the lowest finite number. The standard adds -inf. It goes with
      the hidden key that shows through.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "q": np.ones((1, 1, 1, 1), np.float32),
          "k": np.ones((1, 1, 2, 1), np.float32),
          "v": np.ones((1, 1, 2, 1), np.float32),
      }
      graph = 'g (float[] q, float[] k, float[] v) => (float[] y, float[] s)'
      graph += '{y, "", "", s = Attention<is_causal=1, qk_matmul_output_mode=2>(q, k, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      results = ort.InferenceSession(model).run(None, feeds)
      assert results[1][0, 0, 0, 1] == -np.inf
  - &attention-same-batch
    id: Attention/same-batch
    backend: onnxruntime
    when: T == "float64" or opset >= 25
    reason: >-
      There is no kernel for float64, or from opset 25, and the expansion that stands in for one broadcasts or reshapes
      inputs that do not fit. A batch of 2 queries is run against a batch of 1 key.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "q": np.ones((2, 1, 1, 1), np.float64),
          "k": np.ones((1, 1, 1, 1), np.float64),
          "v": np.ones((1, 1, 1, 1), np.float64),
      }
      graph = 'g (double[] q, double[] k, double[] v) => (double[] y)'
      graph += '{y = Attention(q, k, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - {<<: *attention-same-batch, id: Attention/ranks}
  - {<<: *attention-same-batch, id: Attention/heads-divisible}
  - {<<: *attention-same-batch, id: Attention/a-value-for-each-key}
  - {<<: *attention-same-batch, id: Attention/cache-shapes}
  - {<<: *attention-same-batch, id: Attention/same-head-size}
  - {<<: *attention-same-batch, id: Attention/mask-broadcasts}
  - {<<: *attention-same-batch, id: Attention/a-length-for-each-sample}
  - id: RotaryEmbedding/accepts-valid
    backend: onnxruntime
    when: position_ids is not None and X.shape[-2] > cos_cache.shape[0]
    reason: >-
      It refuses more tokens than the caches have rows, although every position is in range, as in packed sequences.
    raises: RuntimeException
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "x": np.ones((1, 1, 2, 2), np.float32),
          "c": np.ones((1, 1), np.float32),
          "s": np.ones((1, 1), np.float32),
          "p": np.zeros((1, 2), np.int64),
      }
      graph = 'g (float[] x, float[] c, float[] s, int64[] p) => (float[] y)'
      graph += '{y = RotaryEmbedding(x, c, s, p)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      ort.InferenceSession(model).run(None, feeds)
  - id: RotaryEmbedding/even-head-size
    backend: onnxruntime
    when: size % 2 == 1
    reason: It takes heads of 3 elements, which cannot be split into pairs.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "x": np.ones((1, 1, 1, 3), np.float32),
          "c": np.ones((1, 1, 1), np.float32),
          "s": np.ones((1, 1, 1), np.float32),
      }
      graph = 'g (float[] x, float[] c, float[] s) => (float[] y)'
      graph += '{y = RotaryEmbedding(x, c, s)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - id: RotaryEmbedding/rotated-part-fits
    backend: onnxruntime
    when: rotated % 2 == 1
    reason: It takes a rotary_embedding_dim of 3, which cannot be split into pairs.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "x": np.ones((1, 1, 1, 4), np.float32),
          "c": np.ones((1, 1, 1), np.float32),
          "s": np.ones((1, 1, 1), np.float32),
      }
      graph = 'g (float[] x, float[] c, float[] s) => (float[] y)'
      graph += '{y = RotaryEmbedding<rotary_embedding_dim=3>(x, c, s)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - id: Einsum/accepts-valid
    backend: onnxruntime
    when: >-
      "->" not in equation and any(["A" <= label <= "Z" for label in kept])
    reason: With no arrow, a capital letter that belongs in the output is refused as no letter at all.
    raises: InvalidArgument
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {"x": np.ones(1, np.float32)}
      graph = 'g (float[] x) => (float[] y)'
      graph += '{y = Einsum<equation="Z">(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      ort.InferenceSession(model).run(None, feeds)
  - id: Einsum/crash
    backend: onnxruntime
    when: any([x.size == 0 for x in Inputs])
    reason: >-
      An empty operand can cause a division by zero, which kills the process. The diagonal iji->j of shape [2, 0, 2]
      does, and so does a product of empty batches.
    raises: SIGFPE
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {"x": np.ones((2, 0, 2), np.float32)}
      graph = 'g (float[] x) => (float[] y)'
      graph += '{y = Einsum<equation="iji->j">(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      ort.InferenceSession(model).run(None, feeds)
  - &linearattention-unsupported
    id: LinearAttention/unsupported
    backend: onnxruntime
    when: opset > 28
    reason: The newest version of the operator came with opset 29, and the runtime loads no model past opset 28.
  - {<<: *linearattention-unsupported, id: CausalConvWithState/unsupported}
  - {<<: *linearattention-unsupported, id: GroupedMatMul/unsupported}
  - id: Attention/values
    backend: onnxruntime
    when: T != "float64" and opset < 25 and is_causal and past_key is not None and Q.shape[-2] == 1 < K.shape[-2]
    reason: >-
      A single query after a cache is not held to is_causal, so it sees all the new keys. With the values 0 in the cache
      and [0, 9] after it, and equal scores, it gives 3; the answer is 0.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "q": np.ones((1, 1, 1, 1), np.float32),
          "k": np.ones((1, 1, 2, 1), np.float32),
          "v": np.array([[[[0], [9]]]], np.float32),
          "pk": np.ones((1, 1, 1, 1), np.float32),
          "pv": np.zeros((1, 1, 1, 1), np.float32),
      }
      graph = 'g (float[] q, float[] k, float[] v, float[] pk, float[] pv) => (float[] y, float[] ck, float[] cv)'
      graph += '{y, ck, cv = Attention<is_causal=1>(q, k, v, "", pk, pv)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      results = ort.InferenceSession(model).run(None, feeds)
      assert results[0] == 0
  - id: Attention/accepts-valid
    backend: onnxruntime
    when: T != "float64" and opset < 25 and attn_mask is not None and attn_mask.shape[-2:] != (Q.shape[-2], length)
    reason: >-
      The last two axes of a mask are neither broadcast nor padded, so the usual padding mask of shape [batch, 1, 1,
      keys] is refused.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "q": np.ones((1, 1, 2, 1), np.float32),
          "k": np.ones((1, 1, 1, 1), np.float32),
          "v": np.ones((1, 1, 1, 1), np.float32),
          "m": np.ones((1, 1, 1, 1), np.float32),
      }
      graph = 'g (float[] q, float[] k, float[] v, float[] m) => (float[] y)'
      graph += '{y = Attention(q, k, v, m)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      ort.InferenceSession(model).run(None, feeds)
  - &attention-accepts-valid
    id: Attention/accepts-valid
    backend: onnxruntime
    when: 0 in (Q.size, K.size, V.size)
    reason: >-
      The kernel refuses empty inputs. The expansion reshapes them with extents of 0 and -1, which fails or gives
      another shape.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "q": np.ones((1, 1, 0, 1), np.float32),
          "k": np.ones((1, 1, 1, 1), np.float32),
          "v": np.ones((1, 1, 1, 1), np.float32),
      }
      graph = 'g (float[] q, float[] k, float[] v) => (float[] y)'
      graph += '{y = Attention(q, k, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      ort.InferenceSession(model).run(None, feeds)
  - {<<: *attention-accepts-valid, id: Attention/shape}
  - id: Attention/accepts-valid
    backend: onnxruntime
    when: T != "float64" and opset < 25 and scale == 0
    reason: It refuses a scale of zero, which gives every key the same weight.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "q": np.ones((1, 1, 1, 1), np.float32),
          "k": np.ones((1, 1, 1, 1), np.float32),
          "v": np.ones((1, 1, 1, 1), np.float32),
      }
      graph = 'g (float[] q, float[] k, float[] v) => (float[] y)'
      graph += '{y = Attention<scale=0.0>(q, k, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      ort.InferenceSession(model).run(None, feeds)
  - id: LinearAttention/accepts-valid
    backend: onnxruntime
    when: query.size == 0
    reason: There is no kernel, and the expansion reshapes an empty input with an extent of -1, which fails.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "q": np.ones((0, 1, 1), np.float32),
          "k": np.ones((0, 1, 1), np.float32),
          "v": np.ones((0, 1, 1), np.float32),
      }
      graph = 'g (float[] q, float[] k, float[] v) => (float[] y, float[] s)'
      graph += '{y, s = LinearAttention<q_num_heads=1, kv_num_heads=1, update_rule="linear">(q, k, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 27]>' + graph).SerializeToString()
      ort.InferenceSession(model).run(None, feeds)
  - id: LinearAttention/same-tokens
    backend: onnxruntime
    when: all([x.ndim == 3 for x in sequences])
    reason: >-
      The expansion reshapes the other sequences to the query's tokens. With 2 queries, 1 key of 2 elements is read as 2
      keys.
    kind: symbolic
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "q": np.ones((1, 2, 2), np.float32),
          "k": np.ones((1, 1, 2), np.float32),
          "v": np.ones((1, 2, 2), np.float32),
      }
      graph = 'g (float[a, b, c] q, float[d, e, f] k, float[h, i, j] v) => (float[] y, float[] s)'
      graph += '{y, s = LinearAttention<q_num_heads=1, kv_num_heads=1, update_rule="linear">(q, k, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 27]>' + graph).SerializeToString()
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - id: CausalConvWithState/unsupported
    backend: onnxruntime
    when: opset < 29
    reason: There is no kernel, and the runtime does not expand it.
    kind: symbolic
    raises: NotImplemented
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {"x": np.ones((1, 1, 1), np.float32), "w": np.ones((1, 1, 1), np.float32)}
      graph = 'g (float[] x, float[] w) => (float[] y, float[] s)'
      graph += '{y, s = CausalConvWithState(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 27]>' + graph).SerializeToString()
      ort.InferenceSession(model).run(None, feeds)
  - id: Einsum/hang
    backend: onnxruntime
    when: terms is None and "->" not in equation
    reason: >-
      A malformed equation with no arrow, such as one with two ellipses in a term, sends the loading of the model into a
      loop that does not end.
    kind: unchecked
    raises: hang
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {"x": np.ones(1, np.float32)}
      graph = 'g (float[1] x) => (float[] y)'
      graph += '{y = Einsum<equation="...i...">(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - id: Attention/values
    backend: onnxruntime
    when: >-
      T != "float64" and opset < 25 and (is_causal or attn_mask is not None or nonpad_kv_seqlen is not None or
      max(left_window_size, right_window_size) >= 0) and factor * depth * max(magnitude(Q), initial=0) *
      max([max(magnitude(x), initial=0) for x in (K, past_key) if x is not None]) >= highest(T) / 2
    reason: >-
      A key is hidden by adding the lowest finite number, so one with a large score shows through. In float16, a causal
      query with the scores -40,000 and 40,000 gives the hidden key's value.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      feeds = {
          "q": np.array([200, 200], np.float16).reshape(1, 1, -1, 1),
          "k": np.array([-200, 200], np.float16).reshape(1, 1, -1, 1),
          "v": np.array([0, 1], np.float16).reshape(1, 1, -1, 1),
      }
      graph = 'g (float16[] q, float16[] k, float16[] v) => (float16[] y)'
      graph += '{y = Attention<is_causal=1>(q, k, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      results = ort.InferenceSession(model).run(None, feeds)
      assert results[0][0, 0, 0, 0] == 0
