# Mutants that no call defined by the specs can tell from the torch backend: file, function, mutation, reason.
# "Undefined" marks one that differs only on calls which a spec leaves undefined, and names that condition.

pytorch/convolution.py:
  conv_transpose:
    "0 <= axis.begin - axis.end < axis.stride -> 0 < axis.begin - axis.end < axis.stride":
      "Equal pads then take the general path, which crops the whole result to the same values."
  _convolve:
    "len(axes) > 3 -> len(axes) > 4":
      "Undefined: more than three spatial axes (over-three-axes)."

pytorch/elementwise.py:
  compose:
    "drop check_call(inputs, out)":
      "torch rejects shapes that do not broadcast, and out= is passed only where the result fits it."

pytorch/indexing.py:
  one_hot:
    "labels > count -> labels >= count":
      "A label equal to count is replaced by count."

pytorch/movement.py:
  _pad_axis:
    "max(margin.before, margin.after) >= margin.extent -> max(margin.before, margin.after) > margin.extent":
      "torch wraps by a whole extent correctly. Undefined: reflecting by that much (reflects-twice)."
  cast:
    "copy=True -> copy=False":
      "Cast may return a view."

pytorch/normalisation.py:
  instance_normalization:
    "x.clone() -> x":
      "Only an empty tensor gets here, and that has no storage to share."

pytorch/pooling.py:
  max_pool:
    "0 in shape or not x.numel() -> 0 in shape and (not x.numel())":
      "Undefined: no window, or an empty plane. With an empty batch or no channels both tests hold."
    "0 in shape -> -1 in shape":
      "Undefined: no window. Every other empty result comes from an empty input, which the other test covers."

pytorch/reduction.py:
  _reduction.kernel:
    "keepdims=1 -> keepdims=2":
      "It is read as a truth value."

pytorch/reshape.py:
  extend_tensor:
    "missing > 0 -> missing > -1":
      "Growing by no rows keeps the values, and moves the tensor at most once, which the spec allows."

rules/elementwise.py:
  approximates:
    "drop require(approximate in ('none', 'tanh'), 'approximate must be none or tanh')":
      "torch's gelu rejects the same values."

rules/indexing.py:
  class_count:
    "drop require(count >= 0, 'depth must not be negative')":
      "Every label becomes the negative count, which torch's one_hot rejects, as it does no labels with no classes."
  check_compressible:
    "drop require(len(condition_shape) == 1, 'condition must have rank 1')":
      "Undefined: a condition of another rank (flat-condition)."

rules/movement.py:
  spread_depth:
    "height * blocksize -> height + blocksize":
      "The torch kernel uses only the channels of this shape."
  _check_blocks:
    "len(shape) == 4 -> len(shape) >= 4":
      "Both callers then unpack the shape into four names, which raises ValueError."
  range_length:
    "drop require(start.ndim == limit.ndim == delta.ndim == 0, 'start, limit and delta must be scalars')":
      "item() rejects more than one element. Undefined: one element that is not 0-d (scalars)."
    "-span // step -> -span * step":
      "The torch kernel asks only whether the length is positive, and the product has the quotient's sign."

rules/normalisation.py:
  statistics_shape:
    "[1] -> [2]":
      "Only the array kernels call this function."

rules/products.py:
  check_mat_mul:
    "len(b) > 1 -> len(b) > 2":
      "In a matrix, axis -2 is axis 0."
  check_gemm:
    "drop require(len(a) == len(b) == 2, 'A and B must be matrices')":
      "torch's addmm rejects operands that are not matrices."

rules/reshape.py:
  capacity:
    "-shape[0] * (100 + growth_pct) // 100 -> -shape[0] * (100 + growth_pct) // 99":
      "The capacity is 1% larger, and the spec demands only amortised growth."

rules/slicing.py:
  split_sizes:
    "last >= 0 -> last >= -1":
      "torch's split_with_sizes rejects a negative size."
  selection:
    "drop require(0 not in strides, 'no step may be zero')":
      "Python's range rejects a step of zero with ValueError."
  _picked:
    "step > 0 -> step > -1":
      "A step of zero has been rejected by then."
  sources:
    "last == 0 -> last != 0":
      "A reflection gets here only for an empty tensor, which has no values. Undefined: the other way here (reflects-twice)."
  margins:
    "constant_rank == 0 -> constant_rank >= 0":
      "item() rejects more than one element. Undefined: one element that is not 0-d (scalar-constant)."
    "drop require(mode == 'constant' or extent or (not total), 'an empty axis has nothing to repeat')":
      "torch's index_select rejects an empty axis too."

rules/variables.py:
  <module>:
    "64 -> 65":
      "An int attribute is an int64, so no limit lies outside that dtype."
  check_iteration:
    "size == 1 -> size >= 1":
      "int() rejects a tensor of several elements, before anything changes."

rules/windows.py:
  sliding:
    "out >= 0 -> out >= 1":
      "Undefined: an output extent of zero (no-window)."
  spreading:
    "out >= 0 -> out > 0":
      "Undefined: an output extent of zero (empty-plane)."
