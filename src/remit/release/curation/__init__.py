"""Keeps a case set honest: its splits, its leaks, and the record of what was exposed, revised and retired."""
