hilbert_spectra:
  kind: unfolding_spectra
  settings:
    target: {family: hilbert, shape: [10, 11, 12]}
    tolerance: 1e-8
  vary: {tolerance: [1e-4, 1e-6, 1e-8, 1e-10]}
  claims:
    - says: The singular values of every unfolding add up, in squares, to the tensor's squared norm
      check: (spectrum_norms | max) - norm < 1e-8 and norm - (spectrum_norms | min) < 1e-8
  refuses:
    - says: The three unfoldings have the same singular values, as a matrix and its transpose do
      check: (leading | max) - (leading | min) < 1e-6

hosvd_errors:
  kind: hosvd_bounds
  settings:
    target: {family: hilbert, shape: [12, 12, 12]}
  vary: {target.family: [hilbert, noise]}
  caption: >
    {% set six = at(ranks=6) %}The error of the {{ colour("HOSVD", 0) }} lies between its two bounds at every rank.
    With each mode of this {{ settings.target.shape | join("×") }} tensor cut to rank 6 it is {{ six.error }}, the
    bounds are {{ six.lower }} and {{ six.upper }}, and {{ colour("orthogonal iteration", 1) }} leaves
    {{ six.improved }}.
  claims:
    - says: The error of the HOSVD lies between its two bounds at every rank
      check: between_bounds
  refuses:
    - says: The truncated HOSVD is the best approximation of its rank
      check: at(ranks=1).improved >= at(ranks=1).error

core_diagonals:
  kind: core_diagonal
  settings:
    target: {family: hilbert, shape: [12, 12, 12]}
    rank: 6
  vary: {target.family: [hilbert, smooth, wave, noise]}
  claims:
    - says: The diagonal alone leaves the error that Pythagoras predicts from its entries
      check: abs(diagonal_error - (predicted_errors | last)) < 1e-6
  refuses:
    - says: The diagonal of the core is nearly as good as the whole core
      check: diagonal_error < 1.1 * core_error

format_storage:
  kind: storage_counts
  settings: {length: 20, order: 20, rank: 4}
  vary: {rank: [2, 4, 8, 16]}
  claims:
    - says: With four modes, the formulas give the sizes of the arrays that the HOSVD and TT-SVD return
      check: >
        at(orders=4).counted.tucker == at(orders=4).tucker and at(orders=4).counted.train == at(orders=4).train
    - says: With twenty modes the train is smaller than Tucker by a factor of more than 500
      check: at(orders=20).tucker > 500 * at(orders=20).train
  refuses:
    - says: The train is smaller than Tucker with three modes too
      check: at(orders=3).train < at(orders=3).tucker

four_trains:
  kind: train_ranks
  settings:
    cases:
      product: {target: {family: product, shape: &five [6, 6, 6, 6, 6]}}
      sine: {target: {family: sine_sum, shape: *five}}
      hilbert: {target: {family: hilbert, shape: *five}}
      noise: {target: {family: noise, shape: *five}}
    tolerance: 1e-10
  vary: {tolerance: [1e-6, 1e-8, 1e-10, 1e-12]}
  caption: >
    The tensor decides the ranks. For {{ noise.entries }} entries, a train holds {{ product.storage }} numbers for
    the {{ colour("product", 0) }}, {{ sine.storage }} for the {{ colour("sine", 1) }}, {{ hilbert.storage }} for
    the {{ colour("Hilbert tensor", 2) }} and {{ noise.storage }} for {{ colour("noise", 3) }}. Rings mark the ranks
    of the reshaped tensor.
  claims:
    - says: TT-SVD finds the ranks of the reshaped Hilbert tensor
      check: (hilbert.ranks | list) == (hilbert.matrix_ranks | list)
    - says: The error of a train is the norm of the singular values that were dropped
      check: abs(hilbert.error - hilbert.discarded) < 1e-13
    - says: A product has rank 1 at every cut, and a sine of a sum has rank 2
      check: (product.ranks | max) == 1 and (sine.ranks | min) == 2 and (sine.ranks | max) == 2
  refuses:
    - says: A train never holds more numbers than its tensor
      check: noise.storage <= noise.entries

sine_train:
  kind: train_storage
  settings:
    target: {family: sine_sum, shape: [6, 6, 6, 6, 6, 6]}
    rank: 2
  caption: >
    {% set six = at(orders=6) %}The {{ colour("entries", 0) }} of a sine of a sum multiply with each mode, and its
    {{ colour("train", 1) }} only adds. With six modes they are {{ six.entries }} numbers against {{ six.storage }}.
    The thin line is the count for a train of rank {{ settings.rank }}.
  claims:
    - says: The train of a sine of a sum holds 4n(d − 1) numbers
      check: (storage | list) == (predicted | list) and at(orders=6).storage == 4 * 6 * 5
    - says: That train gives back the tensor to within rounding
      check: (error | max) < 1e-13
