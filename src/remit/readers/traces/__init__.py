"""Traces. A container gives spans, a vocabulary says what each span means, and `assembly` makes a run of that."""
