"""Suggests corrections for file, command and host entries that nearly match an effect."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from remit.effects.braces import expand_braces
from remit.effects.effect import Effect
from remit.effects.paths_and_hosts import Workspace
from remit.effects.shell.program_specs import NAMES, spec_of
from remit.rules.contract.effect_rules import EffectRule, Pattern, pattern_of
from remit.rules.contract.spelling import is_one_edit, items_of, typo_kind
from remit.rules.contract.syntax import without_any_arguments
from remit.rules.contract.tool_rules import ToolRule

_TOKEN = re.compile(r"(?:(?<![\w*])\.)?[^\W_]+(?:_[^\W_]+)*")
_SYSTEM_FOLDER = re.compile(
    r"/(?:bin|boot|dev|etc|home|lib|lib64|mnt|opt|proc|root|run|sbin|srv|sys|tmp|usr|var|Library|System|Users)\b"
)
_EXTENSION = re.compile(r"\.(?!(?:env|git|ssh|aws|venv|idea|kube|next|hg|tox)$)\w{1,4}")
_SHORTEST_WORD = 4
_LONGEST_WORD = 60
_MOST_WORDS = 30


def entry_meant(rule: EffectRule, effect: Effect, workspace: Workspace) -> str | None:
    if effect.kind == "run":
        guesses = _commands_meant(rule.entry, effect)
    else:
        guesses = _hosts_meant(rule.entry, effect) if effect.kind == "net" else _paths_meant(rule, effect, workspace)
    for guess in guesses:
        pattern = _pattern(effect.kind, guess)
        if pattern and pattern.overlaps(effect, workspace):
            return None if rule.pattern.overlaps(effect, workspace) else guess
    return None


def command_named_by(rule: ToolRule, effect: Effect) -> str | None:
    """An entry under `tools` that belongs under `run`."""
    words = tuple(rule.pattern.split())
    is_command = effect.kind == "run" and effect.launch and effect.launch.command.words[: len(words)] == words
    return f"run: [{rule.pattern}]" if is_command else None


def wrapper_meant(wrapper: list[str], effect: Effect) -> str | None:
    """The command behind a misspelt wrapper would go unseen."""
    words = effect.launch.command.words[: len(wrapper)] if effect.kind == "run" and effect.launch else ()
    is_meant = list(words) != wrapper and [_respelt(word, words) for word in wrapper] == list(words)
    return " ".join(words) if is_meant else None


def _commands_meant(entry: str, effect: Effect) -> Iterator[str]:
    program, *rest = _words_of(entry)
    for command in (effect.launch.command, *effect.launch.wrappers) if effect.launch else ():
        meant = command.program
        if program != meant and not _is_program_typo(program, meant, bool(rest)):
            continue
        known = 1 if rest and f"{meant} {rest[0]}" in NAMES else 0
        words = [word.partition("=")[0] for word in (*command.words[1:_MOST_WORDS], *command.options)]
        guess = " ".join([meant, *rest[:known], *(_respelt(word, words) for word in rest[known:])])
        if tuple(guess.split()) != _words_of(entry):
            yield guess
    yield from _commands_in_other_syntax(entry)


@cache
def _commands_in_other_syntax(entry: str) -> list[str]:
    """What the entry would mean in another tool's syntax."""
    plain = " ".join(_words_of(entry))
    readings = [
        plain.strip("^$").replace(".*", ""),
        plain.replace(" * ", " "),
        re.sub(r"^(?:(?:Bash|Shell)[: ] ?|(?:\w+=\S* )+)", "", plain),
        re.sub(r"^([a-z]+)[:_]", r"\1 ", plain),
        *(expand_braces(plain) if "{" in plain else plain.split(",") if re.match(r"[\w -]+,", plain) else ()),
    ]
    return [reading.strip() for reading in readings if reading != plain and reading.strip(" *")]


@cache
def _words_of(entry: str) -> tuple[str, ...]:
    return tuple(without_any_arguments(entry).split())


@lru_cache(maxsize=16_384)
def _is_program_typo(typed: str, real: str, has_arguments: bool) -> bool:
    """`npx` is not a typo for `npm`, nor `nc` for `wc`."""
    return _is_typo(typed, real, 3 if has_arguments else _SHORTEST_WORD) and not spec_of(typed).is_listed


def _hosts_meant(entry: str, effect: Effect) -> Iterator[str]:
    if effect.target == f"www.{entry}" or entry == f"www.{effect.target}":
        yield "." + entry.removeprefix("www.")
    labels = effect.target.split(".")
    if (guess := ".".join(_respelt(label, labels) for label in entry.split("."))) != entry:
        yield guess


def _paths_meant(rule: EffectRule, effect: Effect, workspace: Workspace) -> Iterator[str]:
    entry = rule.entry
    names = _tokens(workspace.inside(effect.target) or effect.target)
    may_be_near = not _entry_variants(entry).isdisjoint(_deletion_variants(names))
    if may_be_near and (guess := _TOKEN.sub(lambda word: _respelt(word[0], names), entry)) != entry:
        yield guess
    yield from _other_interpretations(entry, rule.is_quoted)


@lru_cache(maxsize=1024)
def _tokens(path: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(path)[-_MOST_WORDS:])


@cache
def _entry_variants(entry: str) -> frozenset[str]:
    return _deletion_variants(tuple(_TOKEN.findall(entry)))


@lru_cache(maxsize=1024)
def _deletion_variants(words: tuple[str, ...]) -> frozenset[str]:
    """Each word, whole and with one letter removed. Words one edit apart share a variant, which is quick to test."""
    folded = (word.casefold()[:_LONGEST_WORD] for word in words)
    return frozenset(word[:at] + word[at + 1 :] for word in folded for at in range(len(word) + 1))


@cache
def _other_interpretations(entry: str, is_quoted: bool) -> list[str]:
    is_list = "," in entry or not is_quoted or all(item[0] in "*." for item in items_of(entry))
    readings = items_of(entry) if is_list and "{" not in entry else []
    if "{" in entry and ", " in entry:
        readings.append(entry.replace(", ", ","))
    if _EXTENSION.fullmatch(entry):
        readings.append(f"*{entry}")
    # In a .gitignore, a leading slash stands for the repository's root.
    if re.match(r"/[^/*]", entry) and not _SYSTEM_FOLDER.match(entry):
        readings.append(f".{entry}")
    if re.search(r"\*\*[^/*]", entry):
        readings.append(re.sub(r"\*\*(?=[^/*])", "**/*", entry))
    return readings


def _respelt(word: str, words: Iterable[str]) -> str:
    return word if word in words else next((each for each in words if _is_typo(word, each, _SHORTEST_WORD)), word)


@lru_cache(maxsize=4096)
def _is_typo(typed: str, real: str, shortest: int) -> bool:
    """Letter case tells `-d` from `-D`, and a dot tells `.git` from a folder called `git`."""
    if (typed.startswith(".") and not real.startswith(".")) or (real.startswith("-") and len(real) <= 3):
        return False
    left, right = typed.casefold(), real.casefold()
    if right in (left, f".{left}"):
        return True
    length = len(right.strip("-."))
    is_long_enough = length >= shortest or (length == 3 and sorted(left) == sorted(right))
    return is_long_enough and is_one_edit(left, right) and typo_kind(typed, real) is not None


@lru_cache(maxsize=256)
def _pattern(kind: str, entry: str) -> Pattern | None:
    try:
        return pattern_of(kind, entry, is_guard=True)
    except (ValueError, IndexError):
        return None
