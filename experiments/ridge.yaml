# What a ridge costs.

.benign: &benign
  target: {family: planted, shape: [6, 6, 6], rank: 3}
  rank: 3
  ridges: [1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1]

.collinear: &collinear
  <<: *benign
  target: {family: planted, shape: [6, 6, 6], rank: 3, collinearity: 0.9}
  sweeps: 10000

benign_prices:
  kind: ridge_price_list
  settings: {<<: *benign, beside: error_per_ridge}
  title: On a benign tensor a ridge costs a fixed multiple of itself
  caption: >
    A light ridge costs a fixed multiple of itself. Three random terms in a 6×6×6 tensor. The
    {{ colour("measured", 0) }} error is {{ at(ridges=1e-6).error / 1e-6 }} times the ridge at $10^{-6}$, and the
    factors predict {{ price }}. At $10^{-2}$ the worst term still has a cosine of
    {{ at(ridges=1e-2).agreement | fixed(4) }} with the planted one.
  claims:
    - says: From 10⁻⁷ to 10⁻⁵ the error is the predicted multiple of the ridge, to 1%
      check: >
        abs(at(ridges=1e-7).error / (price * 1e-7) - 1) < 0.01
        and abs(at(ridges=1e-5).error / (price * 1e-5) - 1) < 0.01
    - says: A ridge of 10⁻⁴ hardly turns the terms
      check: at(ridges=1e-4).agreement > 0.9999
  refuses:
    - says: A ridge too light to move the terms is free
      check: at(ridges=1e-8).error < 10 * unridged.error

border_prices:
  kind: ridge_price_list
  settings:
    target: {family: border}
    rank: 2
    ridges: [1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1]
    sweeps: 100000
  vary: {sweeps: [1000, 10000, 100000]}
  title: On a tensor with no best fit a ridge costs its cube root
  caption: >
    The error goes as the cube root of the ridge, where the fit has time to settle. Two terms fitted to W in at most
    {{ settings.sweeps }} sweeps. A ridge of $10^{-3}$ leaves an {{ colour("error", 0) }} of
    {{ at(ridges=1e-3).error }} and terms of size {{ at(ridges=1e-3).largest_term }}. The solid lines are the closed
    form.{% if not settled | min %} A ring marks a fit that was still moving.{% endif %}
  claims:
    - says: At a ridge of 10⁻³ the error and the term size are the closed form's, to six digits
      check: >
        abs(at(ridges=1e-3).error / at(ridges=1e-3).predicted_error - 1) < 1e-6
        and abs(at(ridges=1e-3).largest_term / at(ridges=1e-3).predicted_term - 1) < 1e-6
    - says: A heavier ridge holds the terms smaller
      check: at(ridges=0.1).largest_term < at(ridges=1e-4).largest_term
  refuses:
    - says: The ridge costs only itself here
      check: at(ridges=1e-4).error < 2e-4

hidden_swamp:
  kind: swamp_run
  settings:
    cases:
      plain: {target: {family: border}, rank: 2, start: mirrored}
      ridged: {target: {family: border}, rank: 2, start: mirrored, ridge: 1e-3}
    sweeps: 20000
  vary: {cases.ridged.ridge: [1e-4, 1e-3, 1e-2]}
  title: A ridge makes a swamp look like a finished fit
  caption: >
    A ridge makes the swamp look like a finished fit. The same start on W, {{ colour("plain", 0) }} and
    {{ colour("with a ridge", 1) }} of {{ settings.cases.ridged.ridge }}. The ridged fit comes to rest at an error
    of {{ ridged.error }} with terms of size {{ ridged.largest_term }}. The plain one has reached {{ plain.error }}
    and {{ plain.largest_term }}.
  claims:
    - says: With the ridge the terms stop growing, and without it they do not
      check: >
        abs(ridged.largest_term / ridged.at(sweep=10000).term_trace - 1) < 1e-6
        and plain.largest_term > 1.15 * plain.at(sweep=10000).term_trace
  refuses:
    - says: The fit that has come to rest is the better fit
      check: ridged.error < plain.error

collinear_prices:
  kind: ridge_price_list
  settings:
    <<: *collinear
    ridges: [1e-6, 1e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2, 3e-2, 1e-1]
    beside: agreement
  vary: {target.collinearity: [0.5, 0.8, 0.9, 0.95]}
  title: On collinear terms a ridge is cheap, until it changes the answer
  caption: >
    Three terms whose columns have a cosine of {{ settings.target.collinearity }} in every mode. A light ridge
    costs {{ at(ridges=1e-5).error / 1e-5 }} times itself, and the factors predict {{ price }}. At $10^{-2}$ the
    {{ colour("fit's", 0) }} agreement with the planted terms is {{ at(ridges=1e-2).agreement | fixed(3) }}. At
    $10^{-1}$ it keeps {{ at(ridges=0.1).live_terms }} of its {{ settings.rank }} terms.{% if not settled | min %}
    A ring marks a fit that was still moving.{% endif %}
  claims:
    - says: A light ridge costs the predicted multiple of itself, to 1%
      check: abs(at(ridges=1e-5).error / (price * 1e-5) - 1) < 0.01
  refuses:
    - says: Collinear terms make a light ridge dearer
      check: at(ridges=1e-5).error > 1e-5

unbalanced_sweeps:
  kind: ridge_price_list
  settings: {<<: *benign, contrast: balance, beside: sweeps_used}
  title: A middling ridge uses up the sweeps when the columns are not balanced
  caption: >
    Only the unbalanced fit is slowed by a middling ridge. The benign tensor again. At a ridge of $10^{-4}$ the
    {{ colour("balanced", 0) }} fit takes {{ at(ridges=1e-4).sweeps_used }} sweeps, against
    {{ unridged.sweeps_used }} with no ridge. The {{ colour("unbalanced", 1) }} fit takes
    {{ other.at(ridges=1e-4).sweeps_used }}; a ring marks a fit that was still moving when its {{ settings.sweeps }}
    sweeps ran out.
  claims:
    - says: Without balancing, a ridge of 10⁻⁴ takes more than twice the sweeps
      check: other.at(ridges=1e-4).sweeps_used > 2 * at(ridges=1e-4).sweeps_used
  refuses:
    - says: A middling ridge uses up the sweeps of a balanced fit as well
      check: not (at(ridges=1e-6).settled and at(ridges=1e-5).settled and at(ridges=1e-4).settled)

unbalanced_errors:
  kind: ridge_price_list
  settings:
    <<: *collinear
    ridges: [1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3]
    starts: 1
    contrast: balance
    beside: error_per_ridge
  title: Without balancing, a light ridge costs whatever the start makes it cost
  caption: >
    The collinear tensor, from one start. At a ridge of $10^{-8}$ the {{ colour("balanced", 0) }} fit pays
    {{ (at(ridges=1e-8).error / 1e-8) | sig(2) }} times the ridge, and the {{ colour("unbalanced", 1) }} fit
    {{ (other.at(ridges=1e-8).error / 1e-8) | sig(2) }} times. A ring marks a fit that was still moving.
  claims:
    - says: At a ridge of 10⁻⁸ the unbalanced fit has the larger error, by half at least
      check: other.at(ridges=1e-8).error > 1.5 * at(ridges=1e-8).error
    - says: At 10⁻³ the column norms have time to settle, and the two fits pay the same
      check: abs(other.at(ridges=1e-3).error / at(ridges=1e-3).error - 1) < 0.01
