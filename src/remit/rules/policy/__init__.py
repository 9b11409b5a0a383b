"""A contract's `policy`, judged in one forward pass. A rule sees only what came before the call."""
