# What graphs are made of, beyond the operators' own specs. docs/graphs.md explains the language of the patterns.

# A graph is also run in float64, where these would mean something else.
left_out: [BitCast]

# No bound can say what these give for an operand that is a little off, so they take only exact ones.
exact_operands: [Equal, Mod, Hardmax, TopK, DynamicQuantizeLinear, MaxUnpool]

# An operand is often one of these throughout: a neutral element, a number close to one, or an activation's limit.
constants: [0, 0, 1, 1, 1, -1, 2, 0.5, 3, 6, 1.0001, 0.99999, 1.000005, 0.00001]

# Optimisers have most of their rules for these, so each pair of them gets several turns.
common:
  [Add, Sub, Mul, Div, Neg, Abs, Pow, Sqrt, Exp, Log, Reciprocal, Min, Max, Clip, Relu, LeakyRelu, Sigmoid, Tanh, Softmax,
  Cast, Identity, Dropout, Where, Not, Less, Equal, Reshape, Transpose, Flatten, Squeeze, Unsqueeze, Expand, Concat, Split,
  Slice, Gather, Pad, Tile, MatMul, Gemm, Conv, BatchNormalization, MaxPool, AveragePool, ReduceSum, ReduceMean,
  ReduceMax, ArgMax]

# Tensors with these names are fed at each call. The others are mostly constants.
fed: [x, y, q, k, v]

groups:
  activation: [Relu, Relu, Clip, Clip, LeakyRelu, Sigmoid, Tanh, HardSigmoid, HardSwish, Elu, Gelu, PRelu, nothing]
  arithmetic: [Add, Add, Mul, Mul, Sub, Div]
  convolution: [Conv, Conv, Conv, ConvTranspose]
  pooling: [MaxPool, AveragePool, LpPool, GlobalAveragePool]
  reduction: [ReduceSum, ReduceMean, ReduceMax, ReduceMin, ReduceProd, ReduceL2, ReduceLogSumExp]
  reshaping: [Reshape, Flatten, Squeeze, Unsqueeze, Expand, Identity]
  along_an_axis: [Softmax, LogSoftmax, Concat, Split, Gather, Slice, Pad, Tile, ArgMax, CumSum, LayerNormalization]
  comparison: [Less, Greater, LessOrEqual, GreaterOrEqual, Equal]

# These have so many variations that they get this many times the usual turns.
turns:
  {algebra: 8, attention: 3, transposed-product: 2, product-transposed: 2,
  between-transposes: 3, limits: 3, quantised-operator: 3, pad-pool: 2,
  reshapes: 3}

patterns:
  conv-norm-activation: activation(BatchNormalization(convolution(x)))
  norm-conv: convolution(BatchNormalization(data([2, 3, 5, 5])))
  conv-scale-shift: |
    c = convolution(x)
    column = one_of([c.shape[1], *[1] * (c.ndim - 2)], [1, c.shape[1], *[1] * (c.ndim - 2)], [], c.shape[-1:])
    activation(one_of(Add, nothing)(arithmetic(c, data(column)), data(column)))
  scale-conv: |
    x = data([1, 3, 5, 5])
    Conv(arithmetic(x, data(one_of([3, 1, 1], []))), data([4, 3, 3, 3]), pads=one_of([1, 1, 1, 1], None))
  conv-residual: |
    c = extent()
    x = data([1, c, 4, 4])
    activation(Add(Conv(x, data([c, c, 3, 3]), data([c]), pads=[1, 1, 1, 1]), x))
  conv-pool: pooling(activation(Conv(data([1, 4, 7, 7]), data([16, 4, 3, 3]))))
  pad-pool: |
    x = data([1, 2, 5, 5])
    p = one_of([0, 0, 1, 1, 0, 0, 1, 1], [0, 0, 1, 0, 0, 0, 0, 2], [0, 0, -1, 1, 0, 0, 1, 0], [0, 1, 1, 1, 0, 0, 1, 1])
    padded = Pad(x, p, one_of(None, None, 0, 1.5), None, mode="constant")
    one_of(MaxPool, AveragePool)(padded, kernel_shape=one_of([2, 2], [3, 3]), pads=one_of(None, None, [1, 1, 1, 1]))
  pad-conv: |
    x = data([1, 2, 5, 5])
    p = one_of([0, 0, 1, 1, 0, 0, 1, 1], [0, 0, 1, 0, 0, 0, 0, 2], [0, 0, -1, 1, 0, 0, 1, 0], [0, 1, 1, 1, 0, 0, 1, 1])
    Conv(Pad(x, p, one_of(None, None, 0, 1.5), None, mode=one_of("constant", "constant", "reflect")))
  channels-last: |
    x = data([1, 5, 5, 4])
    Transpose(activation(one_of(Conv, MaxPool, Resize)(Transpose(x, perm=[0, 3, 1, 2]))), perm=[0, 2, 3, 1])

  linear: |
    m = extent(); d = extent(); n = extent()
    x = data(one_of([m, d], [m, d], [2, m, d], [d]))
    activation(arithmetic(MatMul(x, data([d, n])), data(one_of([n], [n], [1, n], [m, n], [m, 1], [], [2, m, n]))))
  gemm-bias: activation(one_of(Add, Add, Sum, Mul, BatchNormalization, Transpose)(Gemm(x)))
  linear-norm: BatchNormalization(one_of(Reshape, nothing, nothing)(MatMul(data([3, 4]), data([4, 4]))))
  transposed-product: |
    n = extent(min=2)
    x = data(one_of([n, n], [n, n], [n, n, n], [2, 2, n, n], [2, 2, 2, 2]))
    y = data(x.shape)
    one_of(Transpose, nothing)(one_of(MatMul, Gemm)(one_of(Transpose, nothing)(x, perm=permutation(x.ndim)), y))
  product-transposed: |
    n = extent(min=2)
    x = data(one_of([n, n], [n, n, n], [2, 2, n, n], [2, 2, 2, 2]))
    y = data(x.shape)
    one_of(Transpose, nothing)(one_of(MatMul, Gemm)(one_of(Transpose, nothing)(x), Transpose(y, perm=permutation(y.ndim))))
  scaled-product: |
    x = data([3, 4])
    arithmetic(MatMul(one_of(Mul, Div, nothing)(x, data(one_of([], [1], [1, 1, 1], [4]))), data([4, 3])), data([]))
  two-products: |
    x = data([2, 4])
    one_of(Add, Mul, Concat)(activation(MatMul(x, data([4, 3]))), MatMul(x, data([4, 3])))
  tied-weights: |
    x = data([2, 3]); y = data([2, 3]); w = data([3, 3])
    arithmetic(one_of(MatMul, Gemm)(x, w, None), data(one_of([], [3])))
    MatMul(y, one_of(Transpose, nothing)(w))
  product-of-products: MatMul(one_of(Add, nothing)(MatMul(data([2, 3]), data([3, 3]))), data([3, 3]))

  attention: |
    s = extent(min=2); d = one_of(s, 4, 8)
    q = data([1, 2, s, d]); k = data([1, 2, s, d]); v = data([1, 2, s, d])
    scores = one_of(Div, Mul)(MatMul(q, Transpose(k, perm=[0, 1, 3, 2])), one_of(sqrt(d), 1 / sqrt(d), 0.3))
    MatMul(Softmax(one_of(Add, nothing)(scores, data(one_of([s, s], [1, 1, 1, s], [2, s, s]))), axis=-1), v)
  masked-attention: |
    s = extent(min=2)
    q = data([2, s, s]); k = data([2, s, s]); v = data([2, s, s])
    scores = MatMul(Mul(q, 0.5), Transpose(k, perm=[0, 2, 1]))
    MatMul(Softmax(Where(data([s, s]) > -0.5, scores, one_of(-10000, -1)), axis=-1), v)
  heads: |
    h = extent(); d = extent(); s = one_of(h, 3)
    x = data([2, s, h * d])
    split = Transpose(Reshape(x, one_of([2, s, h, d], [0, 0, h, -1])), perm=[0, 2, 1, 3])
    Reshape(Transpose(one_of(Softmax, Relu, nothing)(split), perm=[0, 2, 1, 3]), one_of([2, s, h * d], [0, 0, -1]))
  rotate-half: |
    x = data([2, 3, 4])
    turned = Concat(Neg(Slice(x, [2], [4], [-1], None)), Slice(x, [0], [2], [-1], None), axis=-1)
    Add(Mul(x, data([3, 4])), Mul(turned, data([3, 4])))

  layer-norm: |
    d = extent(min=2)
    x = data([2, one_of(d, 3), d])
    centred = Sub(x, ReduceMean(x, [-1]))
    variance = ReduceMean(Pow(centred, 2), [-1])
    one_of(Mul, Mul, nothing)(Div(centred, Sqrt(Add(variance, one_of(0.00001, 0.1)))), data([d]))
  rms-norm: |
    d = extent(min=2)
    x = data([2, one_of(d, 3), d])
    root = Sqrt(Add(ReduceMean(Pow(x, 2), [-1]), one_of(0.00001, 0.1)))
    Mul(Div(x, root), data([d]))
  rms-norm-by-reciprocal: |
    d = extent(min=2)
    x = data([2, one_of(d, 3), d])
    Mul(data([d]), Mul(x, Reciprocal(Sqrt(Add(ReduceMean(Mul(x, x), [-1]), one_of(0.00001, 0.1))))))
  residual-norm: |
    x = data([2, 4, 4]); y = data(one_of([2, 4, 4], [2, 4, 4], [4, 4]))
    total = Add(one_of(Add, nothing)(x, data([4])), y)
    one_of(LayerNormalization, RMSNormalization)(total, data([4]), axis=-1)
  norm-scale-shift: Add(Mul(one_of(LayerNormalization, InstanceNormalization, BatchNormalization)(data([2, 3, 3]))))
  l2-norm: |
    x = data([3, 3])
    Div(x, one_of(Max, Add)(Sqrt(ReduceSum(Pow(x, 2), [1])), one_of(0.000001, 2)))
  softmax: |
    x = data([3, 3, 3])
    powers = Exp(Sub(x, ReduceMax(x, [-1])))
    Div(powers, ReduceSum(powers, [-1]))
  before-an-axis: |
    x = data(one_of([3, 3], [3, 3, 3]))
    moved = arithmetic(x, data(one_of([], [3], [3, 1], [3, 1], x.shape)))
    one_of(Softmax, Softmax, LogSoftmax, LayerNormalization, ArgMax, reduction)(moved, axis=axis(x.ndim))
  after-softmax: one_of(Log, Log, ArgMax, ReduceSum)(one_of(Softmax, LogSoftmax)(data([3, 3, 3])))

  gelu: |
    y = one_of(Add, nothing)(data([2, 4]), data([4]))
    Mul(Mul(y, Add(Erf(Div(y, sqrt(2))), 1)), 0.5)
  gelu-by-tanh: |
    x = data([2, 4])
    Mul(Mul(x, 0.5), Add(Tanh(Mul(Add(x, Mul(Pow(x, 3), 0.044715)), 0.7978845608)), 1))
  gate: |
    x = data([2, 4]); y = data([2, 4])
    one_of(Mul, nothing)(Mul(x, one_of(Sigmoid, Sigmoid, HardSigmoid)(one_of(Mul, nothing, nothing)(x, 1.702))), y)
  gate-by-another: |
    x = data([2, 4]); y = data([2, 4])
    Mul(y, one_of(Sigmoid, HardSigmoid, Tanh)(x))
  hard-swish: |
    x = 3 * data([2, 4])
    Div(one_of(Mul, nothing)(Clip(Add(x, 3), 0, 6), x), 6)
  mish: |
    x = data([2, 4])
    Mul(x, Tanh(Softplus(x)))
  leaky: |
    x = data([2, 4])
    Max(x, Mul(x, one_of(0.1, 1.5, -0.5)))
  limits: |
    x = 3 * data([3, 4])
    inner = one_of(Clip, Clip, Relu, Min, Max)(x, one_of(0, -1, 2, 1), one_of(1, 6, -2, None))
    one_of(Clip, Clip, Relu, Min, Max)(inner, one_of(0, -3, 2, 4), one_of(1, 6, -2, None))
  select: |
    x = data([2, 4]); y = one_of(data([2, 4]), x + 0, 0)
    Where(one_of(Not, nothing)(comparison(x, y)), one_of(Mul, Neg, nothing)(x, 0.2), y)
  algebra: |
    T = pick_dtype([T, T, "int32", "int32", "int64"])
    x = cast(data([2, 3], "float32") * 4 + one_of(9, -9), T); y = cast(data([2, 3], "float32") + 5, T)
    c = cast(full(one_of([], [], [], [3], [1, 1, 1], [2, 2, 3]), one_of(0, 1, 1, -1, 2, 3)), T)
    other = one_of(y, y, x, c, 2)
    swapped = flag()
    inner = one_of(Add, Sub, Mul, Div)(c if swapped else x, x if swapped else c)
    swapped = flag()
    one_of(Add, Sub, Mul, Div)(other if swapped else inner, inner if swapped else other)
  constants-in-a-row: arithmetic(arithmetic(arithmetic(x, _), _), _)
  common-factor: |
    x = data([2, 3]); y = data([2, 3])
    one_of(Add, Sub, Div, Mul)(one_of(Mul, Div, Add)(x, y), one_of(Mul, Div, Add, nothing)(y, _))

  quantised-operator: |
    x = data([1, 2, 4, 4])
    scale = one_of(0.03, 0.0625); zero = one_of(cast(0, "int8"), cast(128, "uint8"), cast(5, "int8"), cast(0, "uint8"))
    real = DequantizeLinear(QuantizeLinear(x, scale, zero), scale, zero)
    result = one_of(activation, pooling, Softmax, Transpose, Reshape, Resize, Pad, Slice, ReduceMax)(real)
    other = one_of(scale, scale, 0.02); other_zero = one_of(zero, zero, cast(9, zero.dtype))
    one_of(DequantizeLinear, nothing)(QuantizeLinear(result, other, other_zero), other, other_zero)
  quantised-pair: |
    kind = one_of("uint8", "int8")
    x = cast(integers([2, 4], 0, 100), kind); y = cast(integers([2, 4], 0, 100), kind)
    first = DequantizeLinear(x, 0.05, cast(50, kind)); second = DequantizeLinear(y, one_of(0.05, 0.02), cast(40, kind))
    QuantizeLinear(activation(one_of(Add, Mul, Concat)(first, second)), one_of(0.05, 0.1), cast(one_of(0, 50), kind))
  quantised-conv: |
    kind = one_of("uint8", "int8")
    x = cast(integers([1, 3, 4, 4], 0, 100), kind)
    scale = one_of(0.02, 0.01 + 0.01 * abs(data([3])))
    w = DequantizeLinear(cast(integers([3, 3, 3, 3], -60, 60), "int8"), scale, cast(0 * scale, "int8"), axis=0)
    result = convolution(DequantizeLinear(x, 0.05, cast(50, kind)), w, None, pads=one_of(None, [1, 1, 1, 1]))
    QuantizeLinear(one_of(Relu, Clip, nothing)(result), 0.1, cast(one_of(0, 60), kind))
  quantised-product: |
    kind = one_of("uint8", "int8")
    x = cast(integers([3, 4], 0, 100), kind)
    scale = one_of(0.02, 0.01 + 0.01 * abs(data([4])))
    w = DequantizeLinear(cast(integers([4, 4], -60, 60), "int8"), scale, cast(0 * scale, "int8"), axis=1)
    result = one_of(MatMul, Gemm)(DequantizeLinear(x, 0.05, cast(50, kind)), one_of(Transpose, nothing, nothing)(w))
    one_of(QuantizeLinear, nothing)(one_of(Add, Relu, nothing)(result), 0.1, cast(60, kind))
  requantise: |
    x = cast(integers([3, 4], 0, 255), "uint8")
    real = DequantizeLinear(x, 0.1, cast(100, "uint8"))
    QuantizeLinear(real, one_of(0.1, 0.1, 0.3), one_of(cast(100, "uint8"), cast(0, "uint8"), cast(100, "int8")))
  cast-and-back: |
    x = one_of(1, 100) * data([3, 4])
    narrowed = Cast(x, to=type_code(pick_dtype(["float16", "bfloat16", "int32", "int8", "bool", "float64", "int64"])))
    one_of(Add, nothing)(Cast(one_of(Transpose, Relu, nothing, nothing)(narrowed), to=type_code(T)))

  between-transposes: |
    n = extent(min=2)
    x = data(one_of([n, n, n], [2, 3, 4], [n, n, n, n]))
    order = permutation(x.ndim)
    moved = one_of(along_an_axis, reduction, arithmetic, activation, nothing)(Transpose(x, perm=order))
    back = [place for _, place in sorted(zip(order, range(x.ndim)))]
    Transpose(moved, perm=one_of(back, back, order, None) if moved.ndim == x.ndim else None)
  two-transposes: |
    x = data([3, 3, 3]); y = data(one_of([3, 3, 3], [3, 3, 3], [3, 3]))
    one_of(Add, Mul, Concat)(Transpose(x), Transpose(y))
  reshapes: reshaping(one_of(activation, arithmetic, reshaping)(reshaping(x)))
  shuffle: |
    x = data([1, 8, 2, 2])
    blocks = Reshape(x, one_of([1, 2, 2, 2, 2, 2], [1, 2, 4, 1, 2, 2]))
    Reshape(Transpose(blocks, perm=one_of([0, 1, 4, 2, 5, 3], [0, 3, 4, 1, 5, 2], [0, 2, 1, 3, 4, 5])), [1, 2, 4, 4])
  split-and-join: |
    x = data([4, 4])
    along = one_of(0, 1, -1)
    first, second = Split(x, one_of([2, 2], [1, 3]), axis=along)
    Concat(one_of(Relu, nothing, nothing)(first), second, axis=along)
  slices-joined: |
    x = data([4, 4])
    Concat(Slice(x, [0], [2], [1], None), Slice(x, [2], [4], [1], None), axis=1)
  joined-and-cut: |
    x = data([2, 2]); y = data([2, 2])
    one_of(Slice, Split, Gather, Concat, reduction)(Concat(x, y))
  slice-of-a-slice: Slice(Slice(data([6, 6])))
  gathers: |
    x = data([2, 3, 3])
    one_of(Add, Concat)(Gather(x, 0, axis=1), one_of(Add, Mul)(Gather(x, 1, axis=1), Gather(x, one_of(2, -1), axis=1)))
  embedding: |
    x = integers([2, 3], 0, 4)
    LayerNormalization(Add(Gather(data([5, 4]), x), data([3, 4])), data([4]), axis=-1)
  reductions: one_of(reduction, Sqrt, Log, Div)(reduction(one_of(Mul, Exp, Abs, Neg, nothing)(data([3, 3, 3]))))
