"""Statements that a call was made, or was not, which the log does not bear out."""
