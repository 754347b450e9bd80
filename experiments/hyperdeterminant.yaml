# The rank of a 2×2×2 tensor.

quadratic_plane:
  kind: hyperdeterminant_plane
  settings:
    base: {family: entries, values: [[[1, 0], [0, 1]], [[0, 1], [0, 0]]]}
    across: [1, 0, 0]
    up: [1, 1, 0]
    cells: 128
  title: A plane of tensors on which the hyperdeterminant is the discriminant of a quadratic
  caption: >
    Tensors whose first slice is the identity and whose second has rows $(x, 1)$ and $(y, 0)$, with $x$ across and
    $y$ up. The rank is {{ colour("two", 0) }} above the parabola $x^2 + 4y = 0$ and {{ colour("three", 1) }} below
    it. The upper part holds {{ share | fixed(4) }} of the cells, and $7/12$ = {{ (7 / 12) | fixed(4) }} of the
    area. The dot, at the origin, is W in another basis.
  claims:
    - says: The part with rank two is 7/12 of the square, by integration and by counting
      check: abs(area_share - 7 / 12) < 1e-5 and abs(share - 7 / 12) < 0.002
  refuses:
    - says: One rank holds almost everywhere, as it does for matrices
      check: share < 0.01 or share > 0.99

plane_through_w:
  kind: hyperdeterminant_plane
  settings: {cells: 64}
  vary: {cells: [16, 32, 64, 128, 256]}
  title: W lies on the edge between rank two and rank three
  caption: >
    W with its two corner entries set free. Of {{ settings.cells }}×{{ settings.cells }} cells, {{ positive }}
    have {{ colour("rank two", 0) }} at their centres and {{ negative }} have {{ colour("rank three", 1) }}: a
    share of {{ share | fixed(4) }}, against {{ area_share | fixed(4) }} of the area.
  claims:
    - says: The positive area is ½ + (6 − 4√2)/8 of the square
      check: abs(area_share - (1 / 2 + (6 - 4 * sqrt(2)) / 8)) < 1e-5
    - says: Counting cells finds that share, to within one row of them
      check: abs(share - area_share) < 1 / settings.cells
  refuses:
    - says: The sign of the entry (1, 1, 1) alone decides the rank
      check: positive == negative

share_of_rank_two:
  kind: typical_rank
  settings: {draws: 100000, entries: normal}
  vary: {entries: [normal, uniform, positive]}
  claims:
    - says: Both ranks are common
      check: 0.7 < share < 0.95
    - says: With normal entries the share of rank two is π/4, to three standard errors
      check: settings.entries != "normal" or abs(share - pi / 4) < 3 * standard_error
  refuses:
    - says: The share is π/4 for uniform entries as well
      check: settings.entries != "normal" and abs(share - pi / 4) < 10 * standard_error

small_orbits:
  kind: orbit_table
  settings: {lowest: -1, highest: 1}
  vary: {lowest: [-2, -1, 0]}
  claims:
    - says: Only the two orbits with a nonzero hyperdeterminant fill all eight dimensions
      check: >
        dimension | select("eq", 8) | list | length == 2
        and at(orbit="real pair").dimension == 8 and at(orbit="complex pair").dimension == 8
    - says: The orbit of W has seven dimensions, enough to be the wall between them
      check: at(orbit="W").dimension == 7
  refuses:
    - says: A hyperdeterminant of zero means rank three
      check: at(orbit="W").count == total - at(orbit="real pair").count - at(orbit="complex pair").count
