op: MelWeightMatrix
summary: Make the triangular filters that turn a one-sided spectrum into bands that are evenly spaced in mels.
note: >-
  The standard's text does not place the triangles, so this follows its test. The range is cut into num_mel_bins + 2
  equal steps in mels, whose starts are the corners: the last falls a step short of upper_edge_hertz. A corner at f
  hertz lies on bin floor((dft_length + 1) f / sample_rate).
extends: generated
let:
  whole_numbers: "[num_mel_bins, dft_length, sample_rate]"
  low: lower_edge_hertz.value
  high: upper_edge_hertz.value
  shares: coordinates([num_mel_bins.value + 2], 0) / (num_mel_bins.value + 2)
  shifted: (700 + low) * ((700 + high) / (700 + low)) ** shares
  per_hertz: (dft_length.value + 1) / sample_rate.value
  corners: (shifted - 700) * per_hertz
  blur: 4 * epsilon("float32") * (1 + log(shifted / 700)) * shifted * per_hertz
draw:
  rate: one_of(16000, 8192, 22050, 44100)
inputs:
  num_mel_bins: {host: true, values: extent(max=130)}
  dft_length: {host: true, values: "extent(min=1, max=2100) * one_of(1, 8) if flag() else one_of(16, 63)"}
  sample_rate: {host: true, values: rate}
  lower_edge_hertz: {host: true, dtype: float, values: "one_of(0, 20, 133.3, rate / 4)"}
  upper_edge_hertz: {host: true, dtype: lower_edge_hertz.dtype, values: "one_of(rate // 256 * 128, rate * 0.35)"}
outputs:
  output:
    shape: "[dft_length.value // 2 + 1, num_mel_bins.value]"
    accuracy: (coarse + 2 * epsilon("float32")) * r
errors:
  one-number-each: any([x.size != 1 for x in (*whole_numbers, lower_edge_hertz, upper_edge_hertz)])
  not-negative: any([x.values[0] < 0 for x in whole_numbers])
undefined:
  scalars: any([x.ndim for x in (*whole_numbers, lower_edge_hertz, upper_edge_hertz)])
  no-points: dft_length.value == 0
  edges-outside-the-spectrum: not 0 <= low < high <= sample_rate.value / 2
  too-costly: max(num_mel_bins.value, dft_length.value) > 2**20
  corner-depends-on-rounding: any((abs(corners - rint(corners)) < blur) & (corners > 0.5))
typical:
  speech: {m: [80, 40], n: [400, 512], num_mel_bins: m, dft_length: n}
examples:
  - {T: int32, num_mel_bins: 1, dft_length: 8, sample_rate: 11000, lower_edge_hertz: 0, upper_edge_hertz: 4900,
    output: [[1], [0], [0], [0], [0]]}
  - {T: int64, num_mel_bins: 1, dft_length: 13, sample_rate: 7000, lower_edge_hertz: 0, upper_edge_hertz: 3412.5,
    output: [[0], [1], [0.5], [0], [0], [0], [0]]}
