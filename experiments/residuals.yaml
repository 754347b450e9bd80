lost_orthogonality:
  kind: orthogonality_loss
  caption: >
    Orthogonality is lost while every residual stays at rounding. Over {{ settings.draws }} matrices of size
    {{ settings.size }} at each condition number, the median loss reaches about {{ classical.loss | max }} for
    {{ colour("classical", 0) }} Gram–Schmidt, {{ modified.loss | max }} for {{ colour("modified", 1) }},
    {{ twice.loss | max }} for {{ colour("classical done twice", 2) }} and {{ householder.loss | max }} for
    {{ colour("Householder", 3) }}.
  claims:
    - says: Classical Gram–Schmidt loses orthogonality as the square of the condition number
      check: abs(classical.power - classical.predicted_power) < 0.3
    - says: Modified Gram–Schmidt loses it as the first power
      check: abs(modified.power - modified.predicted_power) < 0.2
    - says: Householder reflections, and a second classical pass, lose nothing beyond rounding
      check: (householder.loss | max) < 1e-14 and (twice.loss | max) < 1e-14
  refuses:
    - says: The residual gives away a basis that is not orthogonal
      check: (classical.residual | max) > 1e-14

hilbert_columns:
  kind: gram_schmidt_panel
  vary: {size: [5, 6, 7, 8, 9, 10]}
  claims:
    - says: The worst overlap is over a hundred times larger for classical Gram–Schmidt
      check: classical.worst > 100 * modified.worst
    - says: Both reproduce the matrix to rounding
      check: classical.residual < 1e-15 and modified.residual < 1e-15

reused_sketch:
  kind: sketch_and_deflate
  caption: >
    The sketch that reports least has left most. After {{ settings.rounds }} rounds of {{ settings.columns }}
    columns, on a {{ settings.size }}×{{ settings.size }} matrix with singular values $1/i$, a
    {{ colour("kept", 2) }} sketch reports about {{ kept.reported | last }} and leaves {{ kept.left | last }}. A
    {{ colour("fresh", 0) }} one reports {{ fresh.reported | last }} and leaves {{ fresh.left | last }}.
  claims:
    - says: After one round a kept sketch sees only rounding error
      check: kept.seen < 1e-12
    - says: A fresh sketch sees what is left, and a half-redrawn one about 1/√2 of it
      check: abs(fresh.seen - fresh.predicted_seen) < 0.15 and abs(half.seen - half.predicted_seen) < 0.12
    - says: The more of the sketch is redrawn, the less is left
      check: (optimum | last) < (fresh.left | last) < (half.left | last) < (kept.left | last)
  refuses:
    - says: The sketch that reports least has left least
      check: (kept.left | last) < (fresh.left | last)

reused_sketch_steep:
  kind: sketch_and_deflate
  title: A reused sketch on a matrix that is nearly of low rank
  settings: {decay: 3}
  caption: >
    With singular values $i^{-\val{settings.decay}}$, a {{ colour("kept", 2) }} sketch gains almost nothing after
    its first round. It leaves {{ kept.left | last }}, where {{ colour("fresh", 0) }} ones leave
    {{ fresh.left | last }} and the least possible is {{ optimum | last }}.
  claims:
    - says: Keeping the sketch leaves over ten times what fresh sketches leave
      check: (kept.left | last) > 10 * (fresh.left | last)
