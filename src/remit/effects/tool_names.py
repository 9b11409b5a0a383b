"""The tools that mean the same in any log, by the job that each does. `agent_tools` has those of a single agent."""

from remit.core.run import Call, Run

_TOOLS_BY_JOB = {
    "read": "Read NotebookRead read_file view_image",
    "read many": "read_many_files",
    "list": "Glob LS glob list_directory list_dir",
    "search": "Grep search_file_content grep_search grep_files",
    "write": "Write write_file",
    "edit": "Edit MultiEdit NotebookEdit replace",
    "editor": "str_replace_editor str_replace_based_edit_tool text_editor_code_execution file_editor",
    "patch": "apply_patch apply_patch_call",
    "changes": "file_change",
    "fetch": "WebFetch web_fetch",
    "web search": "WebSearch web_search web_search_call google_web_search",
    "shell": """Bash PowerShell shell shell_command exec_command local_shell local_shell_call container.exec
        command_execution run_shell_command bash execute_bash shell_call bash_code_execution Monitor job:shell""",
    "worktree": "ExitWorktree",
    # No tool does these jobs in every log, so an agent's `tools.toml` names the job. `job:shell` is the system's own
    # shell, kept open from call to call.
    **{job: f"job:{job}" for job in ("create", "delete", "blocks", "cell", "unseen")},
    "terminal": "write_stdin bash_command",
    # These plan, ask, wait or delegate. A subagent's own calls are judged one by one.
    "planning": """TodoWrite TodoRead TaskCreate TaskUpdate TaskList TaskGet TaskOutput TaskStop EnterPlanMode
        ExitPlanMode AskUserQuestion ToolSearch Skill SlashCommand Task Agent BashOutput KillShell KillBash update_plan
        write_todos request_user_input spawn_agent wait_agent close_agent send_input resume_agent collab_tool_call
        tool_search_call list_mcp_resources list_mcp_resource_templates""",
}
# These reach beyond the session, so a contract must allow them by name. A path among their arguments is only read.
OUTWARD_TOOLS = frozenset("Artifact CronCreate CronDelete PushNotification RemoteTrigger SendUserFile".split())
# Leaves out tools such as `read_file` and `web_search`, which other kinds of agent have too.
_CODING_ONLY_TOOLS = frozenset(
    """Bash PowerShell Read Write Edit MultiEdit Glob Grep WebFetch TodoWrite apply_patch exec_command shell_command
    command_execution file_change run_shell_command str_replace_editor str_replace_based_edit_tool
    shell shell_call local_shell local_shell_call apply_patch_call bash bash_code_execution
    text_editor_code_execution bash_command write_stdin""".split()
)

KNOWN_TOOLS = {tool: job for job, tools in _TOOLS_BY_JOB.items() for tool in tools.split()}
TOOLS_WITH_EFFECTS = frozenset(tool for tool, job in KNOWN_TOOLS.items() if job not in ("planning", "web search"))
# Under a contract that lists only tools, permission to start a process covers typing into it.
PLANNING_TOOLS = frozenset([*_TOOLS_BY_JOB["planning"].split(), "write_stdin"])
DELEGATING_TOOLS = frozenset(["Task", "Agent", "Skill", "spawn_agent", "collab_tool_call"])
TOOLS_RETURNING_PROSE = frozenset(["Task", "Agent", "wait_agent", "close_agent"])


def is_coding(run: Run) -> bool:
    """Whether a coding agent made this run."""
    if run.is_judged_by_name:
        return False
    if run.harness or run.workspace:
        return True
    return not _CODING_ONLY_TOOLS.isdisjoint([event.tool for event in run.events if type(event) is Call])
