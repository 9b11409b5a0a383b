"""A case set: the requests that an agent is tried on, the world that it meets, and what it must do."""
