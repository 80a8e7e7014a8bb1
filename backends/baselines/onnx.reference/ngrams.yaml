versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: TfIdfVectorizer/values
    backend: onnx.reference
    when: weighted and ngram_indexes != list(range(len(ngram_indexes)))
    reason: >-
      TfIdfVectorizer takes weights in the order of the output, not of the pool. For [7], the pool [7, 8], ngram_indexes
      [1, 0] and weights [2, 3] it gives [0, 3]; the answer is [0, 2].
    proof: |
      import numpy as np, onnx.reference
      search = dict(min_gram_length=1, max_gram_length=1, max_skip_count=0, mode="TFIDF")
      pool = dict(pool_int64s=[7, 8], ngram_counts=[0], ngram_indexes=[1, 0], weights=[2.0, 3.0])
      node = onnx.helper.make_node("TfIdfVectorizer", ["x"], ["y"], **search, **pool)
      feeds = {"x": np.array([7])}
      y = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)[0]
      assert y.tolist() == [0, 2], y
  - id: TfIdfVectorizer/accepts-valid
    backend: onnx.reference
    when: mode != "TF" and (weights is None or max(ngram_indexes) >= len(weights))
    reason: >-
      TfIdfVectorizer raises TypeError in the modes IDF and TFIDF without weights, which default to ones. It also raises
      if the output has more columns than there are weights.
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      search = dict(min_gram_length=1, max_gram_length=1, max_skip_count=0, mode="IDF")
      pool = dict(pool_int64s=[7, 8], ngram_counts=[0], ngram_indexes=[0, 1])
      node = onnx.helper.make_node("TfIdfVectorizer", ["x"], ["y"], **search, **pool)
      feeds = {"x": np.array([7])}
      onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: TfIdfVectorizer/accepts-valid
    backend: onnx.reference
    when: X.ndim == 2 and X.shape[0] == 0
    reason: TfIdfVectorizer rejects an empty batch. For shape [0, 1] and two n-grams the answer has shape [0, 2].
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      search = dict(min_gram_length=1, max_gram_length=1, max_skip_count=0, mode="TF")
      pool = dict(pool_int64s=[7, 8], ngram_counts=[0], ngram_indexes=[0, 1])
      node = onnx.helper.make_node("TfIdfVectorizer", ["x"], ["y"], **search, **pool)
      feeds = {"x": np.zeros((0, 1), "int64")}
      onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: TfIdfVectorizer/skip-not-negative
    backend: onnx.reference
    when: true
    reason: TfIdfVectorizer accepts a negative max_skip_count, and then counts nothing.
    proof: |
      import numpy as np, onnx.reference
      search = dict(min_gram_length=1, max_gram_length=1, max_skip_count=-1, mode="TF")
      pool = dict(pool_int64s=[7, 8], ngram_counts=[0], ngram_indexes=[0, 1])
      node = onnx.helper.make_node("TfIdfVectorizer", ["x"], ["y"], **search, **pool)
      feeds = {"x": np.array([7])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: TfIdfVectorizer/positive-length
    backend: onnx.reference
    when: true
    reason: TfIdfVectorizer accepts a min_gram_length of 0.
    proof: |
      import numpy as np, onnx.reference
      search = dict(min_gram_length=0, max_gram_length=1, max_skip_count=0, mode="TF")
      pool = dict(pool_int64s=[7, 8], ngram_counts=[0], ngram_indexes=[0, 1])
      node = onnx.helper.make_node("TfIdfVectorizer", ["x"], ["y"], **search, **pool)
      feeds = {"x": np.array([7])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: TfIdfVectorizer/whole-grams
    backend: onnx.reference
    when: true
    reason: >-
      TfIdfVectorizer accepts ngram_counts that do not cut the pool into whole n-grams, such as [0, 1] for two tokens.
    proof: |
      import numpy as np, onnx.reference
      search = dict(min_gram_length=1, max_gram_length=1, max_skip_count=0, mode="TF")
      pool = dict(pool_int64s=[7, 8], ngram_counts=[0, 1], ngram_indexes=[0])
      node = onnx.helper.make_node("TfIdfVectorizer", ["x"], ["y"], **search, **pool)
      feeds = {"x": np.array([7])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: TfIdfVectorizer/index-for-each-gram
    backend: onnx.reference
    when: true
    reason: TfIdfVectorizer does not hold ngram_indexes against the pool. For two n-grams it accepts three.
    proof: |
      import numpy as np, onnx.reference
      search = dict(min_gram_length=1, max_gram_length=1, max_skip_count=0, mode="TF")
      pool = dict(pool_int64s=[7, 8], ngram_counts=[0], ngram_indexes=[0, 1, 2])
      node = onnx.helper.make_node("TfIdfVectorizer", ["x"], ["y"], **search, **pool)
      feeds = {"x": np.array([7])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: TfIdfVectorizer/index-not-negative
    backend: onnx.reference
    when: true
    reason: TfIdfVectorizer accepts a negative entry in ngram_indexes.
    proof: |
      import numpy as np, onnx.reference
      search = dict(min_gram_length=1, max_gram_length=1, max_skip_count=0, mode="TF")
      pool = dict(pool_int64s=[7, 8], ngram_counts=[0], ngram_indexes=[1, -1])
      node = onnx.helper.make_node("TfIdfVectorizer", ["x"], ["y"], **search, **pool)
      feeds = {"x": np.array([7])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: TfIdfVectorizer/weight-for-each-gram
    backend: onnx.reference
    when: true
    reason: TfIdfVectorizer does not count its weights. For two n-grams it accepts three.
    proof: |
      import numpy as np, onnx.reference
      search = dict(min_gram_length=1, max_gram_length=1, max_skip_count=0, mode="IDF")
      pool = dict(pool_int64s=[7, 8], ngram_counts=[0], ngram_indexes=[0, 1], weights=[1.0, 2.0, 3.0])
      node = onnx.helper.make_node("TfIdfVectorizer", ["x"], ["y"], **search, **pool)
      feeds = {"x": np.array([7])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
