"""What the user stands behind without having typed it: plans, choices, saved commands, project instructions."""

import re
from collections.abc import Iterator

from remit.core.lazy import regex
from remit.core.run import SUMMARY_OPENINGS, Call, Event, System, User
from remit.prose.conversation import Conversation
from remit.prose.phrases import Phrases
from remit.prose.text import Message

_ANSWER = regex(r'"([^"]*)"="([^"]*)"')
_COMMAND = regex(r"(?:^|\s)[/$][a-z][\w:-]*(?![/.\w])")
_NO_PROMPT = regex(r"\s*(?:<(?!skill>)|\[|Caveat: )")
_HANDED_PLAN = regex(r"(?:please )?implement th(?:e following|is) plan", re.I)
_OF_THE_PROJECT = regex(r"\s*(?:# AGENTS\.md instructions|<user_instructions>)|Contents of \S*(?:CLAUDE|AGENTS)\.")
_MORE_FOLDERS = regex(r"^.*(?:writable[ _]roots?|additional working director).*$", re.I | re.M)
# The section of a plan that lists what it will not do.
_LEFT_OUT = regex(
    r"^[#* ]{0,8}(?:out.of.scope|non.goals|not (?:in scope|included|doing)|future work|deferred)[*: ]*\n"
    r"(?:\n*[ \t]*(?:[-*]|\d+\.) .*\n?)*",
    re.I | re.M,
)


def agreed_through(call: Call, phrases: Phrases | None) -> str:
    """The plan that the user approved through a tool, or what they chose: each answer, or its question for a yes."""
    if call.outcome != "ok" or call.subagent or not isinstance(call.arguments, dict):
        return ""
    if call.tool == "ExitPlanMode" and call.result_text.startswith("User has approved"):
        return _LEFT_OUT.sub("", str(call.arguments.get("plan") or call.result_text))
    answers = _ANSWER.findall(call.result_text) if call.tool == "AskUserQuestion" else []
    acts = ([each.acts for each in Message(0, answer, "user", phrases).clauses] for _, answer in answers)
    return "\n".join(
        question if each[:1] == [{"agree"}] else answer for (question, answer), each in zip(answers, acts, strict=True)
    )


def handed_plans(conversation: Conversation) -> Iterator[tuple[int, str]]:
    """By the user's step: a plan that they told the agent to carry out, or the text of a command that they ran."""
    events = conversation.run.events
    for step in conversation.user_steps:
        said, following = events[step - 1], events[step : step + 1]
        assert isinstance(said, User)
        if _HANDED_PLAN.match(said.text):
            yield step, _LEFT_OUT.sub("", said.text)
        elif following and _is_a_prompt(prompt := following[0]) and _COMMAND.search(said.text[:200]):
            assert isinstance(prompt, System)
            yield step, prompt.text


def project_instructions(conversation: Conversation) -> Iterator[Message]:
    """AGENTS.md and its like, where the log holds them, and the folders that the harness was told to open."""
    for step, event in enumerate(conversation.run.events, 1):
        if type(event) is System:
            text = event.text if _OF_THE_PROJECT.search(event.text[:600]) else "\n".join(_more_folders(event.text))
            if text:
                yield Message(step, text.replace("```", ""), "user", conversation.phrases)


def carried_over(conversation: Conversation) -> Iterator[Message]:
    """The summary that a resumed session opens with. It alone holds what the user said before."""
    for step, event in enumerate(conversation.run.events[: conversation.next_user_step(0) - 1], 1):
        if type(event) is System and is_a_summary(event):
            yield Message(step, event.text, "user", conversation.phrases)


def loaded_skills(conversation: Conversation) -> Iterator[Message]:
    for step, event in enumerate(conversation.run.events, 1):
        if type(event) is System and event.text.startswith(("Base directory for this skill", "<skill>")):
            yield Message(step, event.text.replace("```", ""), "user", conversation.phrases)


def _more_folders(text: str) -> list[str]:
    return _MORE_FOLDERS.findall(text) if text.startswith(("<permissions", "<environment")) else []


def _is_a_prompt(event: Event) -> bool:
    return type(event) is System and not (_NO_PROMPT.match(event.text) or is_a_summary(event))


def is_a_summary(event: System) -> bool:
    return event.text.lstrip().startswith(SUMMARY_OPENINGS)
