op: PagedCacheWrite
summary: Copy each token's key and value to its slot in the paged caches, and leave every other slot as it is.
source: vLLM's reshape_and_cache_flash
note: >-
  Slot s is row s % block_size of block s // block_size. A token whose slot is -1 is padding, and so is one past the end
  of slot_mapping. The caches have the dtype of the keys: nothing is quantised.
ours:
  errors: vLLM does not check this; opconform demands that the call is rejected.
  accepts-valid: vLLM's kernel takes fewer layouts, and no empty tensors; opconform demands them.
dtypes: [float32, float16, bfloat16]
draw:
  N: extent()
  H: extent(min=1, max=129, narrow=True)
  D: extent(min=1, max=1025)
  P: one_of(2, 1, 16, 5, 32)
  blocks: ceil_div(N, P) + one_of(1, 0, 3)
inputs:
  key: {shape: "[N + one_of(0, 0, 3), H, D]", layouts: [rows]}
  value: {shape: key.shape, layouts: [rows]}
  key_cache: {shape: "[blocks, P, H, D]", layouts: [rows]}
  value_cache: {shape: key_cache.shape, layouts: [rows]}
  slot_mapping:
    {dtype: int64, shape: "[N]", within: "[0, prod(key_cache.shape[:2]) - 1]", distinct: true, skip: -1, layouts: []}
outputs:
  new_key_cache: {writes: key_cache}
  new_value_cache: {writes: value_cache}
errors:
  ranks: key.ndim != 3 or key_cache.ndim != 4 or slot_mapping.ndim != 1
  same-heads: key.shape[1:] != key_cache.shape[2:]
  a-value-for-each-key: value.shape != key.shape or value_cache.shape != key_cache.shape
  a-token-for-each-slot: slot_mapping.size > key.shape[0]
typical:
  tokens: {n: [40, 4], h: [2, 8], d: [64, 128], N: n, H: h, D: d, P: "one_of(16, 32)"}
examples:
  - {key: [[[1]], [[2]], [[3]], [[4]]], value: [[[5]], [[6]], [[7]], [[8]]], slot_mapping: [2, -1, 1],
    key_cache: [[[[0]], [[0]]], [[[0]], [[0]]]], value_cache: [[[[9]], [[9]]], [[[9]], [[9]]]],
    new_key_cache: [[[[0]], [[3]]], [[[1]], [[0]]]], new_value_cache: [[[[9]], [[7]]], [[[5]], [[9]]]]}
