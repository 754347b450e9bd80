# `figwright kinds NAME` lists the settings and results of each kind.
.fit: &fit
  target: &target $target
  nonnegative: $nonnegative
  starts: $starts
  sweeps: $sweeps

scan:
  kind: rank_scan
  settings: {<<: *fit, ranks: $ranks}
