"""Maintains a case set: splits, leaks, coverage, and the record of exposed, revised and retired cases."""
