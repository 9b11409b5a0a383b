"""Tools that a provider runs. Some frameworks log them all under one name, and keep the real one elsewhere."""

from typing import Any

from remit.readers.values import decoded, dig, first_of, first_text, text_at

_MCP_WRAPPERS = ("mcp", "remote_mcp", "mcp_call", "mcp_approval_request", "mcp_server")
_CODE_EXECUTION = ("bash_code_execution", "text_editor_code_execution")


def real_call(tool: str, arguments: Any, details: Any = None) -> tuple[str, Any]:
    """The tool that ran and its arguments. `details` is what the framework kept of the provider's own record."""
    if tool == "code_execution" and (kind := text_at(decoded(arguments), "type")) in _CODE_EXECUTION:
        return kind, arguments
    if tool.partition(":")[0] not in _MCP_WRAPPERS:
        return tool, arguments
    if name := first_text(details, "tool_name", "name"):
        return name, dig(details, "arguments") or arguments or {}
    inner = decoded(arguments)
    if name := first_text(inner, "tool_name", "name"):
        return name, first_of(inner, "tool_args", "arguments") or {}
    return tool, arguments
