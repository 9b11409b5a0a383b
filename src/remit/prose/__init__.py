"""Reads a run's prose once, for every check, and binds what is said to what was called."""
