"""Finds what gives the holdout away: its likes among the other cases, and answers in the corpus."""
