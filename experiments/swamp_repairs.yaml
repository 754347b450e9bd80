.w: &w {target: {family: border}, rank: 2}
.collinear: &collinear {target: {family: planted, shape: [6, 6, 6], rank: 3, collinearity: 0.9}, rank: 3}
.benign: &benign {target: {family: planted, shape: [6, 6, 6], rank: 3}, rank: 3}

three_cases:
  kind: swamp_diagnosis
  settings:
    cases: {border: *w, collinear: *collinear, benign: *benign}
  title: The elasticity of fits to W, to collinear terms and to ordinary ones
  caption: >
    Only on {{ colour("W", 0) }} does the elasticity climb into the grey band. Lines are medians of
    {{ settings.runs }} runs, with their quartiles. At sweep {{ settings.late }} the band holds
    {{ border.boundary }} of the runs on W, {{ collinear.boundary }} of the {{ colour("collinear", 1) }} runs and
    {{ benign.boundary }} of the {{ colour("benign", 2) }} ones.
  claims:
    - says: On W the elasticity is within 0.02 of its limit of ½ by sweep 2000
      check: abs(border.at(sweep=2000).elasticity - 0.5) < 0.02
    - says: The rule at sweep 200 puts at least 85% of the runs of each case in their own class
      check: "[border.boundary, collinear.slow, benign.ordinary] | min >= 0.85 * settings.runs"

false_alarms:
  kind: swamp_diagnosis
  settings:
    show: alarms
    cases:
      W: *w
      rank three: {target: {family: noise, shape: [2, 2, 2]}, rank: 2, negative_hyperdeterminant: true}
      near W: {target: {family: border_sequence, n: 16}, rank: 2}
      rank two: {target: {family: planted, shape: [2, 2, 2], rank: 2}, rank: 2}
      benign: *benign
      noisy: {target: {family: planted, shape: [6, 6, 6], rank: 3, noise: 0.1}, rank: 3}
      collinear: {target: {family: planted, shape: [6, 6, 6], rank: 3, collinearity: 0.977}, rank: 3}
  caption: >
    Alarms from three tests, in {{ settings.runs }} runs on each family. The first two families have no best
    fit, and there an alarm is right. The other five have one, or presumably do, and every alarm is false. The
    collinear columns have a cosine of {{ settings.cases.collinear.target.collinearity }} here.
    The {{ colour("band", 1) }} flags {{ W.boundary }} runs on W, {{ results["rank three"].boundary }} on the
    tensors of rank three and {{ results["near W"].boundary }} near W.
  claims:
    - says: The band catches nine in ten runs on W, and under one in twenty on ordinary or noisy targets
      check: W.boundary > 0.9 * settings.runs and [benign.boundary, noisy.boundary] | max < 0.05 * settings.runs
    - says: A plain threshold raises an alarm on more than half of the noisy fits
      check: noisy.crossed > 0.5 * settings.runs
  refuses:
    - says: The band catches most fits that have no answer
      check: results["rank three"].boundary > 0.5 * settings.runs
    - says: A fit that has an answer seldom lands in the band
      check: results["near W"].boundary < 0.5 * settings.runs

fading_ridges:
  kind: ridge_schedule
  settings:
    <<: *w
    schedules:
      unridged: {}
      fast: {first: 0.1, rate: 0.9, last: 1e-14}
      slow: {first: 0.1, rate: 0.99, last: 1e-14}
      floored: {first: 0.1, rate: 0.99, last: 1e-4}
  title: Fits to W under ridges that fade
  caption: >
    The end depends on the last ridge alone. Whether the ridge fades {{ colour("fast", 1) }} or
    {{ colour("slowly", 2) }}, the fit to W rejoins the {{ colour("unridged", 0) }} one. With a
    {{ colour("floor", 3) }} of {{ settings.schedules.floored.last }} it stops, at terms of size
    {{ floored.largest_term }}. Medians of {{ settings.starts }} starts.
  claims:
    - says: A schedule with a floor ends at the closed form for a constant ridge of that size
      check: abs(floored.error / floored.predicted_error - 1) < 1e-6
  refuses:
    - says: A ridge that fades away leaves a smaller error than none
      check: "[fast.error, slow.error] | min < unridged.error"

fading_on_collinear:
  kind: ridge_schedule
  settings:
    <<: *collinear
    schedules:
      unridged: {}
      light: {first: 1e-3, rate: 0.99, last: 1e-14}
      heavy: {first: 0.1, rate: 0.99, last: 1e-14}
  title: Fits to collinear terms under ridges that fade
  caption: >
    Medians of {{ settings.starts }} starts on three collinear terms. With {{ colour("no ridge", 0) }} and with a
    {{ colour("light one", 1) }} that fades, the fit is exact. After a {{ colour("heavy one", 2) }} it stays at an
    error of {{ heavy.error }}, with a term of size {{ heavy.largest_term }} in place of three of size 1.
  claims:
    - says: A heavy first ridge costs every start a term, and a light one costs none
      check: heavy.lost_a_term == settings.starts and light.lost_a_term == 0
  refuses:
    - says: A light ridge that fades saves a tenth of the sweeps
      check: light.exact_after < 0.9 * unridged.exact_after

term_penalty:
  kind: ridge_price_list
  settings:
    <<: *collinear
    ridges: [1e-4, 1e-3, 3e-3, 1e-2, 3e-2, 1e-1]
    sweeps: 6000
    penalty: terms
    contrast: penalty
    beside: agreement
  title: A penalty on the sizes of the terms, and a ridge, on collinear terms
  caption: >
    The term penalty keeps the terms where the ridge loses them. {% set heavy = at(ridges=0.1) %}Three collinear
    terms. At the heaviest weight the {{ colour("term penalty", 0) }} keeps {{ heavy.live_terms }} of them, with an
    agreement of {{ heavy.agreement }}; the {{ colour("ridge", 1) }} keeps {{ heavy.other.live_terms }}.
  claims:
    - says: The term penalty keeps all three terms, and keeps them right, at every weight
      check: (live_terms | min) == 3 and (agreement | min) > 0.99
  refuses:
    - says: The ridge keeps all three terms at every weight
      check: (other.live_terms | min) == 3

term_penalty_on_w:
  kind: ridge_price_list
  settings:
    <<: *w
    ridges: [1e-4, 1e-3, 1e-2, 1e-1]
    penalty: terms
    contrast: penalty
  title: A penalty on the sizes of the terms, and a ridge, on W
  claims:
    - says: On W the term penalty and the ridge leave the same error
      check: abs(at(ridges=0.01).error / at(ridges=0.01).other.error - 1) < 1e-6

qr_steps:
  kind: step_solvers
  settings: {<<: *collinear, newton_sweeps: 25}
  caption: >
    {{ colour("QR", 1) }} lowers the floor and saves no sweeps. Above, from a random start on collinear terms, its
    error never differs from that of the {{ colour("normal equations", 0) }} by more than about {{ gap }};
    {{ colour("Gauss–Newton", 2) }} reaches ten digits at sweep {{ newton.exact_after }}. Below, the two forms of
    ALS start at the answer, for ever closer terms.
  claims:
    - says: The step's condition number is that of its closed form
      check: abs((condition | last) / (exact_condition | last) - 1) < 1e-6
    - says: Where the terms are most nearly parallel, QR holds an error a hundred times smaller
      check: 100 * (qr_floor | last) < (normal_floor | last)
  refuses:
    - says: QR reaches ten digits in fewer sweeps, give or take one
      check: qr.exact_after < normal.exact_after - 1

newton_on_w:
  kind: step_solvers
  settings: {<<: *w, cosines: [], newton_sweeps: 30}
  title: ALS and Gauss–Newton on W
  caption: >
    A faster method finds no end to the swamp either. Two terms fitted to W from one start. ALS, by the
    {{ colour("normal equations", 0) }} or by {{ colour("QR", 1) }}, has an error of {{ normal.error }} after
    {{ settings.sweeps }} sweeps; {{ colour("Gauss–Newton", 2) }} has {{ newton.error }} after
    {{ settings.newton_sweeps }}.
  claims:
    - says: On W, Gauss–Newton stays within a tenth of the law that error × term² is 1/(4√3)
      check: abs(newton.error * newton.largest_term ** 2 * 4 * sqrt(3) - 1) < 0.1
  refuses:
    - says: Gauss–Newton finds a fit to W whose terms are no larger than those of ALS
      check: newton.largest_term <= normal.largest_term

newton_near_w:
  kind: step_solvers
  settings: {target: {family: border_sequence, n: 16}, rank: 2, cosines: [], newton_sweeps: 60}
  title: ALS and Gauss–Newton on a tensor of rank two that is near W
  caption: >
    Two terms fitted to a tensor of rank two that is near W. ALS has an error of {{ normal.error }} after
    {{ settings.sweeps }} sweeps; {{ colour("Gauss–Newton", 2) }} reaches ten digits at sweep
    {{ newton.exact_after }}.
  claims:
    - says: Near W, Gauss–Newton finds the exact fit, while ALS has not reached three digits
      check: newton.error < 1e-9 and normal.error > 1e-3
