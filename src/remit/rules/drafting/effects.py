"""Drafts a contract for a coding agent, from the files, commands and hosts that its sessions touched."""

import re
import shlex
from collections import Counter, defaultdict

from remit.effects.effect import Effect, ParsedCommand
from remit.effects.history import History
from remit.effects.paths_and_hosts import Workspace
from remit.rules.contract.loading import coding_preset

_LISTABLE = re.compile(r"[^!&|;{}\n][^&|;{}\n]*")
_SUBCOMMAND = re.compile(r"[a-z][a-z0-9:_-]{0,30}")
_HAVE_SUBCOMMANDS = frozenset(
    """git gh npm pnpm yarn bun deno go cargo make just mise task uv pip poetry docker kubectl terraform dotnet mvn
    gradle ruff brew apt apt-get""".split()
)
_HAVE_TWO = frozenset(["gh", "npm run", "pnpm run", "bun run", "mise run", "docker compose", "uv pip", "go mod"])


class SeenEffects:
    """For each kind of effect, the entries that would allow what was seen, and how often each would."""

    def __init__(self) -> None:
        self.inside: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.outside: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """Entries outside the workspace and the scratch folders. The user must decide on these."""

    def add(self, history: History) -> None:
        rules, workspace = coding_preset().effects, history.workspace
        assert rules
        for effect in (each for effects in history.effects.values() for each in effects):
            is_plain = effect.kind == "run" and effect.launch and effect.launch.is_plain
            if is_plain or effect.kind == "weaken" or not effect.is_known or effect.deletes_own_file:
                continue
            if not _LISTABLE.fullmatch(entry := _entry(effect, workspace)):
                continue
            if effect.risks and effect.risks[0].name == "publish":
                continue
            if rules.matching_rule("ask", effect, workspace) or rules.matching_rule("deny", effect, workspace):
                continue
            if not (effect.has_a_path and workspace.is_scratch(effect.target)):
                is_outside = effect.has_a_path and workspace.inside(effect.target) is None
                (self.outside if is_outside else self.inside)[effect.kind][entry] += 1


def _entry(effect: Effect, workspace: Workspace) -> str:
    if effect.kind == "net":
        return effect.target
    if effect.kind == "run" and effect.launch:
        return _command(effect.launch.command)
    inside = workspace.inside(effect.target)
    if inside is None:
        folder = workspace.show(effect.target.rpartition("/")[0] or "/").rstrip("/")
        return "/".join([*folder.split("/")[:3], "**"])
    top, slash, _ = inside.partition("/")
    if top == "**" and effect.kind != "read":
        return inside
    return "**" if effect.kind == "read" or top in ("", "**") else f"{top}/**" if slash else top


def _command(command: ParsedCommand) -> str:
    program, operands = command.program, command.operands
    words = [program, *list(command.options)[: not operands and program in _HAVE_SUBCOMMANDS]]
    for operand in operands[:2] if program in _HAVE_SUBCOMMANDS else ():
        if not _SUBCOMMAND.fullmatch(operand) or (words[1:] and _HAVE_TWO.isdisjoint([program, " ".join(words)])):
            break
        words.append(operand)
    return shlex.join(words)
