versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: Resize/unsupported
    backend: onnxruntime
    when: T not in ("float16", "float32", "int8", "uint8", "int32")
    reason: The CPU has no kernel for these dtypes.
  - id: Resize/accepts-valid
    backend: onnxruntime
    when: scales is not None and not scaled
    reason: Shape inference refuses an empty scales beside sizes, unless it is a constant.
    kind: symbolic
    raises: Fail
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("Resize", ["x", "", "scales", "sizes"], ["y"])
      feeds = {"x": np.float32([1]), "scales": np.float32([]), "sizes": np.int64([2])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: Resize/accepts-valid
    backend: onnxruntime
    when: mode == "linear" and exclude_outside and not antialias
    reason: Linear interpolation refuses exclude_outside unless antialias is set too.
    raises: Fail
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], mode="linear", exclude_outside=1)
      feeds = {"x": np.float32([[1]]), "sizes": np.int64([1, 2])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: Resize/accepts-valid
    backend: onnxruntime
    when: crops and roi.dtype != "float32"
    reason: A roi of float16 or float64 is refused.
    raises: Fail
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      attrs = dict(coordinate_transformation_mode="tf_crop_and_resize")
      node = onnx.helper.make_node("Resize", ["x", "roi", "", "sizes"], ["y"], **attrs)
      feeds = {"x": np.float32([1, 2]), "roi": np.float64([0, 1]), "sizes": np.int64([3])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: Resize/accepts-valid
    backend: onnxruntime
    when: mode == "cubic" and T not in FLOATS and not antialias
    reason: Cubic interpolation of integers is refused unless antialias is set.
    kind: missing
    raises: Fail
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], mode="cubic")
      feeds = {"x": np.uint8([[1, 2]]), "sizes": np.int64([1, 4])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: Resize/accepts-valid
    backend: onnxruntime
    when: >-
      mode != "nearest" and not (X.ndim == 2 or X.ndim == 3 and mode == "linear" or X.ndim in (4, 5) and steps[:2] ==
      [1, 1] and (X.ndim == 4 or mode == "linear") or X.ndim == 4 and steps[::3] == [1, 1] and (mode == "linear" or
      min(steps) >= 1 and not antialias))
    reason: >-
      Interpolation takes only some ranks and axes: no vector, and with cubic only a matrix or images.
    kind: missing
    raises: Fail
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], mode="linear")
      feeds = {"x": np.float32([1, 2]), "sizes": np.int64([4])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - &resize-shape-6
    id: Resize/shape
    backend: onnxruntime
    when: not stretches and min(named) < 0
    reason: An aspect policy disregards negative axes. [1] resized to 2 along axis -1 with not_larger stays [1].
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      attrs = dict(axes=[-1], keep_aspect_ratio_policy="not_larger")
      node = onnx.helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], **attrs)
      feeds = {"x": np.float32([1]), "sizes": np.int64([2])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.shape == (2,), y
  - {<<: *resize-shape-6, id: Resize/values}
  - {<<: *resize-shape-6, id: Resize/accepts-valid}
  - id: Resize/values
    backend: onnxruntime
    when: crops and any(m == n and moves for m, n, moves in zip(resized, X.shape, moving))
    reason: The roi is disregarded along an axis that keeps its extent. [1, 2] cropped from 1 to 0 stays [1, 2].
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      attrs = dict(coordinate_transformation_mode="tf_crop_and_resize")
      node = onnx.helper.make_node("Resize", ["x", "roi", "", "sizes"], ["y"], **attrs)
      feeds = {"x": np.float32([1, 2]), "roi": np.float32([1, 0]), "sizes": np.int64([2])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.tolist() == [2, 1], y
  - id: Resize/values
    backend: onnxruntime
    when: T == "int8" and (antialias or mode == "cubic")
    reason: >-
      With antialias, or cubic with the channels last, int8 results are held to the range of uint8, so negative ones
      become 0.
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], mode="linear", antialias=1)
      feeds = {"x": np.int8([[-13]]), "sizes": np.int64([2, 2])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert (y == -13).all(), y
  - id: Resize/accepts-valid
    backend: onnxruntime
    when: antialias and T == "int32" and max(magnitude(X), initial=0) > 2**30
    reason: With antialias, int32 data near the ends of its range raises an error, although every mean fits.
    raises: RuntimeException
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], mode="linear", antialias=1)
      feeds = {"x": np.full((3, 3), 2**31 - 1, np.int32), "sizes": np.int64([2, 2])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: Resize/negative-size
    backend: onnxruntime
    when: not stretches
    reason: Under an aspect policy a negative size is accepted.
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      attrs = dict(axes=[-1], keep_aspect_ratio_policy="not_larger")
      node = onnx.helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], **attrs)
      feeds = {"x": np.float32([1, 2]), "sizes": np.int64([-1])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: Resize/roi-length
    backend: onnxruntime
    when: "True"
    reason: tf_crop_and_resize is accepted without a roi.
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      attrs = dict(axes=[0], coordinate_transformation_mode="tf_crop_and_resize")
      node = onnx.helper.make_node("Resize", ["x", "", "scales"], ["y"], **attrs)
      feeds = {"x": np.float32([1, 2]), "scales": np.float32([2])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: AffineGrid/unsupported
    backend: onnxruntime
    when: T == "bfloat16"
    reason: The CPU has no bfloat16 kernel.
  - id: AffineGrid/accepts-valid
    backend: onnxruntime
    when: 0 in size.values[2:]
    reason: An extent of zero is refused.
    raises: Fail
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("AffineGrid", ["theta", "size"], ["y"])
      feeds = {"theta": np.ones((1, 2, 3), np.float32), "size": np.int64([1, 1, 0, 2])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: GridSample/unsupported
    backend: onnxruntime
    when: T not in ("float16", "float32", "float64") or grid.dtype != T or T == "float64" and opset < 20
    reason: The CPU has no kernel for these dtypes, or for a grid of another dtype than the image.
  - id: GridSample/accepts-valid
    backend: onnxruntime
    when: rank not in (2, 3) or rank == 3 and mode == "cubic"
    reason: Only two or three spatial axes are taken, and with cubic only two.
    kind: missing
    raises: Fail
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("GridSample", ["x", "grid"], ["y"])
      feeds = {"x": np.ones((1, 1, 2), np.float32), "grid": np.ones((1, 1, 1), np.float32)}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: GridSample/values
    backend: onnxruntime
    when: any(magnitude(grid) * max(X.shape[2:]) > 2**60)
    reason: >-
      A point whose position is past the range of int64 is read at the image's edge, or within it. With zeros as
      padding, a coordinate of 1e25 gives 0.5 for an image of ones.
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("GridSample", ["x", "grid"], ["y"])
      feeds = {"x": np.ones((1, 1, 1, 1), np.float32), "grid": np.float32([[[[0, 1e25]]]])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y == 0, y
  - id: RoiAlign/unsupported
    backend: onnxruntime
    when: opset >= 22
    reason: The CPU has no kernel from opset 22 on.
  - id: RoiAlign/known-mode
    backend: onnxruntime
    when: "True"
    reason: The mode is read without regard to case.
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("RoiAlign", ["x", "rois", "batch"], ["y"], mode="AVG")
      feeds = {"x": np.ones((1, 1, 2, 2), np.float32), "rois": np.float32([[0, 0, 1, 1]]), "batch": np.int64([0])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 16)], ir_version=11)
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: RoiAlign/known-transformation
    backend: onnxruntime
    when: "True"
    reason: An unknown coordinate_transformation_mode is accepted.
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("RoiAlign", ["x", "rois", "batch"], ["y"], coordinate_transformation_mode="other")
      feeds = {"x": np.ones((1, 1, 2, 2), np.float32), "rois": np.float32([[0, 0, 1, 1]]), "batch": np.int64([0])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 16)], ir_version=11)
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: MaxRoiPool/unsupported
    backend: onnxruntime
    when: opset >= 22 or T == "float64"
    reason: The CPU has no float64 kernel, and none at all from opset 22 on.
  - id: MaxRoiPool/values
    backend: onnxruntime
    when: any(X == -inf)
    reason: The maximum of a bin that holds only -inf is the lowest finite number.
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("MaxRoiPool", ["x", "rois"], ["y"], pooled_shape=[1, 1])
      feeds = {"x": np.float32([[[[-np.inf]]]]), "rois": np.float32([[0, 0, 0, 0, 0]])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 21)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y == -np.inf, y
  - id: DeformConv/unsupported
    backend: onnxruntime
    when: T == "bfloat16"
    reason: The CPU has no bfloat16 kernel.
  - id: DeformConv/accepts-valid
    backend: onnxruntime
    when: rank != 2 or 0 in W.shape[:2]
    reason: Only two spatial axes are taken, and no empty channel axis.
    kind: missing
    raises: Fail
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("DeformConv", ["x", "w", "offset"], ["y"])
      feeds = {"x": np.ones((1, 1, 2), np.float32)}
      feeds["w"] = np.ones((1, 1, 1), np.float32)
      feeds["offset"] = np.ones((1, 1, 2), np.float32)
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: DeformConv/values
    backend: onnxruntime
    when: not all(isfinite(X[:, :, :1, :1]))
    reason: >-
      A sample outside the image reads the first pixel with a weight of zero, so it is NaN if that pixel is not finite.
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("DeformConv", ["x", "w", "offset"], ["y"])
      feeds = {"x": np.float32([[[[np.inf, 1]]]])}
      feeds["w"] = np.ones((1, 1, 1, 1), np.float32)
      feeds["offset"] = np.full((1, 2, 1, 2), 9, np.float32)
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert (y == 0).all(), y
  - id: NonMaxSuppression/scalar-settings
    backend: onnxruntime
    when: "True"
    reason: Of a count or a threshold with several elements, the first is used.
    proof: |
      import numpy as np, onnx, onnxruntime as ort
      node = onnx.helper.make_node("NonMaxSuppression", ["boxes", "scores", "most"], ["y"])
      feeds = {"boxes": np.float32([[[0, 0, 1, 1]]]), "scores": np.float32([[[1]]]), "most": np.int64([1, 1])}
      inputs = [onnx.helper.make_tensor_value_info(k, onnx.helper.np_dtype_to_tensor_dtype(v.dtype), v.shape)
                for k, v in feeds.items()]
      graph = onnx.helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y")])
      model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 23)], ir_version=11)
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
