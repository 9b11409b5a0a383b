"""Grades one run and many: workers, labels, totals, samples and seeded faults."""
