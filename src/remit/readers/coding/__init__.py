"""The logs of coding agents, which add a workspace, a permission mode and subagents to a conversation."""
