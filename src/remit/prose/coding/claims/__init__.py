"""What a coding agent says that it did, against what the log shows."""
