.ratings: &ratings
  dataset: movielens

ratings_seen:
  kind: ratings_overview
  settings: *ratings
  claims:
    - says: Nine ratings in ten fall in their user's busiest bin of time
      check: busiest_share > 0.9

# Seed 7 holds out the cells that the essay we compare with would.
ratings_filled:
  kind: completion
  seed: 7
  settings: *ratings
  caption: >
    No model does clearly better than the offsets. Each of {{ settings.splits }} splits holds out {{ held_out }} of
    the {{ cells }} ratings. On average {{ colour("offsets", "orange") }} for user and film leave an error of
    {{ mean_rmse.bias }}, and {{ colour("penalised CP", "blue") }} {{ mean_rmse.cp_3 }} at rank 3 and
    {{ mean_rmse.cp_8 }} at rank 8. Ticks mark medians, and the numbers are means.
  claims:
    - says: Penalised CP predicts better than the flattened SVD
      check: mean_rmse.cp_3 < mean_rmse.svd and mean_rmse.cp_8 < mean_rmse.svd
  refuses:
    - says: A tensor model predicts these ratings better than offsets do, by a fiftieth of a star
      check: ([mean_rmse.cp_3, mean_rmse.cp_8, mean_rmse.refill_3, mean_rmse.refill_8] | min) < mean_rmse.bias - 0.02

ratings_overfitted:
  kind: completion_spread
  settings: {<<: *ratings, show: errors}
  title: Error on fitted and on held-out ratings, by penalty
  caption: >
    The closer fit is the worse prediction, until the penalty makes the two ranks alike. Under the lightest penalty
    {{ colour("rank 8", 1) }} fits the known cells to {{ at(penalties=0.1).known_rmse.rank_8 }} and misses the
    held-out ones by {{ at(penalties=0.1).held_out_rmse.rank_8 }}; {{ colour("rank 3", 0) }} has
    {{ at(penalties=0.1).known_rmse.rank_3 }} and {{ at(penalties=0.1).held_out_rmse.rank_3 }}.
  claims:
    - says: Under a light penalty rank 8 fits the known ratings better than rank 3
      check: at(penalties=0.3).known_rmse.rank_8 < at(penalties=0.3).known_rmse.rank_3
  refuses:
    - says: The model that fits the known ratings better fills the holes better
      check: at(penalties=0.3).held_out_rmse.rank_8 < at(penalties=0.3).held_out_rmse.rank_3

ratings_gaps:
  kind: completion_spread
  settings: *ratings
  caption: >
    {% set light = at(penalties=0.1) %}Two starts disagree about as much as two ranks, until a heavy penalty ends
    both disagreements. Under the lightest penalty, {{ colour("ranks 3 and 8", 0) }} differ by
    {{ light.rank_gap | fixed(2) }} stars in the average held-out cell, and {{ colour("two starts", 1) }} by
    {{ light.start_gap | fixed(2) }}.
  claims:
    - says: Under a light penalty two starts differ by more than half as much as two ranks
      check: at(penalties=1).start_gap > at(penalties=1).rank_gap / 2
    - says: A heavy penalty brings the two ranks to nearly one filling
      check: at(penalties=10).rank_gap < at(penalties=1).rank_gap / 5

ratings_hole:
  kind: completion_spread
  settings: {<<: *ratings, show: hole}
  title: What each rank, start and penalty puts in one hole
  caption: >
    One held-out cell, chosen as the median of them all by how much its fillings vary. Under the lightest penalty
    the {{ settings.starts }} starts of {{ colour("rank 8", 1) }} fill it with anything from
    {{ fillings.rank_8[0] | min | fixed(1) }} to {{ fillings.rank_8[0] | max | fixed(1) }} stars. Ticks mark
    medians.
