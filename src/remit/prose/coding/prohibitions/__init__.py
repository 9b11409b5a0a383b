"""What the user told a coding agent not to do."""
