title: Tensors, measured
summary: >
  Essays on tensor decompositions: when their factors can be trusted, and how to tell.
  Every number was measured by an experiment that you can repeat, and every claim is checked when the site is built.
typed_numbers: error
series:
  Fitting: What alternating least squares finds, what it only seems to find, and what the usual repairs cost.
  Formats: Decompositions that give up unique factors, and get guarantees in return.
  Matrices: The same questions with two indices, where the answers are known.
  Geometry: How far uniqueness goes, how to prove it, and what there is to count where it fails.
  Data: What is left free when the tensor was measured by someone else.
