# Do fits from different starts return the same terms?

.three_terms: &three_terms {family: planted, shape: [6, 6, 6], rank: 3}

agreement_three_ways:
  kind: multi_start_agreement
  settings:
    cases:
      tensor: {target: *three_terms, rank: 3}
      matrix: {target: {family: planted, shape: [6, 6], rank: 3}, rank: 3}
      W: {target: {family: border}, rank: 3}
    starts: 10
  vary: {starts: [4, 6, 10, 20, 40]}
  title: Three exact fits of rank three, of which only one repeats
  caption: >
    Only the fits to the 6×6×6 tensor agree. Three terms, fitted from {{ settings.starts }} random starts. The
    agreement of the exact fits is {{ tensor.agreement | fixed(4) }} for a 6×6×6 tensor,
    {{ matrix.agreement | fixed(3) }} for a 6×6 matrix and {{ W.agreement | fixed(3) }} for W. Beside each name is
    the verdict of Kruskal's condition, and beside each bar the number of starts that reached the best fit.
  claims:
    - says: The tensor, the matrix and W are all fitted exactly
      check: tensor.best_error < 1e-9 and matrix.best_error < 1e-9 and W.best_error < 1e-9
    - says: Kruskal's condition holds for the 6×6×6 tensor, and its fits return the same terms
      check: tensor.guaranteed and tensor.agreement > 0.99999
    - says: The condition fails for the matrix and for W
      check: not matrix.guaranteed and not W.guaranteed
  refuses:
    - says: Two exact fits with the fewest possible terms have the same terms
      check: matrix.agreement > 0.9 or W.agreement > 0.9

agreement_same_unfoldings:
  kind: multi_start_agreement
  settings:
    cases:
      distinct:
        target:
          family: entries
          values: [[[1, 0], [0, 0], [0, 0]], [[0, 0], [1, 1], [0, 0]], [[0, 0], [0, 0], [0, 1]]]
        rank: 3
      repeated:
        target:
          family: entries
          values: [[[1, 0], [0, 0], [0, 0]], [[0, 0], [1, 0], [0, 0]], [[0, 0], [0, 0], [0, 1]]]
        rank: 3
    starts: 20
  title: One repeated column ends uniqueness, and no unfolding shows it
  caption: >
    One repeated column ends uniqueness, and no unfolding shows it. Two 3×3×2 tensors that differ in one entry. The
    unfoldings of both have ranks {{ distinct.unfolding_ranks }}. With distinct columns in the third factor the
    k-ranks are {{ distinct.k_ranks }}; with one column repeated they are {{ repeated.k_ranks }}, and agreement
    falls to {{ repeated.agreement | fixed(3) }}.
  claims:
    - says: Repeating a column of the third factor changes no unfolding's rank
      check: distinct.unfolding_ranks == repeated.unfolding_ranks
    - says: With distinct columns the k-ranks just meet Kruskal's condition, and the fits agree
      check: distinct.kruskal_sum == distinct.kruskal_needed and distinct.agreement > 0.99999
    - says: With a repeated column the k-ranks fall one short, and the fits differ
      check: repeated.kruskal_sum == repeated.kruskal_needed - 1 and repeated.agreement < 0.9
  refuses:
    - says: The k-ranks can be read off the unfoldings
      check: repeated.k_ranks == repeated.unfolding_ranks

agreement_past_kruskal:
  kind: multi_start_agreement
  settings:
    cases:
      eight: {target: {<<: *three_terms, rank: 8}, rank: 8}
      nine: {target: {<<: *three_terms, rank: 9}, rank: 9}
      ten: {target: {<<: *three_terms, rank: 10}, rank: 10}
    starts: 20
    sweeps: 8000
    beside: agreement_of_all
  title: Fits still agree after Kruskal's condition has run out
  caption: >
    The best fits go on agreeing past the guarantee, for 6×6×6 tensors of eight, nine and ten random terms. The
    k-ranks sum to {{ ten.kruskal_sum }}, where Kruskal's condition asks for
    {{ [eight.kruskal_needed, nine.kruskal_needed, ten.kruskal_needed] }}. At ten terms the agreement is
    {{ ten.agreement | fixed(4) }} among the {{ colour("starts that reach the best fit", 0) }}, and
    {{ ten.agreement_of_all | fixed(3) }} among {{ colour("all the starts", 1) }}.
  claims:
    - says: Kruskal's condition covers eight terms and not nine
      check: eight.guaranteed and not nine.guaranteed
    - says: With ten terms the best fits still agree, and return the planted terms
      check: ten.agreement > 0.9999 and ten.recovery > 0.9999
  refuses:
    - says: Where Kruskal's condition fails, the best fits differ
      check: nine.agreement < 0.9999
    - says: Where the terms are unique, every start finds them
      check: eight.dropped + nine.dropped + ten.dropped == 0

agreement_wrong_rank:
  kind: multi_start_agreement
  settings:
    cases:
      two: {target: *three_terms, rank: 2}
      three: {target: *three_terms, rank: 3}
      four: {target: *three_terms, rank: 4}
    starts: 20
  title: Too many terms spoil agreement, and too few do not
  caption: >
    A term too many spoils the agreement, and a term too few does not. Two, three and four terms, each fitted to a
    6×6×6 tensor of rank 3. Two terms leave an error of {{ two.best_error }}, with an agreement of
    {{ two.agreement | fixed(4) }}. Four fit exactly, with one of {{ four.agreement | fixed(3) }}.
  claims:
    - says: With a term too many the fits are exact and differ
      check: four.best_error < 1e-8 and four.agreement < 0.9
  refuses:
    - says: Fits with a term too few give themselves away by disagreeing
      check: two.agreement < 0.9999

agreement_under_noise:
  kind: multi_start_agreement
  settings:
    cases:
      clean: {target: &close {family: planted, shape: [8, 8, 8], rank: 3, collinearity: 0.5}, rank: 3}
      noisy: {target: {<<: *close, noise: 0.3}, rank: 3}
      noisier: {target: {<<: *close, noise: 0.6}, rank: 3}
    starts: 20
    beside: recovery
  title: Under noise the fits agree with each other more than with the truth
  caption: >
    Under noise the fits agree with each other more than with the truth. Three terms in 8×8×8 tensors, with no noise
    and with noise of {{ settings.cases.noisy.target.noise | percent(0) }} and
    {{ settings.cases.noisier.target.noise | percent(0) }} of the signal's norm. In the last, the agreement of the
    fits {{ colour("with each other", 0) }} is {{ noisier.agreement | fixed(4) }}, and
    {{ colour("with the planted terms", 1) }} it is {{ noisier.recovery | fixed(3) }}.
  claims:
    - says: The best fits agree at every level of noise
      check: clean.agreement > 0.9999 and noisy.agreement > 0.9999 and noisier.agreement > 0.9999
    - says: More noise takes the fitted terms further from the planted ones
      check: clean.recovery > noisy.recovery > noisier.recovery
  refuses:
    - says: Terms are as accurate as they are repeatable
      check: noisier.recovery > 0.999
