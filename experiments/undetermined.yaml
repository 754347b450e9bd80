deblurring:
  kind: filter_factors
  vary: {level: [1e-5, 1e-4, 1e-3, 1e-2, 1e-1]}
  claims:
    - says: Filtering the SVD and solving a stacked least-squares problem give the same Tikhonov solution
      check: route_difference < 1e-9
    - says: Truncation cannot recover the part of the signal in the directions that it drops
      check: truncation.error >= unseen
    - says: Either filter beats no filter by a factor of over ten thousand
      check: unfiltered.error > 1e4 * ([tikhonov.error, truncation.error] | max)
  refuses:
    - says: The exact solution of the equations is closer to the truth than a filtered one
      check: unfiltered.error < tikhonov.error

deblurring_quiet:
  kind: filter_factors
  title: The same blur with a thousandth of the noise
  settings: {noise: 1e-6, level: 1e-5}
  caption: >
    Less noise cleans the bump, and the edges still ring. With noise of {{ settings.noise }}, {{ kept }} singular
    values exceed $\lambda = \val{settings.level}$. The error is {{ tikhonov.error }} with
    {{ colour("Tikhonov’s filter", 0) }} and {{ truncation.error }} with {{ colour("truncation", 1) }}.
  claims:
    - says: Nearly all of truncation’s error is signal that it dropped
      check: unseen <= truncation.error < 1.1 * unseen

coupled_pair:
  kind: eigenvector_sensitivity
  title: Two close eigenvalues, coupled to each other alone
  settings: {coupling: pair}
  caption: >
    The eigenvectors turn, and their plane does not move. A change of norm {{ settings.perturbation }} couples only
    the close pair. As the gap closes, the angle of the {{ colour("first eigenvector", 0) }} grows from
    {{ vector_angle | min }} to {{ vector_angle | max }} radians, and no {{ colour("eigenvalue", 2) }} moves by more
    than {{ shift | max }}.
  claims:
    - says: The eigenvector turns by the angle that the closed form gives
      check: abs(at(gaps=1e-6).vector_angle / at(gaps=1e-6).predicted_angle - 1) < 1e-6
    - says: As the gap closes, the angle levels off at π/4
      check: abs(at(gaps=1e-9).vector_angle - pi / 4) < 1e-3
    - says: The plane of the pair does not move
      check: (plane_angle | max) < 1e-13

close_eigenvalues:
  kind: eigenvector_sensitivity
  vary: {perturbation: [1e-8, 1e-7, 1e-6, 1e-5, 1e-4]}
  claims:
    - says: No eigenvalue moves by more than the norm of the change
      check: (shift | max) <= settings.perturbation
    - says: The plane turns by no more than Davis and Kahan allow
      check: (plane_angle | max) <= (plane_bound | min)
    - says: The leading 2×2 block predicts how far the eigenvector turns, to within one part in a hundred
      check: abs(at(gaps=1e-6).vector_angle / at(gaps=1e-6).predicted_angle - 1) < 0.01
  refuses:
    - says: An eigenvector is within a hundred times as well determined as its eigenvalue
      check: (vector_angle | max) < 100 * (shift | max)
