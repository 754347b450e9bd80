# yaml-language-server: $schema=../.figwright/schema.json

# A kind of this project's own: see kinds/random_walk.py.
walk:
  kind: random_walk
  settings: {walkers: 400, steps: 1000}
  vary: {walkers: [25, 100, 400]}
  claims:
    - says: The distance grows about as the square root of the number of steps
      check: 0.35 < power < 0.65
  refuses:
    - says: Ten times the steps go ten times as far
      check: at(step=1000).distance > 8 * at(step=100).distance

# A built-in kind. `figwright kinds` lists them all.
truncation:
  kind: eckart_young
  settings: {size: 10}
  claims:
    - says: No random rival comes closer than the truncated SVD
      check: closer_rivals == 0
