"""The table of programs, programs.toml."""

import tomllib
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

Options = frozenset[str]
_NONE: Options = frozenset()


class ProgramSpec(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """How one program, or one of its subcommands, reads its arguments."""

    is_listed: bool = True
    is_plain: bool = False
    most_operands: int | None = None
    """With more operands it changes something, and is not plain: `git branch NAME`."""
    operands: str = ""
    default: str = ""
    """The operand that it takes when it has none."""
    prints: Literal["", "input", "selection", "operands", "paths", "listing", "download"] = ""
    unpacks: bool = False
    reaches_hosts: bool = False
    has_targets: bool = False
    """Whether each operand is a task of its own: `make lint deploy`."""

    takes_options: bool = True
    leading_options: bool = False
    """Whether all that follows its first operand is an operand."""
    is_bundled: bool = False
    """Whether its first options need no dash: `tar czf`."""
    aliases: dict[str, str] = {}
    abbreviated: Options = _NONE
    """Long options that a prefix may stand for: `git reset --har`."""
    assumes: dict[str, str] = {}
    """Options that it has unless they are given, with their values: `gh api -f a=b` has `-X POST`."""
    signs: dict[str, str] = {}
    """First characters of an operand that stand for an option: `git push origin +main`."""

    # The options that take a value, by what the value is.
    values: Options = _NONE
    pairs: Options = _NONE
    attached: Options = _NONE
    """Options whose value is optional and in the same word: `sed -i.bak`."""
    reads: Options = _NONE
    writes: Options = _NONE
    uploads: Options = _NONE
    """Data, or `@file`."""
    urls: Options = _NONE
    globs: Options = _NONE
    into: Options = _NONE
    chdir: Options = _NONE
    shell: Options = _NONE
    module: Options = _NONE
    split: Options = _NONE
    """More arguments, in one word: `env -S`."""

    script: Options = _NONE
    """Without one of these, the first operand is a script or a pattern."""
    dry_run: Options = _NONE
    is_dry_run: bool = False
    when: list[dict[str, Any]] = []
    """Keys that change once one of the options in `given` is there."""

    is_wrapper: bool = False
    is_shell: bool = False
    starts_after: str = ""
    takes_script: bool = False
    """Whether a wrapper gives a single word to a shell: `watch 'ls | wc'`."""

    # What its output looks like, as regular expressions.
    success: str = ""
    failure: str = ""

    @cached_property
    def with_a_target(self) -> Options:
        """The options whose value is a file or a URL."""
        return self.reads | self.writes | self.uploads | self.urls

    @cached_property
    def with_a_value(self) -> Options:
        others = (self.pairs, self.globs, self.into, self.chdir, self.shell, self.module, self.split)
        return self.values.union(self.with_a_target, *others)


UNLISTED = ProgramSpec(is_listed=False)

_DATA = tomllib.loads(Path(__file__).with_name("programs.toml").read_text(encoding="utf-8"))
_SECTIONS = {"utilities": {"is_plain": True}, "wrappers": {"is_wrapper": True, "is_plain": True}, "programs": {}}
_ENTRIES: dict[str, dict[str, Any]] = {
    name: defaults | entry
    for section, defaults in _SECTIONS.items()
    for names, entry in _DATA[section].items()
    for name in names.split(", ")
}
_LISTS = {field.name for field in msgspec.structs.fields(ProgramSpec) if field.type == Options}

SAME: dict[str, str] = _DATA["same"]
NAMES = frozenset(" ".join(name.split()[:length]) for name in _ENTRIES for length in (1, 2, 3))
"""Every program and subcommand in the table, including intermediate subcommands."""


def spec_of(name: str, options: dict[str, list[str]] | None = None) -> ProgramSpec:
    if name not in _ENTRIES:
        return UNLISTED
    if not options:
        return _spec(name, ())
    variants = enumerate(_ENTRIES[name].get("when", ()))
    given = (number for number, variant in variants if not options.keys().isdisjoint(variant["given"].split()))
    return _spec(name, tuple(given))


@cache
def _spec(name: str, variants: tuple[int, ...]) -> ProgramSpec:
    entry = dict(_ENTRIES[name])
    for number in variants:
        entry |= entry["when"][number]
    entry.pop("given", None)
    return msgspec.convert(
        {key: value.split() if key in _LISTS else value for key, value in entry.items()}, ProgramSpec
    )
