"""Reads English prose once, for every check: sentences, predicates, values and the words of an action."""
