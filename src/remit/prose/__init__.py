"""Reads what was said: the act of each clause, the values in it, and the operation that it is about."""
