# What a fit does at, near and beyond the edge of the tensors of rank two.

.two_on_w: &two_on_w {target: {family: border}, rank: 2}

swamp:
  kind: swamp_run
  settings:
    cases:
      border: *two_on_w
      benign: {target: {family: planted, shape: [6, 6, 6], rank: 3}, rank: 3}
    sweeps: 20000
  vary: {sweeps: [2000, 20000, 200000]}
  title: A fit that finishes, and a fit that cannot
  caption: >
    One fit finishes, and in the other the terms go on growing. Three terms fitted to a {{ colour("benign", 1) }}
    tensor of rank 3, and two to the {{ colour("border", 0) }} tensor W. After {{ settings.sweeps }} sweeps the
    second has an error of {{ border.error }}, and its largest term is {{ border.growth }} times what it was at
    sweep 20.
  claims:
    - says: The benign fit is exact, and its terms have stopped growing
      check: benign.error < 1e-10 and benign.power is none
    - says: On W the error falls as the inverse square of the largest term
      check: abs(border.power - 2) < 0.15
    - says: The two terms on W point in nearly opposite directions
      check: border.least_cosine < -0.95
  refuses:
    - says: The fit to W has settled, since its error hardly moves
      check: border.largest_term < 1.05 * border.at(sweep=1000).term_trace

swamp_law:
  kind: swamp_run
  settings:
    cases:
      first: *two_on_w
      second: *two_on_w
      mirrored: {<<: *two_on_w, start: mirrored}
    sweeps: 200000
    show: law
  title: Every start joins one curve of error against term size
  caption: >
    Every start joins one curve. Two random starts on W and the {{ colour("mirrored", 2) }} one, each for
    {{ settings.sweeps }} sweeps. The last ends with error × term² =
    {{ (mirrored.error * mirrored.largest_term ** 2) | fixed(4) }}; the thin line is the limit, $1/(4\sqrt3)$ =
    {{ (1 / (4 * sqrt(3))) | fixed(4) }}.
  claims:
    - says: From all three starts, error times term squared ends within 1% of 1/(4√3)
      check: >
        abs(first.error * first.largest_term ** 2 * 4 * sqrt(3) - 1) < 0.01
        and abs(second.error * second.largest_term ** 2 * 4 * sqrt(3) - 1) < 0.01
        and abs(mirrored.error * mirrored.largest_term ** 2 * 4 * sqrt(3) - 1) < 0.01
    - says: Halving the error takes four times the sweeps
      check: abs(mirrored.at(sweep=50000).error_trace / mirrored.error - 2) < 0.01
  refuses:
    - says: Twice the sweeps halve the error
      check: mirrored.error < 0.6 * mirrored.at(sweep=100000).error_trace

sequence_to_w:
  kind: border_sequence
  title: Tensors of rank two come as near to W as we like
  caption: >
    Tensors $A_n$ of rank 2 approach W only as their terms grow. At $n$ = {{ settings.n | max }} the
    {{ colour("distance to W", 0) }} is {{ distance | last }} and the {{ colour("larger term", 1) }} has a norm of
    {{ larger_term | last }}; their {{ colour("product", 2) }} stays near {{ product | last }}. Dots are measured,
    and lines are closed forms.
  claims:
    - says: The measured distances and terms are their closed forms, to rounding
      check: discrepancy < 1e-12
    - says: Distance times term size tends to √3
      check: abs(at(n=1024).product - sqrt(3)) < 1e-5
    - says: Every tensor in the sequence has a positive hyperdeterminant, and so has rank 2
      check: hyperdeterminant | min > 0
  refuses:
    - says: The terms converge, since their sum does
      check: at(n=1024).larger_term < 1.5 * at(n=512).larger_term

step_condition:
  kind: step_conditioning
  vary: {ridge: [0, 1e-14]}
  title: Rounding in the ALS step is far too small to explain a swamp
  caption: >
    {% set last = at(n=1024) %}Rounding is far too small to explain the swamp. At $n$ = 1024 the step's condition
    number is {{ last.condition }}, and yet {{ settings.sweeps }} sweeps {{ colour("from the answer", 1) }} drift by
    only about {{ last.drift }}. {{ colour("From random starts", 0) }} they leave an error of
    {{ last.random_error }}, and on W itself {{ swamp_error }} (medians of {{ settings.starts }}).
  claims:
    - says: The condition number of the step is 2n² + 1
      check: discrepancy < 1e-8
    - says: Started at the answer, the fit stays within a millionth of the error that random starts leave
      check: at(n=1024).drift < 1e-6 * at(n=1024).random_error
    - says: From random starts the fit at n = 1024 is the swamp on W
      check: abs(at(n=1024).random_error / swamp_error - 1) < 0.01
  refuses:
    - says: A step a thousand times worse conditioned leaves a random start much further from the answer
      check: at(n=1024).random_error > 1.1 * at(n=32).random_error

swamp_with_an_end:
  kind: swamp_run
  settings:
    cases:
      W: {<<: *two_on_w, start: mirrored}
      near: {target: {family: border_sequence, n: 8}, rank: 2, start: mirrored}
    sweeps: 200000
  vary: {cases.near.target.n: [2, 4, 8, 16, 32]}
  title: A tensor near W has an exact fit, at the far end of the same swamp
  caption: >
    The fit to a tensor near W follows the swamp until its terms are large enough. Two terms fitted to
    {{ colour("W", 0) }} and to the {{ colour("nearby", 1) }} tensor $A_n$ of rank 2, at $n$ =
    {{ settings.cases.near.target.n }}. After {{ settings.sweeps }} sweeps the errors are {{ W.error }} and
    {{ near.error }}, and the largest terms {{ W.largest_term }} and {{ near.largest_term }}.
  claims:
    - says: The fit to the nearby tensor ends with the smaller error
      check: near.error < W.error
  refuses:
    - says: The terms of the nearby fit run away too, past the size that they have in the exact answer
      check: >
        near.largest_term
        > 1.001 * settings.cases.near.target.n * (1 + 1 / settings.cases.near.target.n ** 2) ** 1.5

# The three tensors have slices I and [[0, 1], [y, 0]], and a hyperdeterminant of 4y.
three_signs:
  kind: swamp_run
  settings:
    cases:
      zero: {target: {family: entries, values: [[[1, 0], [0, 1]], [[0, 1], [0, 0]]]}, rank: 2}
      negative: {target: {family: entries, values: [[[1, 0], [0, 1]], [[0, 1], [-0.25, 0]]]}, rank: 2}
      positive: {target: {family: entries, values: [[[1, 0], [0, 1]], [[0, 1], [0.25, 0]]]}, rank: 2}
    sweeps: 20000
  title: Two terms fitted on either side of the edge, and on it
  caption: >
    Three tensors that differ in one entry, named by the sign of their hyperdeterminant. Two terms fit the
    {{ colour("positive", 2) }} one exactly. At {{ colour("zero", 0) }} the error creeps down to
    {{ zero.error }}. For the {{ colour("negative", 1) }} one it levels off at {{ negative.error | fixed(4) }},
    against $1/7$ = {{ (1 / 7) | fixed(4) }}, while the largest term grows to {{ negative.largest_term }}.
  claims:
    - says: Two terms fit the tensor with a positive hyperdeterminant exactly
      check: positive.error < 1e-10
    - says: With a hyperdeterminant of zero the error is small and still falling
      check: 1e-3 < zero.error < 0.8 * zero.at(sweep=10000).error_trace
    - says: With a negative hyperdeterminant the error tends to 1/7, the relative distance to the edge
      check: 0 < negative.error - 1 / 7 < 1e-3
  refuses:
    - says: A fit whose error has levelled off has found its terms
      check: negative.largest_term < 1.2 * negative.at(sweep=10000).term_trace
