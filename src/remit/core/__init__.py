"""What every package shares: runs, findings and errors, and files as values with lines."""
