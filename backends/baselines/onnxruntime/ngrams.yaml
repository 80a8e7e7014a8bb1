versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: TfIdfVectorizer/accepts-valid
    backend: onnxruntime
    when: X.ndim == 2 and X.shape[0] == 0
    reason: TfIdfVectorizer rejects an empty batch. For shape [0, 1] and one n-gram the answer has shape [0, 1].
    raises: InvalidArgument
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int64[] x) => (float[] y) {y = TfIdfVectorizer<mode="TF", min_gram_length=1, max_gram_length=1,'
      graph += ' max_skip_count=0, pool_int64s=[7], ngram_counts=[0], ngram_indexes=[0]>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.zeros((0, 1), np.int64)}
      ort.InferenceSession(model).run(None, feeds)
  - id: TfIdfVectorizer/index-for-each-gram
    backend: onnxruntime
    when: true
    reason: TfIdfVectorizer does not hold ngram_indexes against the pool. For one n-gram it accepts two indexes.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int64[] x) => (float[] y) {y = TfIdfVectorizer<mode="TF", min_gram_length=1, max_gram_length=1,'
      graph += ' max_skip_count=0, pool_int64s=[7], ngram_counts=[0], ngram_indexes=[0, 1]>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.int64([7])}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - id: TfIdfVectorizer/crash
    backend: onnxruntime
    when: len(ngram_indexes) < sum((end - start) // n for n, (start, end) in parts)
    reason: TfIdfVectorizer aborts when it meets an n-gram that has no index.
    kind: unchecked
    raises: SIGABRT
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int64[] x) => (float[] y) {y = TfIdfVectorizer<mode="TF", min_gram_length=1, max_gram_length=1,'
      graph += ' max_skip_count=0, pool_int64s=[7, 8], ngram_counts=[0], ngram_indexes=[0]>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      ort.InferenceSession(model).run(None, {"x": np.int64([8])})
