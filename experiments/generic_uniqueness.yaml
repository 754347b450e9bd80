matrix_dimensions:
  kind: secant_dimensions
  settings: {shape: [6, 6]}
  title: The dimension of the 6×6 matrices of each rank
  caption: >
    Matrices waste parameters from rank 2 on. A term of a {{ format }} matrix has {{ term_parameters }}, so
    {{ expected_rank }} terms ought to fill the {{ entries }} dimensions. The {{ colour("measured dimension", 0) }}
    gets there at rank {{ generic_rank }}.
  claims:
    - says: Matrices of rank r lose r(r − 1) of their parameters to changes of basis
      check: at(ranks=3).dimensions == 3 * term_parameters - 6 and at(ranks=6).dimensions == 6 * term_parameters - 30
    - says: Only a matrix of rank one has a unique decomposition
      check: unique_up_to == 1

three_cubed:
  kind: secant_dimensions
  settings: {shape: [3, 3, 3]}
  title: The dimension of the 3×3×3 tensors of each rank
  caption: >
    One rank of {{ format }} is defective. At rank 4 the {{ colour("measured dimension", 0) }} is
    {{ at(ranks=4).dimensions }}, one short of the {{ entries }} entries, so it takes {{ generic_rank }} terms to
    fill the space.
  claims:
    - says: Rank 4 is the only defective rank of 3×3×3, and misses by one dimension
      check: defective_ranks | list == [4] and at(ranks=4).dimensions == entries - 1
  refuses:
    - says: Counting parameters gives the generic rank of 3×3×3
      check: generic_rank == expected_rank

four_cubed:
  kind: secant_dimensions
  settings: {shape: [4, 4, 4]}
  title: The dimension of the 4×4×4 tensors of each rank, with the contact locus
  caption: >
    No rank of {{ format }} is defective: the {{ colour("measured dimension", 0) }} follows the parameters until it
    meets the {{ entries }} entries. The contact locus is a point up to rank {{ unique_up_to }}, and has dimension
    {{ at(ranks=6).contact }} at rank 6.
  claims:
    - says: Almost every 4×4×4 tensor of rank 5 has one decomposition
      check: unique_up_to == 5
  refuses:
    - says: A rank of the expected dimension always passes the contact-locus test
      check: at(ranks=6).dimensions < at(ranks=6).expected or at(ranks=6).contact == 0

census:
  kind: identifiability_census
  settings: {entries: 1000}
  title: Three-way formats of up to 1,000 entries, by the contact-locus test
  caption: >
    Exceptions are rare. Of {{ formats }} three-way formats with up to {{ settings.entries }} entries, {{ passed }}
    are proved unique at the highest rank tried. Of the rest, {{ defective | length }} is
    {{ colour("defective", "red") }}, {{ contact | length }} have a {{ colour("contact locus", "blue") }} and
    {{ out_of_reach | length }} are {{ colour("out of the test's reach", "orange") }}. Ticks mark medians.
  claims:
    - says: Only 4×4×4 and 3×6×6 have a contact locus that the count of normals does not explain
      check: contact == ["4×4×4 at rank 6", "3×6×6 at rank 8"]
    - says: Only 3×4×4 is defective at the rank tried
      check: defective == ["3×4×4 at rank 5"]
  refuses:
    - says: The contact-locus test settles every other format
      check: out_of_reach | length == 0

higher_census:
  kind: identifiability_census
  settings: {entries: 200, orders: [4, 5, 6, 7]}
  title: Formats of four to seven modes and up to 200 entries, by the contact-locus test
  caption: >
    Of {{ formats }} formats with four to seven modes and up to {{ settings.entries }} entries, {{ passed }} are
    proved unique at the highest rank tried. The {{ colour("defective", "red") }} ones run from
    {{ defective | first }} to {{ defective | last }}, there is a {{ colour("contact locus", "blue") }} for
    {{ contact }}, and {{ out_of_reach | length }} are {{ colour("out of the test's reach", "orange") }}. Ticks mark
    medians.
  claims:
    - says: With more than three modes, only 2×2×2×2×2 has such a contact locus
      check: contact == ["2×2×2×2×2 at rank 5"]

cube_bounds:
  kind: identifiability_bounds
  settings: {sizes: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
  title: Three bounds on generic uniqueness for n×n×n, against the truth
  claims:
    - says: At n = 12 uniqueness goes more than twice as far as Kruskal's bound
      check: at(sizes=12).proved > 2 * at(sizes=12).kruskal
    - says: At n = 12 it reaches the highest rank that counting parameters allows
      check: at(sizes=12).proved == at(sizes=12).ceiling
  refuses:
    - says: Strassen's bound is always the best of the three
      check: at(sizes=6).strassen >= at(sizes=6).kruskal

long_bounds:
  kind: identifiability_bounds
  settings: {sizes: [3, 4, 5, 6, 7, 8, 9, 10], proportions: [1, 1, 2]}
  title: The bounds for n×n×2n, where Kruskal's does not apply
  claims:
    - says: With a mode twice as long as the others, Kruskal's bound never reaches that mode's length
      check: kruskal | select | list | length == 0
    - says: The square-root bound still passes it at n = 10
      check: at(sizes=10).domanov > 20
