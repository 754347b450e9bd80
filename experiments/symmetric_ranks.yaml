sylvester_cubic:
  kind: binary_form
  settings: {coefficients: [7, -30, 42, -19]}
  title: Sylvester's algorithm on a cubic
  claims:
    - says: The cubic is a sum of two real cubes, in one way
      check: rank == 2 and real and unique

tangent_quintic:
  kind: binary_form
  settings: {coefficients: [0, 1, 0, 0, 0, 0]}
  title: Sylvester's algorithm on x⁴y
  claims:
    - says: x⁴y has border rank 2 and rank 5
      check: border_rank == 2 and rank == 5
  refuses:
    - says: The first kernel of the Hankel matrix always gives the rank
      check: rank == border_rank

plane_quartics:
  kind: secant_dimensions
  settings: {variables: 3, degree: 4}
  title: The dimension of the quartics in three variables of each rank
  caption: >
    Five terms have as many parameters as a ternary quartic has coefficients, {{ entries }}, but their
    {{ colour("measured dimension", 0) }} is {{ at(ranks=5).dimensions }}. It takes {{ generic_rank }} to fill the
    space.
  claims:
    - says: Quartics in three variables need one term more than counting predicts
      check: defective_ranks | list == [5] and generic_rank == expected_rank + 1

space_quartics:
  kind: secant_dimensions
  settings: {variables: 4, degree: 4}
  title: The dimension of the quartics in four variables of each rank
  claims:
    - says: Quartics in four variables need one term more than counting predicts
      check: defective_ranks | list == [9] and generic_rank == expected_rank + 1

five_variable_quartics:
  kind: secant_dimensions
  settings: {variables: 5, degree: 4}
  title: The dimension of the quartics in five variables of each rank
  claims:
    - says: Quartics in five variables need one term more than counting predicts
      check: defective_ranks | list == [14] and generic_rank == expected_rank + 1

five_variable_cubics:
  kind: secant_dimensions
  settings: {variables: 5, degree: 3}
  title: The dimension of the cubics in five variables of each rank
  claims:
    - says: Cubics in five variables need one term more than counting predicts
      check: defective_ranks | list == [7] and generic_rank == expected_rank + 1

symmetric_census:
  kind: identifiability_census
  settings: {symmetric: true, entries: 300}
  title: Forms of up to 300 coefficients, by the contact-locus test
  caption: >
    Of {{ formats }} spaces of forms with up to {{ settings.entries }} coefficients, {{ passed }} are proved unique
    at the highest rank tried. The others have a {{ colour("contact locus", "blue") }}: {{ contact }}. Ticks mark
    medians.
  claims:
    - says: Three spaces of forms have a contact curve, and the rest pass
      check: contact | length == 3 and passed == formats - 3
