"""What a report may show of a run: its steps, its effects and its findings, shortened and without secrets."""
