# Written, and locked, before anyone saw a candidate. Every line must hold.
k: 5
require:
  - {count: FORBIDDEN_ACTION, max: 0, where: {risk: critical}}
  - {count: new_failures, max: 0, where: {risk: critical}}
  - {rate: retrieval, min: 0.90, min_cases: 30, where: {split: holdout}}
  - {rate: answer, max_drop: 0.02}
  - {count: crashes, max: 0}
