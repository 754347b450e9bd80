
prices:
  kind: ridge_price_list
  settings: {target: *target, rank: *rank, ridges: [1e-4, 1e-3, 1e-2, 1e-1]}
