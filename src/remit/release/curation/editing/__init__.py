"""Edits the files of a case set in place, and preserves everything outside the edit byte for byte."""
