op: Einsum
summary: Multiply the operands along the axes that the equation labels alike, and sum over those that its output lacks.
source: ONNX
note: >-
  The result may be made in stages, each rounded to the dtype: two operands at a time, and first the sums over axes that
  only one operand has.
dtypes: [float32, float64, float16, integer]
data: [sparse, odd, odd-second, cancelling]
let:
  terms: input_terms(equation)
  kept: output_term(equation)
  labels: "[label for term in terms for label in term]"
  summed: "[label for place, label in enumerate(labels) if label not in kept + labels[:place]]"
  length: prod([label_shapes(label, terms, Inputs)[0][0] for label in summed if label != "..."])
  stages: >-
    len(terms) > 1 and len(terms) - 2 + len([label for label in summed if sum([label in term for term in terms]) == 1])
  copies: len(Inputs) == 1 and length == 1
  magnitudes: Einsum([magnitude(x) for x in Inputs], equation=equation)
  # No stage is larger.
  reach: Einsum([maximum(abs(x), 1) for x in Inputs], equation=equation) if stages else 0
  exact: integral(*Inputs) and (bits(T) > 16 or not stages or magnitudes <= 2 / eps)
  no_terms: length == 0 and not all([all(isfinite(x)) for x in Inputs])
  ellipses: label_shapes("...", terms, Inputs)
  letters: "[label_shapes(label, terms, Inputs) for label in labels if label != '...']"
draw:
  form: >-
    one_of("ij,jk->ik", "ij->ji", "ijk->j", "ii->i", "i,i", "j,i", "Zij,Zkj->Zik", "ij,jk,kZ", "...ij,...jk->...ik",
    "i...i")
    if flag() else None
  chosen: >-
    input_terms(form) if form else
    [[one_of(*"ijkZ", "...") if place == 1 else one_of(*"ijkZ") for place in range(integer(0, 3))]
    for _ in range(one_of(2, 1, 3))]
  used: '[label for label in (*"ijkZ", "...") if any([label in term for term in chosen])]'
  result: >-
    None if form or flag() else
    [used[n] for n in permutation(len(used)) if used[n] == "..." or flag()]
  sizes: "[extent(), extent(), extent(), extent(max=33, narrow=True)]"
  leading: extents(max=2) if "..." in used else []
inputs:
  Inputs:
    variadic: true
    shape: >-
      [[n for label in term for n in (([1] * len(leading) + broadcastable(leading))[-len(leading):] if label == "..."
      else [size for letter, size in zip("ijkZ", sizes) if letter == label])] for term in chosen]
attrs:
  equation: {type: string, required: true, draw: 'form or spell_equation(chosen, result, one_of("", " ")) or "->"'}
outputs:
  Output:
    shape: "[n for label in kept for n in broadcast(*label_shapes(label, terms, Inputs))]"
    accuracy: >-
      0 if copies else
      sum_bound(length + len(Inputs), magnitudes, exact=exact, total=abs(r) + stages * magnitudes / 2)
      + (0 if integral(*Inputs) else magnitude(reach) * t * (eps if T == "float16" else 2))
    undefined: >-
      (reach >= highest(T)) | (stages > 0 and no_terms) if T in FLOATS else not copies and magnitudes >= highest(T)
    why_undefined: A sum of products of small numbers may still overflow 8 bits.
errors:
  well-formed: terms is None
  a-term-for-each-operand: len(terms) != len(Inputs)
  a-label-for-each-axis: >-
    any([x.ndim < len(term) - 1 if "..." in term else x.ndim != len(term) for term, x in zip(terms, Inputs)])
  same-ellipsis-rank: not same([len(shape) for shape in ellipses])
  broadcastable: broadcast(*ellipses) is None
  same-extents: any([broadcast(*shapes) is None for shapes in letters])
  distinct-output: not distinct(kept)
  known-output: any([label not in labels for label in kept if label != "..."])
undefined:
  empty-equation: equation == ""
  letter-broadcasts: not all([same(shapes) for shapes in letters])
  ellipsis-on-one-side: ("..." in kept) != ("..." in labels)
  too-costly: >-
    length * prod([n for label in kept for n in broadcast(*label_shapes(label, terms, Inputs))]) > 2**24
opsets:
  from 28: {dtypes: [float, integer]}
typical:
  scores:
    {s: 48, d: 64, Inputs: [[2, s, 2, d], [2, s, 2, d]],
    equation: 'one_of("bqhd,bkhd->bhqk", "...qhd,...khd->...hqk")'}
  projection: {m: 32, k: 256, h: 4, d: 32, Inputs: [[2, m, k], [k, h, d]], equation: '"bsd,dhk->bshk"'}
examples:
  - {Inputs: [[[1, 2], [3, 4]], [10, 1]], equation: "ij, j -> i", Output: [12, 34]}
  - {Inputs: [[[[1, 2], [3, 4]]], [[1, 10], [2, 20]]], equation: "...ii,...B", Output: [[5, 50], [10, 100]]}
  - {Inputs: [[1, 2], [1, 10, 100]], equation: "a,B", Output: [[1, 2], [10, 20], [100, 200]]}
  - {Inputs: [[1, 2], [1, 2, 3]], equation: "...,...", error: broadcastable}
  - {Inputs: [[1, 2]], equation: "i->ii", error: distinct-output}
  - {Inputs: [[1, 2]], equation: "i->j", error: known-output}
