"""Test suites: the commands that run them, what their output shows, and the edits that weaken them."""
