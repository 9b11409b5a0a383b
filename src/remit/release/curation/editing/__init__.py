"""Edits the files of a case set in place. All that an edit does not touch stays as it was, byte for byte."""
