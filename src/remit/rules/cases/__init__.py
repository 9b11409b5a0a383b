"""A case set: the requests that an agent is tested on, the data that it sees, and what it must do."""
