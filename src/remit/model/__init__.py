"""The data that every other layer shares: runs go in, findings come out."""
