"""The contract that `remit init` drafts."""
