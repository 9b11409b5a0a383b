"""Seeds synthetic faults into passing runs, to measure how many a contract catches."""
