versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: Attention/values
    backend: onnx.reference
    when: is_causal and attn_mask is not None and attn_mask.ndim > 1 and attn_mask.shape[-2] == 1 < Q.shape[-2]
    reason: >-
      With is_causal, a mask that has one row for all queries gives each of them the first query's keys. Two queries
      over the values [0, 4], with equal scores, give [0, 0]; the answer is [0, 2].
    proof: |
      import numpy as np, onnx.reference
      feeds = {
          "q": np.ones((1, 1, 2, 1), np.float32),
          "k": np.ones((1, 1, 2, 1), np.float32),
          "v": np.array([[[[0], [4]]]], np.float32),
          "m": np.ones((1, 2), bool),
      }
      node = onnx.helper.make_node("Attention", ["q", "k", "v", "m"], ["y"], is_causal=1)
      results = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert results[0].ravel().tolist() == [0, 2]
  - id: Attention/accepts-valid
    backend: onnx.reference
    when: attn_mask is not None and attn_mask.ndim < 1 + is_causal
    reason: It refuses a mask of rank 0, and with is_causal one of rank 1, although both broadcast.
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      feeds = {
          "q": np.ones((1, 1, 1, 1), np.float32),
          "k": np.ones((1, 1, 1, 1), np.float32),
          "v": np.ones((1, 1, 1, 1), np.float32),
          "m": np.ones(1, bool),
      }
      node = onnx.helper.make_node("Attention", ["q", "k", "v", "m"], ["y"], is_causal=1)
      onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: Attention/values
    backend: onnx.reference
    when: softcap > 0 and qk_matmul_output_mode == 0 and (outputs is None or "qk_matmul_output" in outputs)
    reason: >-
      Mode 0 shows the scores after the soft cap, as mode 1 does. A product of 1 under a cap of 1 gives 0.76; the answer
      is 1.
    proof: |
      import numpy as np, onnx.reference
      feeds = {
          "q": np.ones((1, 1, 1, 1), np.float32),
          "k": np.ones((1, 1, 1, 1), np.float32),
          "v": np.ones((1, 1, 1, 1), np.float32),
      }
      node = onnx.helper.make_node("Attention", ["q", "k", "v"], ["y", "ck", "cv", "s"], softcap=1.0)
      results = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert results[3] == 1
  - id: Attention/values
    backend: onnx.reference
    when: length > 8 and (T == "bfloat16" if softmax_precision is None else softmax_precision == 16)
    reason: >-
      The softmax adds up its powers in bfloat16, so the weights of 1,024 equal keys sum to 4. The standard names no
      accumulator: the suite asks for float32.
    kind: accuracy
    proof: |
      import ml_dtypes, numpy as np, onnx.reference
      feeds = {
          "q": np.ones((1, 1, 1, 1), ml_dtypes.bfloat16),
          "k": np.ones((1, 1, 1024, 1), ml_dtypes.bfloat16),
          "v": np.ones((1, 1, 1024, 1), ml_dtypes.bfloat16),
      }
      node = onnx.helper.make_node("Attention", ["q", "k", "v"], ["y"])
      results = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert results[0] == 1
  - &attention-same-batch
    id: Attention/same-batch
    backend: onnx.reference
    when: Q.ndim == K.ndim == V.ndim
    reason: >-
      Inputs that do not fit are broadcast against each other. A batch of 2 queries is run against a batch of 1 key.
    proof: |
      import numpy as np, onnx.reference
      feeds = {
          "q": np.ones((2, 1, 1, 1), np.float32),
          "k": np.ones((1, 1, 1, 1), np.float32),
          "v": np.ones((1, 1, 1, 1), np.float32),
      }
      node = onnx.helper.make_node("Attention", ["q", "k", "v"], ["y"])
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *attention-same-batch, id: Attention/mask-broadcasts}
  - {<<: *attention-same-batch, id: Attention/a-value-for-each-key}
  - {<<: *attention-same-batch, id: Attention/heads-divisible}
  - {<<: *attention-same-batch, id: Attention/a-length-for-each-sample}
  - id: CausalConvWithState/accepts-valid
    backend: onnx.reference
    when: input.shape[1] == 0
    reason: With no channels it divides by zero.
    raises: ZeroDivisionError
    proof: |
      import numpy as np, onnx.reference
      feeds = {"x": np.ones((1, 0, 1), np.float32), "w": np.ones((0, 1, 1), np.float32)}
      node = onnx.helper.make_node("CausalConvWithState", ["x", "w"], ["y", "s"])
      onnx.reference.ReferenceEvaluator(node, opsets={"": 29}).run(None, feeds)
  - id: GroupedMatMul/bias-shape
    backend: onnx.reference
    when: bias is not None
    reason: It takes a bias with more rows than there are groups, or with extents that only broadcast.
    proof: |
      import numpy as np, onnx.reference
      feeds = {
          "x": np.ones((1, 1), np.float32),
          "w": np.ones((1, 1, 1), np.float32),
          "g": np.zeros((1, 1), np.int64),
          "b": np.ones((2, 1), np.float32),
      }
      node = onnx.helper.make_node("GroupedMatMul", ["x", "w", "g", "b"], ["y"])
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 29}).run(None, feeds)
  - &groupedmatmul-ranks
    id: GroupedMatMul/ranks
    backend: onnx.reference
    when: group_indices.ndim != 2 or 0 in (input.size, group_indices.size)
    reason: It takes group_indices of rank 3, and empty inputs whose shapes do not fit.
    proof: |
      import numpy as np, onnx.reference
      feeds = {
          "x": np.ones((1, 1), np.float32),
          "w": np.ones((1, 1, 1), np.float32),
          "g": np.zeros((1, 1, 1), np.int64),
      }
      node = onnx.helper.make_node("GroupedMatMul", ["x", "w", "g"], ["y"])
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 29}).run(None, feeds)
  - {<<: *groupedmatmul-ranks, id: GroupedMatMul/indices-for-each-row}
  - id: RotaryEmbedding/a-position-for-each-token
    backend: onnx.reference
    when: X.ndim in (3, 4)
    reason: It takes positions of any shape that broadcasts against the input, such as position_ids of rank 3.
    proof: |
      import numpy as np, onnx.reference
      feeds = {
          "x": np.ones((1, 1, 2), np.float32),
          "c": np.ones((1, 1), np.float32),
          "s": np.ones((1, 1), np.float32),
          "p": np.zeros((1, 1, 1), np.int64),
      }
      node = onnx.helper.make_node("RotaryEmbedding", ["x", "c", "s", "p"], ["y"], num_heads=1, interleaved=1)
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: RotaryEmbedding/even-head-size
    backend: onnx.reference
    when: size % 2 == 1
    reason: It takes heads of 3 elements if only 2 are rotated. The standard's heads are even.
    proof: |
      import numpy as np, onnx.reference
      feeds = {
          "x": np.ones((1, 1, 1, 3), np.float32),
          "c": np.ones((1, 1, 1), np.float32),
          "s": np.ones((1, 1, 1), np.float32),
      }
      node = onnx.helper.make_node("RotaryEmbedding", ["x", "c", "s"], ["y"], rotary_embedding_dim=2)
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: RotaryEmbedding/rotated-part-fits
    backend: onnx.reference
    when: rotated > size or rotated % 2 == 1
    reason: It takes a rotary_embedding_dim of 3 for heads of 2 elements.
    proof: |
      import numpy as np, onnx.reference
      feeds = {
          "x": np.ones((1, 1, 1, 2), np.float32),
          "c": np.ones((1, 1, 1), np.float32),
          "s": np.ones((1, 1, 1), np.float32),
      }
      node = onnx.helper.make_node("RotaryEmbedding", ["x", "c", "s"], ["y"], rotary_embedding_dim=3)
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: Attention/accepts-valid
    backend: onnx.reference
    when: length == 0 or Q.ndim == 3 and Q.shape[0] * Q.shape[1] == 0
    reason: With no keys it takes the maximum of nothing, and it cannot reshape an empty result of rank 3.
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      feeds = {
          "q": np.ones((1, 1, 1, 1), np.float32),
          "k": np.ones((1, 1, 0, 1), np.float32),
          "v": np.ones((1, 1, 0, 1), np.float32),
      }
      node = onnx.helper.make_node("Attention", ["q", "k", "v"], ["y"])
      onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: Einsum/values
    backend: onnx.reference
    when: T == "float16" and length > 1
    reason: >-
      Partial sums are rounded to float16, so the columns of 4,096 rows of ones sum to 2,048. The standard names no
      accumulator: the suite asks for float32.
    kind: accuracy
    proof: |
      import numpy as np, onnx.reference
      feeds = {"x": np.ones((4096, 2), np.float16)}
      node = onnx.helper.make_node("Einsum", ["x"], ["y"], equation="ij->j")
      results = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert results[0][0] == 4096
