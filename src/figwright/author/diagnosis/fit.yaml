
diagnosis:
  kind: cp_diagnosis
  settings: {<<: *fit, rank: &rank $rank}

components:
  kind: cp_components
  settings: {<<: *fit, rank: *rank}
