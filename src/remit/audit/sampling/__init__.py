"""Chooses among stored runs: a sample to grade, or those that are past their retention period."""
