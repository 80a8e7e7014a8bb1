# Windows that slide over a padded input.
extends: window
draw:
  shortest: >-
    [1 if "SAME" in auto_pad else max(1, span - sum((pads or [])[i::spatial])) for i, span in enumerate(spans)]
  sizes: "[n - 1 + extent(min=1, narrow=spatial == 3) + one_of(0, 2) for n in shortest]"
errors:
  kernel-fits: kernel and auto_pad and 0 not in kernel and window_excess(slides) >= 2
undefined:
  no-window: min(window_counts(slides)) < 1
  too-costly: prod([n or 1 for n in X.shape[:2]]) * window_cost(slides) > clamp(50 * X.size, 2**22, 2**28)
