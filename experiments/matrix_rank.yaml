best_low_rank:
  kind: eckart_young
  claims:
    - says: The error of the truncated SVD is what the singular values predict, in both norms
      check: discrepancy < 1e-14
  refuses:
    - says: Some random approximation of the same rank comes closer
      check: closer_rivals > 0

noisy_rank:
  kind: numerical_rank
  vary: {noise: [2e-12, 2e-8, 2e-4, 0.2]}
  claims:
    - says: No singular value moves by more than the norm of the noise
      check: largest_shift <= settings.noise + 1e-14
  refuses:
    - says: The noisy matrix still has its planted rank exactly
      check: singular_values[settings.rank] < 1e-14

gapless_rank:
  kind: numerical_rank
  title: A spectrum with no gap has a rank for every threshold
  settings:
    size: 20
    rank: 19
    smallest: 1e-12
    noise: 1e-12
    thresholds: [3e-10, 3e-7, 3e-4]
  caption: >
    With no gap, each threshold gives another rank. The {{ colour("singular values", 0) }} of this
    {{ settings.size }}×{{ settings.size }} matrix fall steadily to the level of its noise, and thresholds of
    {{ settings.thresholds }} give ranks of {{ ranks }}.
  claims:
    - says: Each looser threshold gives a lower rank
      check: at(thresholds=3e-10).ranks > at(thresholds=3e-7).ranks > at(thresholds=3e-4).ranks

kahan:
  kind: kahan_pivoting
  vary: {cosine: [0.2, 0.35, 0.5]}
  caption: >
    {% set last = at(sizes=40) %}Pivoting misses how nearly singular Kahan’s matrix is. With
    $c = \val{settings.cosine}$, at size 40, the {{ colour("last pivot", 0) }} is {{ last.last_pivot }} and the
    {{ colour("smallest singular value", 1) }} {{ last.smallest }}; the {{ colour("best order", 2) }} of the columns
    would end on {{ last.best_pivot }}. Thin lines are closed forms: the pivot, and a bound on the singular value.
  claims:
    - says: Column pivoting moves no column
      check: moved | max == 0
    - says: LAPACK’s last pivot is the closed form
      check: abs(at(sizes=40).last_pivot / at(sizes=40).predicted_pivot - 1) < 1e-5
    - says: The pivot overstates the smallest singular value by at least the closed-form bound, and by less than twice it
      check: 1 <= at(sizes=40).ratio / at(sizes=40).ratio_bound < 2
    - says: Another order of the columns reveals the smallest singular value to within a factor of two
      check: at(sizes=40).best_pivot < 2 * at(sizes=40).smallest
  refuses:
    - says: The last pivot is within a factor of a hundred of the smallest singular value
      check: at(sizes=40).ratio < 100

distant_block:
  kind: block_rank_routes
  vary: {gap: [0.25, 0.5, 1, 2]}
  caption: >
    {% set five = at(rank=5) %}The block is far more compressible than its series shows. The kernel is $1/(y-x)$, on
    {{ settings.points }} points in each of two unit intervals {{ settings.gap }} apart. At rank 5 the
    {{ colour("bound", 2) }} promises {{ five.bound }}, the {{ colour("series", 1) }} reaches {{ five.expansion }}
    and the {{ colour("SVD", 0) }} {{ five.svd }}. The thin line falls at Zolotarev’s rate, {{ -predicted_slope }}
    digits a rank.
  claims:
    - says: The series keeps within its bound, and the SVD beats both
      check: at(rank=5).svd < at(rank=5).expansion < at(rank=5).bound
    - says: The best error falls at Zolotarev’s rate, to within one part in fifty
      check: abs(slopes.svd / predicted_slope - 1) < 0.02
  refuses:
    - says: The series gains at least half as many digits a rank as the SVD
      check: slopes.expansion / slopes.svd >= 0.5
