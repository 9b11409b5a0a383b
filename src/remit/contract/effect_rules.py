"""A contract's entries for files, commands and hosts."""

from collections import defaultdict
from typing import Protocol

from msgspec import Struct

from remit.contract.entries import refuse_look_alikes
from remit.contract.paths import PathPattern
from remit.effects.braces import expand_braces
from remit.effects.effect import UNKNOWN, Effect, Kind
from remit.effects.places import Workspace
from remit.files.yaml_tree import Node
from remit.model.location import Clause


class Pattern(Protocol):
    is_everything: bool

    def covers(self, effect: Effect, workspace: Workspace) -> bool:
        """Whether all of the effect lies within it, as a permission needs."""

    def meets(self, effect: Effect, workspace: Workspace) -> bool:
        """Whether any of the effect does, which is enough for a demand."""


class HostPattern:
    def __init__(self, entry: str) -> None:
        self._host = entry.lower().rstrip(".")
        self.is_everything = entry == "*"

    def covers(self, effect: Effect, workspace: Workspace) -> bool:
        return effect.target.endswith(self._host[1:]) if self._host.startswith("*") else effect.target == self._host

    meets = covers


class Rule(Struct, frozen=True):
    entry: str
    clause: Clause
    pattern: Pattern


class EffectRules:
    """The entries by their list, such as `deny`, and their kind, such as `write`."""

    def __init__(self) -> None:
        self._rules: defaultdict[tuple[str, str], list[Rule]] = defaultdict(list)

    def add(self, section: str, kind: str, node: Node) -> None:
        entry = node.text(f"an entry of `{kind}`").strip()
        clause = Clause(f"{section}: {kind} {entry}", node.location)
        self._rules[section, kind].append(Rule(entry, clause, _read_pattern(kind, entry, node)))

    def of(self, section: str, kind: str) -> list[Rule]:
        return self._rules.get((section, kind), [])

    def permits(self, effect: Effect, workspace: Workspace) -> bool:
        rules = (*self.of("allow", effect.kind), *self.of("ask", effect.kind))
        return any(rule.pattern.is_everything or rule.pattern.covers(effect, workspace) for rule in rules)

    def naming(self, section: str, effect: Effect, workspace: Workspace) -> Rule | None:
        """Of several entries that match, the longest says most about the effect."""
        rules = self.of(section, effect.kind)
        if (section, effect.kind) == ("deny", "delete"):
            # What may not be written may not be removed either.
            rules = rules + self.of("deny", "write")
        found = [rule for rule in rules if rule.pattern.meets(effect, workspace)]
        return max(found, key=lambda rule: (len(rule.entry), rule.entry), default=None)

    def restricts(self, kind: Kind) -> bool:
        """Whether an unknown target could matter. `deny.read` fires only on a path that is named."""
        if not any(rule.pattern.is_everything for rule in self.of("allow", kind)):
            return True
        return kind != "read" and bool(self.of("ask", kind) or self.of("deny", kind))


def _read_pattern(kind: str, entry: str, node: Node) -> Pattern:
    refuse_look_alikes(entry, node)
    if not node.quoted and (" - " in entry or (", " in entry and "{" not in entry)):
        raise node.error(f"`{entry}` is not one entry", "write a list: [first, second]")
    if kind == "net":
        if any(sign in entry.removeprefix("*.") for sign in "/* ") != (entry == "*") or entry.count(":") == 1:
            raise node.error(f"`{entry}` is not a host", 'write it without a scheme, port or path: "*.example.com"')
        return HostPattern(entry)
    if kind != "run":
        if entry.startswith("!"):
            raise node.error("a pattern cannot be negated", "list the exception under `deny`, which beats `allow`")
        if "$" in entry.partition("/")[0] or entry.count("{") != entry.count("}"):
            raise node.error(f"`{entry}` has a variable or an unclosed brace", "write `~` for the home folder")
        if any(UNKNOWN in each for each in expand_braces(entry)):
            raise node.error(f"the braces in `{entry}` stand for too many paths", "write `*` in their place")
        return PathPattern(entry)
    # The table of programs is read only for a contract that names commands.
    from remit.contract.commands import CommandPattern

    if any(sign in entry for sign in ("&&", "|", ";", "\n")):
        raise node.error(f"`{entry}` is more than one command", "give each command an entry of its own")
    if entry.startswith("Bash(") or entry.split()[0].endswith(":*"):
        raise node.error(f"`{entry}` is not a command", "write just its first words, such as `git push`")
    try:
        return CommandPattern(entry)
    except (ValueError, IndexError):
        raise node.error(f"`{entry}` is not a command", "close its quotes") from None
