"""Logs that show whether they were changed: their lines, keys, writing and verification."""
