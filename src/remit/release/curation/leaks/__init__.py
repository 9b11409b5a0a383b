"""Finds holdout leaks: similar cases outside the holdout, and answers in the corpus."""
