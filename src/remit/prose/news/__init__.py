"""What the agent says that it did: whether each call is told, and whether each statement has its call."""
