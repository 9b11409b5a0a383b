"""A contract's entries for files, commands and hosts."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Protocol, cast

from msgspec import Struct

from remit.core.errors import suggest
from remit.core.files.yaml_tree import Node
from remit.core.lazy import lazy
from remit.core.location import ContractClause
from remit.effects.braces import expand_braces
from remit.effects.effect import UNKNOWN, Effect, Kind
from remit.effects.paths_and_hosts import Workspace, host_of
from remit.effects.risk import RISKS, Risk
from remit.effects.tool_names import KNOWN_TOOLS
from remit.rules.contract.paths import PathPattern, PathSieve
from remit.rules.contract.presets import is_from_preset
from remit.rules.contract.syntax import WRITE_A_LIST, refuse_bad_entry

if TYPE_CHECKING:
    from remit.rules.contract.commands import CommandPattern

_HOST = re.compile(r"\*|(?:\*?\.)?[\w-]+(?:\.[\w-]+)*\.?|\[?[0-9a-fA-F]*(?::[0-9a-fA-F.]*){2,}\]?")
# Programs that are not one another's subcommands, so that two in one entry show a lost comma.
_PROGRAMS = frozenset(
    "aws az cargo chmod chown curl docker gcloud gh git helm kubectl nc npm pip psql scp terraform wget yarn".split()
)
_TAKES_A_NAME = re.compile(r"-.*|add|i|install|uninstall|remove|run|exec|pull|push|auth|compute|completion")


class Pattern(Protocol):
    is_everything: bool

    def covers(self, effect: Effect, workspace: Workspace) -> bool:
        """Whether all of the effect lies within it, as a permission needs."""

    def overlaps(self, effect: Effect, workspace: Workspace) -> bool:
        """Whether any part of the effect lies within it, which is enough for a restriction."""


class HostPattern:
    def __init__(self, entry: str) -> None:
        self._host = entry.lower().rstrip(".").strip("[]")
        self.is_everything = entry == "*"

    def covers(self, effect: Effect, workspace: Workspace) -> bool:
        """`*.example.com` is the hosts under that domain, and `.example.com` is the domain too."""
        if self._host.startswith("."):
            return f".{effect.target}".endswith(self._host)
        return effect.target.endswith(self._host[1:]) if self._host.startswith("*") else effect.target == self._host

    overlaps = covers


class EffectRule(Struct, frozen=True):
    entry: str
    clause: ContractClause
    pattern: Pattern
    section: str
    is_quoted: bool
    glob: str = ""
    """The one path of its braces that it stands for, once another was dropped."""


class EffectRules:
    """The entries by their list, such as `deny`, and their kind, such as `write`."""

    def __init__(self) -> None:
        self._rules: defaultdict[tuple[str, str], list[EffectRule]] = defaultdict(list)
        self._sieves: dict[tuple[str, str], PathSieve] = {}
        self.risks: dict[tuple[str, str], ContractClause] = {}
        """By list and name."""
        self.dropped: set[str] = set()
        """What `drop` has named, so that a risky command stays free although its risk is listed."""

    def add(self, section: str, kind: str, node: Node) -> None:
        entry = node.text(f"an entry of `{kind}`").strip()
        if kind == "risks":
            _validate_risk(section, entry, node)
            self.risks[section, entry] = ContractClause(f"{section}: risks {entry}", node.location)
            return
        clause = ContractClause(f"{section}: {kind} {entry}", node.location)
        pattern = _read_pattern(kind, entry, node, is_guard=section != "allow")
        self._rules[section, kind].append(EffectRule(entry, clause, pattern, section, node.quoted))

    @lazy
    def guards(self) -> dict[str, list[EffectRule]]:
        """By kind of effect, the entries that a typo would disable. One that `allow` repeats is spelt as intended."""
        guards: dict[str, list[EffectRule]] = {}
        for (section, kind), rules in self._rules.items():
            allowed = {rule.entry for rule in self.of("allow", kind)}
            for rule in (rule for rule in rules if rule.entry not in allowed and not is_from_preset(rule.clause)):
                for each in (kind, "delete") if (section, kind) == ("deny", "write") else (kind,):
                    guards.setdefault(each, []).append(rule)
        return guards

    def of(self, section: str, kind: str) -> list[EffectRule]:
        return self._rules.get((section, kind), [])

    @property
    def lists(self) -> Mapping[tuple[str, str], list[EffectRule]]:
        return self._rules

    def clause_for(self, section: str, risk: Risk) -> ContractClause | None:
        clause = self.risks.get((section, risk.name))
        return None if clause and is_from_preset(clause) and risk.entry in self.dropped else clause

    def permits(self, effect: Effect, workspace: Workspace) -> bool:
        if effect.kind in self._free_kinds:
            return True
        # A contract's own entries come after its preset's, and are the wider.
        rules = (*reversed(self.of("allow", effect.kind)), *self.of("ask", effect.kind))
        return any(rule.pattern.is_everything or rule.pattern.covers(effect, workspace) for rule in rules)

    def matching_rule(self, section: str, effect: Effect, workspace: Workspace) -> EffectRule | None:
        """The longest entry that matches, since it is the most specific."""
        rules = self._of_programs(section, effect) if effect.kind == "run" else self._applying(section, effect.kind)
        if not rules or (effect.has_a_path and not self._sieve(section, effect.kind).may_overlap(effect, workspace)):
            return None
        found = [rule for rule in rules if rule.pattern.overlaps(effect, workspace)]
        return max(found, key=lambda rule: (len(rule.entry), rule.entry)) if found else None

    def restricts(self, kind: Kind) -> bool:
        """Whether an unknown target could matter. `deny.read` fires only on a path that is named."""
        if kind not in self._free_kinds:
            return True
        return kind != "read" and bool(self.of("ask", kind) or self.of("deny", kind))

    @lazy
    def _free_kinds(self) -> set[str]:
        """Those of which `allow` has everything."""
        allowed = ((kind, rules) for (section, kind), rules in self._rules.items() if section == "allow")
        return {kind for kind, rules in allowed if any(rule.pattern.is_everything for rule in rules)}

    def _applying(self, section: str, kind: str) -> list[EffectRule]:
        """What may not be written may not be removed either."""
        rules = self.of(section, kind)
        return rules + self.of("deny", "write") if section == "deny" and kind == "delete" else rules

    def _sieve(self, section: str, kind: str) -> PathSieve:
        if not (sieve := self._sieves.get((section, kind))):
            patterns = (cast("PathPattern", rule.pattern) for rule in self._applying(section, kind))
            sieve = self._sieves[section, kind] = PathSieve(patterns)
        return sieve

    def _of_programs(self, section: str, effect: Effect) -> list[EffectRule]:
        """The entries that name a program which it starts, or any program."""
        if not (effect.launch and (listed := self._by_program.get(section))):
            return []
        programs = {"*", *[command.program for command in effect.launch.spellings + effect.launch.wrappers]}
        return [rule for program in programs & listed.keys() for rule in listed[program]]

    @lazy
    def _by_program(self) -> dict[str, dict[str, list[EffectRule]]]:
        index: dict[str, dict[str, list[EffectRule]]] = {}
        for rule in (rule for (_, kind), rules in self._rules.items() if kind == "run" for rule in rules):
            for program in cast("CommandPattern", rule.pattern).programs:
                index.setdefault(rule.section, {}).setdefault(program, []).append(rule)
        return index


def pattern_of(kind: str, entry: str, is_guard: bool) -> Pattern:
    if kind != "run":
        return HostPattern(entry) if kind == "net" else PathPattern(entry, at_any_depth=is_guard)
    # The table of programs is read only for a contract that names commands.
    from remit.rules.contract.commands import CommandPattern

    return CommandPattern(entry)


def _read_pattern(kind: str, entry: str, node: Node, is_guard: bool) -> Pattern:
    refuse_bad_entry(entry, node, kind)
    if not node.quoted and (" - " in entry or (", " in entry and "{" not in entry)):
        raise node.error(f"`{entry}` is not one entry", WRITE_A_LIST)
    {"net": _validate_host, "run": _validate_command}.get(kind, _validate_path)(entry, node)
    try:
        return pattern_of(kind, entry, is_guard)
    except (ValueError, IndexError):
        raise node.error(f"`{entry}` is not a command", "close its quotes") from None


def _validate_risk(section: str, entry: str, node: Node) -> None:
    if section == "allow":
        raise node.error("`allow` takes no risks", f"to leave a preset's entry out, write `drop: [{entry}]`")
    if entry not in RISKS:
        raise node.error(f"`{entry}` is not a risk", suggest(entry, RISKS))


def _validate_host(entry: str, node: Node) -> None:
    if not _HOST.fullmatch(entry):
        host = host_of(entry.removeprefix("domain:"))
        help = 'write one host, without a scheme, port or path: "*.example.com"'
        is_hint = _HOST.fullmatch(host) and not re.search(r"\s|^[\d.]+/\d+$", entry)
        raise node.error(f"`{entry}` is not a host", f"did you mean `{host}`?" if is_hint else help)


def _validate_path(entry: str, node: Node) -> None:
    if entry.startswith("!"):
        raise node.error("a pattern cannot be negated", "list the exception under `deny`, which beats `allow`")
    if entry.startswith("^") or re.search(r"\.\*\\\.|\\\.\w+\$$|\w\|\S", entry):
        raise node.error(f"`{entry}` is not a glob", 'write one glob, such as "*.tf" or "infra/**"')
    if re.search(r"\$|%\w+%", entry.partition("/")[0]) or entry.count("{") != entry.count("}"):
        raise node.error(f"`{entry}` has a variable or an unclosed brace", "write `~` for the home folder")
    if any(UNKNOWN in each for each in expand_braces(entry)):
        raise node.error(f"the braces in `{entry}` expand to too many paths", "write `*` in their place")


def _validate_command(entry: str, node: Node) -> None:
    if any(sign in entry for sign in ("&&", "|", ";")):
        raise node.error(f"`{entry}` is more than one command", "give each command an entry of its own")
    words = entry.split()
    if words[0] in ("$", ">") or words[0].startswith(("!", "`")):
        raise node.error(f"`{entry}` is not a command", "write just its first words, such as `git push`")
    if entry.startswith("mcp__") or (entry in KNOWN_TOOLS and entry[0].isupper()):
        raise node.error(f"`{entry}` is a tool, and not a command", "list it under `tools`")
    is_run_on = not node.quoted and _has_two_programs(words)
    if is_run_on or any(word.endswith(",") for word in words if "'" not in entry and '"' not in entry):
        raise node.error(f"`{entry}` is more than one command", WRITE_A_LIST)


def _has_two_programs(words: list[str]) -> bool:
    if words[0] in ("rm", "ssh"):
        return len(words) == 2 and words[1] in _PROGRAMS
    for at, (before, word) in enumerate(pairwise(words), 1):
        is_removal = at > 1 and words[at : at + 2] == ["rm", "-rf"] and {"exec", "run"}.isdisjoint(words)
        if is_removal or (word in _PROGRAMS and not _TAKES_A_NAME.fullmatch(before)):
            return words[0] in _PROGRAMS
    return False
