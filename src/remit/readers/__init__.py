"""Turns logs into runs. Each format has a module of its own, and is told from the content."""

from remit.readers.logs import Input, read_runs

__all__ = ["Input", "read_runs"]
