"""One name for each of Codex's tools, however a record spells it.

The model sees underscores for the punctuation in an MCP tool's name, so names are compared by `letters_of`.
"""

import re

APPS_SERVER = "codex_apps"
"""It offers the tools of all connectors, as `CONNECTOR.TOOL`."""
AGENT_TOOLS = frozenset(["spawn_agent", "wait_agent", "close_agent", "send_input", "resume_agent"])

_OWN_NAMESPACE = re.compile(r"(?:functions|collaboration|multi_agent_v\d+|goals|message_user|clock)__")


def mcp_name(server: str, tool: str) -> str:
    if server == APPS_SERVER:
        tool = tool.replace(".", "__", 1)
    is_own = tool in ("list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource")
    return tool if is_own else f"mcp__{server}__{tool}"


def name_in(namespace: str, name: str) -> str:
    """For a function call. A connector's tools are named `_TOOL` in their namespace."""
    if namespace.startswith("mcp__") and not name.startswith("mcp__"):
        is_connector = namespace.startswith(f"mcp__{APPS_SERVER}__")
        return f"{namespace.removesuffix('__')}__{name.removeprefix('_') if is_connector else name}"
    return "web_search" if (namespace, name) == ("web", "run") else name


def name_in_script(member: str) -> str:
    """For a member of `tools`, which is `NAMESPACE__TOOL`."""
    if own := _OWN_NAMESPACE.match(member):
        return member[own.end() :]
    namespace, _, name = member.partition("___")
    return (
        name_in(namespace, f"_{name}")
        if name and APPS_SERVER in namespace
        else {"web__run": "web_search"}.get(member, member)
    )
