"""The kinds of agent: a Python function, a command, and a model behind an endpoint."""
