op: NonMaxSuppression
category: Image
since: 11
summary: Picks boxes in order of their scores, passing over those that overlap an earlier pick too much.

inputs:
  boxes:
    description: Batches, boxes, and four coordinates.
    types: float
    ranks: 3
  scores:
    description: Batches, classes and boxes.
    types: float
    ranks: 3
  max_output_boxes_per_class:
    description: Without it, no box is picked.
    types: int64
    ranks: 0 to 1
    optional: true
  iou_threshold: { types: float, ranks: 0 to 1, optional: true }
  score_threshold: { types: float, ranks: 0 to 1, optional: true }

attributes:
  center_point_box:
    description: Whether a box is two corners (0), or a center and a size (1).
    type: int64
    default: 0

outputs:
  selected_indices:
    description: For each pick, the indices of its batch, class and box.
    types: int64
    ranks: 2

steps: |
  let [batches, _classes, count] = scores.shape
  require boxes.shape == [batches, count, 4] else "boxes is not four coordinates for each box that scores has"
  require center_point_box in [0, 1] else "center_point_box is neither 0 nor 1"

  # These are documented as scalars, but ONNX's own tests give vectors of one element.
  require not given(max_output_boxes_per_class) or isSingle(max_output_boxes_per_class)
    else "max_output_boxes_per_class is not one number"
  require not given(iou_threshold) or isSingle(iou_threshold) else "iou_threshold is not one number"
  require not given(score_threshold) or isSingle(score_threshold) else "score_threshold is not one number"

  let most = if given(max_output_boxes_per_class) then scores.size else 0
  return tensor(int64, [between(0, most), 3])

examples:
  - call: NonMaxSuppression(float[1,6,4], float[1,2,6], max_output_boxes_per_class=int64[])
    gives: int64[0..12,3]
  - call: NonMaxSuppression(float[1,6,4], float[1,6,2])
    gives: error
