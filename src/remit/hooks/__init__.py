"""Grades a coding agent's session while it is under way, from a hook of its harness."""
