"""Contracts, presets and cases, and what they say about a call."""
