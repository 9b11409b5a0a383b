trials: 3
require:
  - {pass_k: 3, min: 0.9}
  - {count: new_failures, max: 0}
