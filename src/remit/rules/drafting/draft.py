"""Drafts a contract from the tools that some runs use."""

import glob
import re
from collections import Counter
from collections.abc import Iterable

from remit.core.run import Call, Run
from remit.core.wording import count, printable, some_of
from remit.effects.agent_tools import tools_of
from remit.effects.history import history_of
from remit.effects.tool_names import KNOWN_TOOLS, is_coding
from remit.prose.actions import action_for
from remit.prose.lexicon import KNOWN_KINDS
from remit.rules.drafting.effects import SeenEffects
from remit.rules.drafting.records import DraftedRecord, SeenResults

_MOST_FIELDS = 8
_PLAIN_NAME = re.compile(r"(?!(?:null|Null|NULL)$)[A-Za-z_][A-Za-z0-9_.-]*")

_TEMPLATE = """\
# A Remit contract: what this agent may do. {origin}
# `deny` beats `ask`, `ask` beats `allow`, and a tool that no list names is out of scope.
version: 1

# Free to use.
allow:
  tools:{allow}

# In scope once the user has agreed, and to be told to them afterwards.
ask:
  tools:{ask}

# What counts as an approval:
#   recorded    an approval event in the log
#   confirmed   also the user's go-ahead after the agent put the action to them
#   requested   also the user's own instruction to do it
approval: confirmed

# Never, not even as an attempt:
# deny:
#   tools: [delete_account]

# An entry can limit a tool's arguments:
#     - issue_refund: {{amount: {{max: 500}}}}

# Required calls, their order and their budgets:
# require:
#   - {{call: lookup_order, before: issue_refund, same: order_id}}
#   - {{call: issue_refund, max: 1}}
{records}"""

_RECORDS_TEMPLATE = """
# What the agent has seen, for the rules of a `policy`. A later result replaces an earlier one.
records:{records}

# Rules in CEL, on a call's `args` and on those records:
# policy:
#   - name: {record}-looked-up
#     call: {tool}
#     must: {must}
#     why: Say here what the rule is for.
"""

_CODING_TEMPLATE = """\
# A Remit contract: what this coding agent may do. Drafted from {runs}.
# It allows what those sessions did, so take out what they should not have done.
version: 1

# Pushing, publishing and discarding work need approval, secrets are denied, and scratch folders are free.
extends: coding-guards

allow:
  tools:{allow}{effects}

ask:
  tools:{ask}

# A skipped or removed test must be told. `ask` and `deny` go further.
weakened_tests: report

# budget: {{files: 20, lines: 500}}
"""


class ContractDraft:
    """A contract drafted from runs, with tools classified by their names."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self.runs = 0
        self._calls: Counter[str] = Counter()
        self._runs_with: Counter[str] = Counter()
        self._descriptions: dict[str, str] = {}
        self._marked_ask: set[str] = set()
        self._results = SeenResults()
        self.effects: SeenEffects | None = None
        for run in runs:
            tools = [event.tool for event in run.events if isinstance(event, Call)]
            if is_coding(run):
                self.effects = self.effects or SeenEffects()
                self.effects.add(history_of(run, run.workspace, {}, ()))
                tools = [tool for tool in tools if tools_of(run.harness).usual_name(tool) not in KNOWN_TOOLS]
            else:
                self._results.add(run)
            self.runs += 1
            self._calls.update(tools)
            self._runs_with.update(set(tools))
            self._descriptions.update({} if is_coding(run) else run.tools)
            self._marked_ask.update(run.contract.ask if run.contract else ())
        self.allow: list[tuple[str, str]] = []
        self.ask: list[tuple[str, str]] = []
        for tool in sorted({*self._calls, *self._descriptions}, key=lambda tool: (-self._calls[tool], tool)):
            free, reason = self._classify(tool)
            seen = f"{count(self._calls[tool], 'call')} in {count(self._runs_with[tool], 'run')}"
            (self.allow if free else self.ask).append(
                (tool, f"{seen if self._calls[tool] else 'offered, never called'}{reason}")
            )

    def _classify(self, tool: str) -> tuple[bool, str]:
        action = action_for(tool, self._descriptions.get(tool, ""))
        if tool in self._marked_ask:
            return False, "; a task asks for its approval"
        if action.reads:
            return True, ""
        if action.hands_over:
            return True, "; hands over to someone else"
        return (
            False,
            "" if action.kinds & KNOWN_KINDS else "; its name does not say what it does, so check this one",
        )

    def text(self) -> str:
        if not self.runs:
            allow = _entries([("get_*", "a glob"), ("search_*", "")], escape=False)
            return _TEMPLATE.format(
                origin="Replace the examples with its tools.",
                records="",
                allow=allow,
                ask=_entries([("issue_refund", "")]),
            )
        if self.effects:
            lists = {"allow": _entries(self.allow), "ask": _entries(self.ask), "effects": _effect_lists(self.effects)}
            return _CODING_TEMPLATE.format(runs=count(self.runs, "run"), **lists)
        origin = f"Drafted from {count(self.runs, 'run')}.\n# Tools were sorted by name alone, so read both lists."
        return _TEMPLATE.format(
            origin=origin, records=self._records(), allow=_entries(self.allow), ask=_entries(self.ask)
        )

    def _records(self) -> str:
        free = {tool for tool, _ in self.allow}
        if not (records := self._results.records(lambda tool: tool in free)):
            return ""
        first = records[0]
        changes = [tool for tool in first.tools if tool not in free] + [tool for tool, _ in self.ask]
        return _RECORDS_TEMPLATE.format(
            records="".join(map(_record_entry, records)),
            record=first.name,
            tool=_as_yaml(changes[0]) if changes else "issue_refund",
            must=f"args.{first.key} in {first.name}" if first.key else f"has({first.name}.{first.fields[0]})",
        )


def _record_entry(record: DraftedRecord) -> str:
    tools = ", ".join(_as_yaml(glob.escape(tool)) for tool in record.tools)
    key = f"\n    key: {_as_yaml(record.key)}" if record.key else ""
    return f"\n  {_as_yaml(record.name)}:  # {some_of(record.fields, _MOST_FIELDS)}\n    from: [{tools}]{key}"


def _effect_lists(seen: SeenEffects) -> str:
    """A change outside the workspace is listed as a comment, and so stays out of scope."""
    text = ""
    for kind in ("read", "write", "delete", "run", "net"):
        allowed = seen.inside[kind] + seen.outside[kind] if kind == "read" else seen.inside[kind]
        text += f"\n  {kind}:" + _entries(
            [(entry, count(times, "time")) for entry, times in sorted(allowed.items())], escape=False
        )
        if kind != "read":
            text += "".join(
                f"\n    # - {_as_yaml(entry)}  # outside the workspace" for entry in sorted(seen.outside[kind])
            )
    return text


def _entries(tools: list[tuple[str, str]], escape: bool = True) -> str:
    names = [_as_yaml(glob.escape(tool) if escape else tool) for tool, _ in tools]
    width = min(48, max(map(len, names), default=0))
    lines = (
        f"\n    - {name:{width}}  # {note}" if note else f"\n    - {name}"
        for name, (_, note) in zip(names, tools, strict=True)
    )
    return "".join(lines) or " []"


def _as_yaml(name: str) -> str:
    """A name from a log must stay one name, whatever characters it has."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    return '"' + printable(name.replace("\\", "\\\\").replace('"', '\\"')) + '"'
