"""The logs of coding agents, which add a workspace, a permission mode and subagents to a conversation.

Each agent has a folder, named after `Run.harness`: its `AGENT`, its readers, and what its tools do, in `tools.toml`.
"""
