versions: {tract: ["0.23"]}
device: cpu
known:
  - id: DFT/shape
    also: [values]
    backend: tract
    when: input.ndim != 3 or axis is not None
    reason: >-
      At opset 20 and later, DFT does not transform the axis -2 by default.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float[1,1,3,1] x) => (float[?,?,?,?] output) {output = DFT<onesided=1>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1, 2, 3], "float32").reshape(1, 1, 3, 1)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([x])[0].to_numpy()
      assert output.shape == (1, 1, 2, 2), output.shape
  - id: MelWeightMatrix/values
    backend: tract
    when: true
    reason: >-
      MelWeightMatrix rounds some edges of its bands to the neighbouring bin.
    kind: accuracy
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g () => (float[?,?] output) <int32 num_mel_bins = {28}, int32 dft_length = {175}, int32
          sample_rate = {16000}, float lower_edge_hertz = {0.0}, float upper_edge_hertz = {7936.0}> {output
          = MelWeightMatrix(num_mel_bins, dft_length, sample_rate, lower_edge_hertz, upper_edge_hertz)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([])[0].to_numpy()
      assert abs(float(output[34, 19]) - 0.75) <= 1.79e-07, output
