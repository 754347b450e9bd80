.collinear: &collinear {family: planted, shape: [25, 20, 15], rank: 10, collinearity: 0.8}

exact_recovery:
  kind: method_comparison
  settings:
    target: {family: planted, shape: [25, 20, 15], rank: 10}
    methods: [two_slices, dtld, de_lathauwer]
    runs: 1
    show: terms
  title: The error of the worst term from three algebraic methods, without noise
  caption: >
    Without noise, each method returns all {{ rank }} terms of a {{ shape | join("×") }} tensor to twelve digits or
    more. The bars are rounding errors, and do not rank the methods.
  claims:
    - says: Without noise, all three algebraic methods return every planted term to twelve digits
      check: "[two_slices.term_error, dtld.term_error, de_lathauwer.term_error] | max < 1e-12"

kolda_comparison:
  kind: method_comparison
  settings:
    target: {<<: *collinear, noise: 0.2}
    runs: 10
    published:
      als_early: {fit: 0.812, score: 0.925}
      de_lathauwer: {fit: 0.800, score: 0.651}
      dtld: {fit: 0.793, score: 0.568}
  caption: >
    ALS scores {{ als.score | fixed(3) }} at best, and no algebraic method reaches the
    {{ rank_one.score | fixed(3) }} of one term repeated. Each dot is a run on one noisy {{ shape | join("×") }}
    tensor of rank {{ rank }}. Blue ticks are our medians, and {{ colour("orange ticks", 1) }} the best that Kolda
    reports.
  claims:
    - says: ALS has a better fit and a better score than any algebraic method
      check: >
        als.fit > [de_lathauwer.fit, dtld.fit, two_slices.fit] | max
        and als.score > [de_lathauwer.score, dtld.score, two_slices.score] | max
    - says: One term repeated has the score that its closed form gives
      check: abs(rank_one.score - repeated_score) < 0.001
  refuses:
    - says: No model fits better than the planted terms
      check: als.fit <= planted_fit

methods_under_noise:
  kind: noise_sensitivity
  settings:
    target: *collinear
    noises: [1e-5, 1e-4, 1e-3, 1e-2, 5e-2, 0.2]
    problems: 5
  vary: {target.collinearity: [0.4, 0.8]}
  caption: >
    While the noise is small, De Lathauwer's method is nearly as accurate as ALS. At a noise of $10^{-4}$ its worst
    term is {{ (de_lathauwer.at(noises=1e-4).term_error / als.at(noises=1e-4).term_error) | sig(2) }} times as far
    out, and that from two slices
    {{ (two_slices.at(noises=1e-4).term_error / als.at(noises=1e-4).term_error) | sig(2) }} times. Medians of
    {{ settings.problems }} problems.
  claims:
    - says: With little noise, De Lathauwer's terms are within a factor of two of those of ALS
      check: de_lathauwer.at(noises=1e-4).term_error < 2 * als.at(noises=1e-4).term_error
  refuses:
    - says: With little noise, two slices are within a factor of five of ALS
      check: two_slices.at(noises=1e-4).term_error < 5 * als.at(noises=1e-4).term_error

algebraic_starts:
  kind: method_comparison
  settings:
    target: {<<: *collinear, noise: 0.01}
    methods: [random, two_slices, dtld, de_lathauwer]
    runs: 1
    sweeps: 3000
    show: polish
  vary: {target.noise: [0.0001, 0.01, 0.2]}
  title: What ALS makes of each method's answer as a start
  caption: >
    Each method's score {{ colour("alone", 0) }} and {{ colour("after ALS", 1) }} from its answer. ALS runs for
    {{ random.polish_sweeps }} sweeps from a random start, {{ dtld.polish_sweeps }} from DTLD's answer and
    {{ de_lathauwer.polish_sweeps }} from De Lathauwer's, with a limit of {{ settings.sweeps }}.
  claims:
    - says: From DTLD's answer, ALS reaches a better fit than that of the planted terms
      check: dtld.polished_fit > planted_fit

more_terms_than_rows:
  kind: method_comparison
  settings:
    target: {family: planted, shape: [9, 4, 4], rank: 7}
    methods: [de_lathauwer, als]
    runs: 10
    sweeps: 3000
  title: De Lathauwer's method and ALS on seven terms in a 9×4×4 tensor
  caption: >
    Algebra finds the terms every time, and ALS does not, in {{ settings.runs }} runs of each on an exact tensor of
    rank {{ rank }}. The lowest score is {{ de_lathauwer.scores | min | fixed(3) }} for De Lathauwer's method and
    {{ als.scores | min | fixed(3) }} for ALS. Ticks mark medians.
  claims:
    - says: De Lathauwer's method finds seven terms although two modes have length four
      check: de_lathauwer.term_error < 1e-8
  refuses:
    - says: Every start of ALS finds those seven terms
      check: als.scores | min > 0.999
