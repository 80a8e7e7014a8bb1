versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: NonMaxSuppression/shape
    backend: openvino
    when: true
    reason: >-
      NonMaxSuppression drops a box whose overlap equals `iou_threshold`. ONNX drops it only above that.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,2,4] boxes, float[1,1,2] scores) => (int64[?,?] selected_indices) <int64
          max_output_boxes_per_class = {3}, float iou_threshold = {0.5}> {selected_indices =
          NonMaxSuppression(boxes, scores, max_output_boxes_per_class, iou_threshold)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      boxes = np.array([0, 0, 2, 2, 0, 1, 2, 2], "float32").reshape(1, 2, 4)
      scores = np.array([3, 4], "float32").reshape(1, 1, 2)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      selected_indices = compiled([boxes, scores])[0]
      assert selected_indices.shape == (2, 3), selected_indices.shape
  - id: Resize/shape
    backend: openvino
    when: keep_aspect_ratio_policy != "stretch"
    reason: >-
      Resize disregards `keep_aspect_ratio_policy`.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,1] X) => (float[?,?] Y) <int64[2] sizes = {5, 1}> {Y =
          Resize<keep_aspect_ratio_policy="not_smaller">(X, , , sizes)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([[1]], "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      assert Y.shape == (5, 5), Y.shape
  - id: Resize/values
    backend: openvino
    when: exclude_outside == 1
    reason: >-
      Resize disregards `exclude_outside`.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[2] x) => (float[?] y) <float[1] scales = {2}> {y = Resize<mode="cubic",
          exclude_outside=1>(x, , scales)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([0, 1], "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([x])[0]
      # The two weights inside, 0.8789 and -0.1055, are divided by their sum.
      np.testing.assert_allclose(y[0], -0.10546875 / (0.87890625 - 0.10546875), rtol=1e-3)
  - id: Resize/values
    backend: openvino
    when: antialias == 1
    reason: >-
      Resize disregards `antialias`. [0, 8, 0] resized to two elements gives 2; the answer is 2.67.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[3] X) => (float[?] Y) <int64[1] sizes = {2}> {Y = Resize<antialias=1, mode="linear">(X, ,
          , sizes)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([0, 8, 0], "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      assert abs(float(Y[0]) - 2.6666666666666665) <= 1.38e-05, Y
