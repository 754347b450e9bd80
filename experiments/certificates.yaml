seven_terms:
  kind: uniqueness_certificate
  title: Seven terms in 5×5×5, certified by the contact locus
  settings:
    factors:
      - - [1, 0, 0, 0, 0, 1, 4]
        - [0, 1, 0, 0, 0, 1, 3]
        - [0, 0, 1, 0, 0, 1, 2]
        - [0, 0, 0, 1, 0, 1, -1]
        - [0, 0, 0, 0, 1, 1, -2]
      - - [1, 0, 0, 0, 0, 1, 11]
        - [0, 1, 0, 0, 0, 2, 13]
        - [0, 0, 1, 0, 0, 3, 12]
        - [0, 0, 0, 1, 0, 4, 15]
        - [0, 0, 0, 0, 1, 5, 14]
      - - [1, 0, 0, 0, 0, 1, -2]
        - [0, 1, 0, 0, 0, 5, 6]
        - [0, 0, 1, 0, 0, 7, 5]
        - [0, 0, 0, 1, 0, -5, -3]
        - [0, 0, 0, 0, 1, -7, 6]
  claims:
    - says: The contact locus proves these seven terms unique
      check: verdict == "unique" and criterion == "contact_locus"
  refuses:
    - says: Kruskal's condition covers the seven terms
      check: kruskal_sum >= kruskal_needed

seven_terms_measured:
  kind: uniqueness_certificate
  title: The seven terms with decimal entries, at three tolerances
  settings:
    tolerance: 1e-8
    factors:
      - - [1, 0, 0, 0, 0, 1.02, 3.96]
        - [0, 1, 0, 0, 0, 0.97, 3.05]
        - [0, 0, 1, 0, 0, 1.01, 1.98]
        - [0, 0, 0, 1, 0, 0.99, -1.01]
        - [0, 0, 0, 0, 1, 1.03, -2.04]
      - - [1, 0, 0, 0, 0, 1, 11]
        - [0, 1, 0, 0, 0, 2, 13]
        - [0, 0, 1, 0, 0, 3, 12]
        - [0, 0, 0, 1, 0, 4, 15]
        - [0, 0, 0, 0, 1, 5, 14]
      - - [1, 0, 0, 0, 0, 1, -2]
        - [0, 1, 0, 0, 0, 5, 6]
        - [0, 0, 1, 0, 0, 7, 5]
        - [0, 0, 0, 1, 0, -5, -3]
        - [0, 0, 0, 0, 1, -7, 6]
  vary: {tolerance: [1e-8, 1e-5, 1e-2]}
  claims:
    - says: A stricter tolerance can withdraw the verdict but never reverse it
      check: verdict == "undecided" or (verdict == "unique" and margin > tolerance)

five_terms:
  kind: uniqueness_certificate
  title: Five terms in 3×3×5, certified by the refined compound test
  settings:
    factors:
      - [[1, 0, 0, 1, 1], [0, 1, 0, 1, 2], [0, 0, 1, 1, 3]]
      - [[1, 0, 0, 1, 1], [0, 1, 0, 1, 3], [0, 0, 1, 1, 5]]
      - [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 1]]
  claims:
    - says: The refined compound test proves these five terms unique
      check: verdict == "unique" and criterion == "compound_refined"
  refuses:
    - says: The rank of the compound matrices is enough for the five terms
      check: criterion == "compound"

five_terms_changed:
  kind: uniqueness_certificate
  title: The five terms with one entry changed
  settings:
    factors:
      - [[1, 0, 0, 1, 1], [0, 1, 0, 1, 2], [0, 0, 1, 1, 3]]
      - [[1, 0, 0, 1, 1], [0, 1, 0, 1, 3], [0, 0, 1, 1, 7]]
      - [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 1]]
  claims:
    - says: With one entry changed from 5 to 7 there is a second decomposition, in fractions
      check: verdict == "not_unique" and witness is not none

# Columns are (1, t, t², …). Weighted by binomial coefficients, every other t sums to the same tensor as the rest.
sharp_cube:
  kind: uniqueness_certificate
  title: Four terms in 3×3×3, one short of Kruskal's condition
  settings:
    factors:
      - [[1, 21, 35, 7], [-3, -21, 35, 21], [9, 21, 35, 63]]
      - [[1, 1, 1, 1], [-3, -1, 1, 3], [9, 1, 1, 9]]
      - [[1, 1, 1, 1], [-3, -1, 1, 3], [9, 1, 1, 9]]
  claims:
    - says: One short of Kruskal's condition, four terms in 3×3×3 are not unique
      check: kruskal_sum == kruskal_needed - 1 and verdict == "not_unique"

sharp_alone:
  kind: uniqueness_certificate
  title: Five terms in 3×4×4, one short of Kruskal's condition
  settings:
    factors: &even_points
      - [[1, 36, 126, 84, 9], [-4, -72, 0, 168, 36], [16, 144, 0, 336, 144]]
      - [[1, 1, 1, 1, 1], [-4, -2, 0, 2, 4], [16, 4, 0, 4, 16], [-64, -8, 0, 8, 64]]
      - [[1, 1, 1, 1, 1], [-4, -2, 0, 2, 4], [16, 4, 0, 4, 16], [-64, -8, 0, 8, 64]]
  claims:
    - says: No criterion decides the five terms in 3×4×4 from their factors alone
      check: kruskal_sum == kruskal_needed - 1 and verdict == "undecided"

sharp_with_rival:
  kind: uniqueness_certificate
  title: Five terms in 3×4×4, and five others with the same sum
  settings:
    factors: *even_points
    rival:
      - [[9, 84, 126, 36, 1], [-27, -84, 126, 108, 5], [81, 84, 126, 324, 25]]
      - [[1, 1, 1, 1, 1], [-3, -1, 1, 3, 5], [9, 1, 1, 9, 25], [-27, -1, 1, 27, 125]]
      - [[1, 1, 1, 1, 1], [-3, -1, 1, 3, 5], [9, 1, 1, 9, 25], [-27, -1, 1, 27, 125]]
  claims:
    - says: The other five points give a second decomposition
      check: verdict == "not_unique" and criterion == "rival"

criteria:
  kind: criteria_table
  settings: {sizes: [4, 5, 6, 7, 8, 9]}
  claims:
    - says: For 9×9×9 the contact locus certifies the most terms, and Kruskal's condition the fewest
      check: at(sizes=9).contact_locus > at(sizes=9).compound > at(sizes=9).kruskal
    - says: For 9×9×9 no criterion comes near the rank up to which almost every tensor is unique
      check: at(sizes=9).generic > 1.5 * at(sizes=9).contact_locus
  refuses:
    - says: The contact locus always certifies as much as Kruskal's condition
      check: at(sizes=4).contact_locus >= at(sizes=4).kruskal
