"""The checks. Each is a pure function from the evidence of one run to its findings, listed in `registry.py`."""
