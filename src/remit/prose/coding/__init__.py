"""How a coding agent and its user speak of files, commands and tests."""
