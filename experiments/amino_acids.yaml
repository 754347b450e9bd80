.amino_acids: &amino_acids
  target: {family: dataset, name: amino_acids, modes: [sample, emission in nm, excitation in nm]}

.chemicals: &chemicals
  <<: *amino_acids
  known: y
  names: [tryptophan, tyrosine, phenylalanine]

amino_ranks:
  kind: rank_scan
  settings: {<<: *amino_acids, ranks: [1, 2, 3, 4, 5]}
  caption: >
    The best of {{ settings.starts }} starts at each rank. Three terms explain {{ at(rank=3).fit | fixed(4) }}% with a
    core consistency of {{ at(rank=3).core_consistency | fixed(2) }}. A fourth brings the fit to
    {{ at(rank=4).fit | fixed(3) }}% and the core consistency below zero, which is drawn as a ring.
  claims:
    - says: The scan picks three terms without being told of three chemicals
      check: suggested == 3
  refuses:
    - says: Agreement between starts is enough to find the rank, since too few terms would disagree
      check: at(rank=2).verdict != "stable"

amino_spectra:
  kind: cp_components
  settings: *chemicals
  title: The three terms of the fluorescence data
  caption: >
    The three terms, named after the concentrations that they match. {{ colour("Tryptophan", 0) }} emits most at
    {{ peaks[1][0] }} nm, {{ colour("tyrosine", 1) }} at {{ peaks[1][1] }} nm and {{ colour("phenylalanine", 2) }} at
    {{ peaks[1][2] }} nm. Nothing in the fit asks for smooth or positive curves.

amino_amounts:
  kind: cp_components
  settings: {<<: *chemicals, show: known}
  title: Fitted amounts against the known concentrations
  caption: >
    The fitted amounts follow the known ones. Five samples, three chemicals. The correlations with the known
    concentrations are {{ correlation[0] | fixed(4) }} for {{ colour("tryptophan", 0) }},
    {{ correlation[1] | fixed(4) }} for {{ colour("tyrosine", 1) }} and {{ correlation[2] | fixed(4) }} for
    {{ colour("phenylalanine", 2) }}.
  claims:
    - says: Each term's amounts follow one chemical's concentrations
      check: (correlation | min) > 0.998

amino_starts:
  kind: cp_diagnosis
  settings: *amino_acids
  claims:
    - says: The three terms are stable, and their sum has no other decomposition
      check: verdict == "stable" and certificate.verdict == "unique"

amino_too_many:
  kind: cp_diagnosis
  settings: {<<: *amino_acids, rank: 6}
  caption: >
    Six terms do not settle. After up to {{ settings.sweeps }} sweeps, {{ converged }} of {{ settings.starts }}
    starts have converged on the best fit, whose error is {{ error }}. The runs that end
    {{ colour("nearest to it", 0) }} are in colour.
  refuses:
    - says: Six terms, which fit better, can be trusted too
      check: verdict == "stable"

# About one start in seven finds the best of this fit's minima.
amino_nonnegative:
  kind: cp_components
  settings: {<<: *amino_acids, rank: 4, nonnegative: true, starts: 40}
  title: Four non-negative terms of the fluorescence data
  caption: >
    With no negative entries allowed, the first three terms are the chemicals again. The {{ colour("fourth", 3) }}
    is small, and peaks at {{ peaks[1][3] }} nm in emission and {{ peaks[2][3] }} nm in excitation. Each column is
    drawn with norm 1.
