halves:
  kind: decay
  settings: {steps: 3, rate: 0.5}
  vary: {steps: [2, 3, 4]}
  claims:
    - says: Less is left than at first
      check: final < 1
  refuses:
    - says: Nothing is left
      check: final == 0
unshown:
  kind: decay
  title: An orphaned measurement
