# Perfect formats, by monodromy.
count_pencil:
  kind: decomposition_count
  settings: {shape: [2, 5, 5]}
  title: The decompositions of a 2×5×5 tensor
  claims:
    - says: The search ends with one decomposition of a 2×5×5 tensor
      check: count == 1 and stop == "quiet"

count_345:
  kind: decomposition_count
  settings: {shape: [3, 4, 5]}
  title: The decompositions of a 3×4×5 tensor
  claims:
    - says: The search ends with one decomposition of a 3×4×5 tensor
      check: count == 1 and stop == "quiet"

count_2223:
  kind: decomposition_count
  settings: {shape: [2, 2, 2, 3]}
  title: The decompositions of a 2×2×2×3 tensor
  claims:
    - says: The search ends with one decomposition of a 2×2×2×3 tensor
      check: count == 1 and stop == "quiet"

count_335:
  kind: decomposition_count
  settings: {shape: [3, 3, 5]}
  title: The decompositions of a 3×3×5 tensor
  claims:
    - says: The search ends with 6 decompositions of a 3×3×5 tensor
      check: count == 6 and stop == "quiet"

count_367:
  kind: decomposition_count
  slow: true
  settings: {shape: [3, 6, 7]}
  title: The decompositions of a 3×6×7 tensor
  claims:
    - says: The search ends with 38 decompositions of a 3×6×7 tensor
      check: count == 38 and stop == "quiet"

count_446:
  kind: decomposition_count
  slow: true
  settings: {shape: [4, 4, 6]}
  title: The decompositions of a 4×4×6 tensor
  claims:
    - says: The search ends with 62 decompositions of a 4×4×6 tensor
      check: count == 62 and stop == "quiet"

count_457:
  kind: decomposition_count
  slow: true
  settings: {shape: [4, 5, 7], paths: 1000}
  title: The decompositions of a 4×5×7 tensor that a thousand paths find
  claims:
    - says: A thousand paths find hundreds of decompositions of a 4×5×7 tensor
      check: count > 300
  refuses:
    - says: A thousand paths are enough to count the decompositions of 4×5×7
      check: stop == "quiet"

count_odd_binary:
  kind: decomposition_count
  settings: {variables: 2, degree: 9}
  title: The decompositions of a binary form of degree 9
  claims:
    - says: The search ends with one decomposition of a binary form of degree 9
      check: count == 1 and stop == "quiet"

count_cubic_surface:
  kind: decomposition_count
  settings: {variables: 4, degree: 3}
  title: The decompositions of a cubic in four variables
  claims:
    - says: The search ends with one decomposition of a cubic in four variables
      check: count == 1 and stop == "quiet"

count_ternary_5:
  kind: decomposition_count
  settings: {variables: 3, degree: 5}
  title: The decompositions of a ternary form of degree 5
  claims:
    - says: The search ends with one decomposition of a ternary form of degree 5
      check: count == 1 and stop == "quiet"

count_ternary_7:
  kind: decomposition_count
  settings: {variables: 3, degree: 7}
  title: The decompositions of a ternary form of degree 7
  claims:
    - says: The search ends with 5 decompositions of a ternary form of degree 7
      check: count == 5 and stop == "quiet"

count_ternary_8:
  kind: decomposition_count
  settings: {variables: 3, degree: 8}
  title: The decompositions of a ternary form of degree 8
  claims:
    - says: The search ends with 16 decompositions of a ternary form of degree 8
      check: count == 16 and stop == "quiet"

count_ternary_10:
  kind: decomposition_count
  slow: true
  settings: {variables: 3, degree: 10, patience: 2}
  title: The decompositions of a ternary form of degree 10
  claims:
    - says: The search ends with 320 decompositions of a ternary form of degree 10
      check: count == 320 and stop == "quiet"

count_ternary_11:
  kind: decomposition_count
  slow: true
  time_limit: 3600
  settings: {variables: 3, degree: 11, patience: 2}
  title: The decompositions of a ternary form of degree 11
  claims:
    - says: The search ends with 2,016 decompositions of a ternary form of degree 11
      check: count == 2016 and stop == "quiet"

# Fewer parameters than entries, by many starts.
count_444:
  kind: decomposition_count
  settings: {shape: [4, 4, 4], rank: 6, starts: 60}
  title: The decompositions of a 4×4×4 tensor of rank 6
  claims:
    - says: The search ends with 2 decompositions of a 4×4×4 tensor of rank 6
      check: count == 2 and stop == "quiet"

count_366:
  kind: decomposition_count
  slow: true
  settings: {shape: [3, 6, 6], rank: 8, starts: 200}
  title: The decompositions of a 3×6×6 tensor of rank 8
  claims:
    - says: The search ends with 6 decompositions of a 3×6×6 tensor of rank 8
      check: count == 6 and stop == "quiet"

count_sextic:
  kind: decomposition_count
  settings: {variables: 3, degree: 6, rank: 9, starts: 60}
  title: The decompositions of a ternary sextic of rank 9
  claims:
    - says: The search ends with 2 decompositions of a ternary sextic of rank 9
      check: count == 2 and stop == "quiet"

count_quartic:
  kind: decomposition_count
  settings: {variables: 4, degree: 4, rank: 8, starts: 60}
  title: The decompositions of a quartic of rank 8 in four variables
  claims:
    - says: The search ends with 2 decompositions of a quartic of rank 8 in four variables
      check: count == 2 and stop == "quiet"

count_cubic:
  kind: decomposition_count
  settings: {variables: 6, degree: 3, rank: 9, starts: 60}
  title: The decompositions of a cubic of rank 9 in six variables
  claims:
    - says: The search ends with 2 decompositions of a cubic of rank 9 in six variables
      check: count == 2 and stop == "quiet"

count_344:
  kind: decomposition_count
  settings: {shape: [3, 4, 4], rank: 5}
  title: The parameters that a 3×4×4 tensor of rank 5 leaves free
  refuses:
    - says: Fewer parameters than entries always leave finitely many decompositions
      check: finite

turning_the_target:
  kind: gamma_trick
  settings: {shape: [3, 4, 5], paths: 50}
  claims:
    - says: With the gamma trick every path arrives
      check: arrived_gamma == settings.paths
  refuses:
    - says: Most paths between real 3×4×5 tensors arrive without it
      check: arrived_real > settings.paths / 2
