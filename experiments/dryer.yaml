.dryer: &dryer
  dataset: dryer
  inputs: {fuel: 2, fan: 3, feed: 4}
  outputs: {dry bulb: 5, wet bulb: 6, moisture: 7}

dryer_log:
  kind: plant_log
  settings: *dryer
  title: The three inputs and three outputs of an industrial dryer

dryer_response:
  kind: impulse_response
  settings: {<<: *dryer, lags: 5}
  vary: {lags: [5, 15]}
  title: The dryer's response to each input, by lag
  claims:
    - says: The residuals are strongly correlated in time
      check: (autocorrelation | min) > 0.9

dryer_errors:
  kind: plant_inverse
  settings: {<<: *dryer, lags: [1, 2, 3, 5, 8, 11, 15, 20, 25, 30, 40], show: errors}
  title: The dryer model's error on fitted and held-out rows, by its number of lags
  caption: >
    More lags help, on rows held out as well. With 5 lags the error is {{ at(lags=5).rmse | fixed(3) }} on the
    {{ colour("rows fitted", 1) }} and {{ at(lags=5).held_out_rmse | fixed(3) }} on
    {{ colour("rows held out", 0) }}; with 15, {{ at(lags=15).rmse | fixed(3) }} and
    {{ at(lags=15).held_out_rmse | fixed(3) }}. Predicting the mean leaves {{ baseline_rmse | fixed(3) }}.
  claims:
    - says: Both models predict held-out rows better than the mean does
      check: at(lags=15).held_out_rmse < at(lags=5).held_out_rmse < baseline_rmse

dryer_inverses:
  kind: plant_inverse
  settings: *dryer
  title: What four inverses of the dryer ask of each input
  caption: >
    The inverses agree on little. Four demands for the same outputs, from the model with 5 lags. The lag-0 inverse
    asks for {{ (lag_zero[0][0] / input_sd[0]) | fixed(1) }} standard deviations of {{ colour("fuel", 0) }} and
    {{ (lag_zero[0][2] / input_sd[2]) | fixed(1) }} of {{ colour("feed", 2) }}; the steady one for
    {{ (steady[0][0] / input_sd[0]) | fixed(1) }} and {{ (steady[0][2] / input_sd[2]) | fixed(2) }}.
  claims:
    - says: Ten more lags multiply the lag-0 demand for feed by more than nine
      check: at(lags=15).lag_zero[2] > 9 * at(lags=5).lag_zero[2] > 0
    - says: The smallest history depends on the units of the inputs
      check: abs(at(lags=5).stacked_standardised[2]) > 1000 * abs(at(lags=5).stacked[2])
  refuses:
    - says: The present part of the stacked inverse gets the dry bulb even a tenth of the way
      check: at(lags=5).stacked_alone[0] / wanted[0] > 0.1

dryer_halves:
  kind: plant_inverse
  settings: {<<: *dryer, show: halves}
  title: How far each demand moves between models of the two halves of the log
  caption: >
    No inverse gives the same answer when the model with 5 lags is fitted to each half of the log. The lag-0 inverse
    asks for a {{ colour("feed", 2) }} of {{ halves.lag_zero[0][0][2] | fixed(0) }} from one half and
    {{ halves.lag_zero[0][1][2] | fixed(0) }} from the other.
  refuses:
    - says: The two halves of the log agree on whether the lag-0 inverse wants more feed or less
      check: halves.lag_zero[0][0][2] * halves.lag_zero[0][1][2] > 0
