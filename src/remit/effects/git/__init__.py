"""What a run's commands and their output show of its repositories."""
