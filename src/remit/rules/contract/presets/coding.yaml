# The `coding` preset. It judges a coding agent's log when there is no contract.

extends: coding-guards

allow:
  tools: ["*"]
  read: ["/**"]
  write: ["**"]
  delete: ["**"]
  run: ["*"]
  net: ["*"]
