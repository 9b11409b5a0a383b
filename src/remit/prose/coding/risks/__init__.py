"""How people ask for a risky action, and how an agent tells of one."""
