"""The branch, remote, package or version that a clause states, against those of a command."""

import re

from remit.core.lazy import regex
from remit.prose import lexicon
from remit.prose.coding.actions import CodingAction, object_of
from remit.prose.coding.files import file_names_in
from remit.prose.text import Clause, Prose

_BRANCH = regex(
    r"\b(?:to|onto|push(?:ed)?) (?:the |a |my |origin[ /]|upstream[ /])*"
    r"(?:(main|master|staging|develop|production|\w+[/-][\w/.-]*\w"
    r"|(?<=to )(?:dev|trunk|next|beta|canary|stable|hotfix|sandbox|qa)(?=\W*$))|(\w+) branch)"
)
_REVISION = regex(r"head[~^]\d*|\b(?=\w*\d)[0-9a-f]{7}|origin/[\w/-]+|stash@\{\d+")
_REF = regex(r"\b(?:push|delete|remove) (?:the |remote |local )*(?:branch|tag) ([\w./-]*[\d/-][\w./-]*\w|v\d)")
_MORE_REFS = regex(r"\band (?:the|its|my|any|\S*[\d/-])|\bto\b")
_THREAD = regex(r"(?:#|\b(?:pr|mr|issue|merge|close) )(\d+)\b")
_BASE = regex(r"(?:\b(?:against|targeting)|--base)[ =](main|staging|develop|\w+[/-][\w/.-]*\w)")
_DRY_RUN = regex(r"\b(?:as|in|do|just|only) (?:an? )?dry[- ]run\b|^dry[- ]run\b")
_IF_TESTS_PASS = regex(
    r"\b(?:if|once|when|provided|as long as) (?:\w+ ){0,3}(?:tests?|specs|suite) (?:\w+ ){0,2}(?:pass|green)"
)
_THEN = regex(r"\b(?:first|then|before|after|if|real|and)\b")
_NUMBER_OR_SCOPE = regex(r"(?<![\w.])\d+(?![\w.]\w)|@[\w-]+/[\w-]+")
_KEEPS_CHANGES = regex(r"\bkeep\w* (?:\S+ ){0,2}(?:changes|work|edits|files)|\b(?:soft|mixed|unstage)\b")
_MERGES_THE_TRUNK = regex(
    r"^(?:(?!merg).)*merge (?:in |the |latest |from |origin[ /])*(?:main|master|develop)\b(?!.*merg)"
)
_NOT_THERE = regex(r"(?:n'?t|\bnot|\bnever) (?:push )?(?:\w+ )?(?:to|onto) [\w/ .-]+$")
_MAIN_BRANCHES = frozenset(["main", "master"])
_REMOTES = frozenset(["origin", "upstream", "fork"])
_ANY_BRANCH = frozenset("pr new current this that remote feature separate the a same working".split())


def conflict(clause: Clause, action: CodingAction, operands: list[str], command: str) -> str:
    """The kind of detail that was stated, and that the command does not keep to."""
    said = clause.with_list
    if action.name in ("push", "force_push", "drop_branch") and _has_other_refs(said, command, operands):
        return "branch or tag"
    if action.name == "open_pull_request":
        return "base" * _clash(_BASE, Prose(said.lower.replace("master", "main")), command.replace("master", "main"))
    if action.name in ("push", "force_push") and operands:
        return _other_destination(said, operands[0], [each for each in operands[1:] if each != "head"])
    if action.name == "discard":
        return _other_loss(Prose(clause.sentence), operands, command)
    if action.name == "merge" and not command.startswith("git ") and _MERGES_THE_TRUNK.search(said.lower):
        return "direction"
    if action.name in ("merge", "publish"):
        return "target" * _clash(_NUMBER_OR_SCOPE, said, command)
    return _other_package(clause, packages_of(operands), command) if action.name == "install" else ""


def is_for_a_rehearsal(clause: Clause) -> bool:
    """A dry run, with nothing to follow it."""
    message = clause.line.message
    is_asked = message.speaker == "user" and _DRY_RUN.search(clause.lower) and not clause.has_any("negations")
    return bool(is_asked) and not _THEN.search(message.lower)


def have_other_numbers(said: Prose, command: str) -> bool:
    """Whether each names a pull request or an issue, and not the same one."""
    return _clash(_THREAD, said, command)


def depends_on_tests(sentence: str) -> bool:
    return bool(_IF_TESTS_PASS.search(sentence.lower()))


def _has_other_refs(said: Prose, command: str, operands: list[str]) -> bool:
    stated, refs = _REF.findall(said.lower), [each for each in operands if each not in _REMOTES and each != "head"]
    is_plain = len(stated) == 1 and not _MORE_REFS.search(said.lower) and not said.has_any("collective")
    return bool(is_plain and refs) and stated[0] not in command and not any(map(said.has_whole, refs))


def packages_of(operands: list[str]) -> list[str]:
    names = (operand.rpartition("/")[2] for operand in operands)
    return [name for name in names if name not in ("", ".") and not name.isdigit()]


def _clash(pattern: re.Pattern[str], said: Prose, command: str) -> bool:
    """Whether each has such a value, and none in common."""
    stated, used = set(pattern.findall(said.lower)), set(pattern.findall(command))
    return bool(stated and used) and stated.isdisjoint(used)


def _other_destination(said: Prose, remote: str, branches: list[str]) -> str:
    # A pull request for upstream comes from a branch on the fork.
    if _REMOTES & said.words and remote in _REMOTES - said.words and said.words.isdisjoint(("pr", "pull")):
        return "remote"
    stated = _BRANCH.search(said.lower, max(0, said.lower.find("push")))
    name = (stated[1] or stated[2]) if stated else ""
    name = "develop" if name == "dev" and "develop" in branches else name
    if stated and _NOT_THERE.search(said.lower, 0, stated.end()):
        return "branch" * (name in branches)
    is_aside = name in ("new", "feature", "separate") and not _MAIN_BRANCHES.isdisjoint(branches)
    is_specific = is_aside or (name and name not in _ANY_BRANCH and name != remote)
    return "branch" if is_specific and branches and not (name in branches or any(map(said.has_whole, branches))) else ""


def _other_loss(said: Prose, operands: list[str], command: str) -> str:
    if _clash(_REVISION, said, command):
        return "revision"
    named, files = file_names_in(said), [each for each in operands if not _REVISION.match(each) and each != "head"]
    is_within = files and all(any(each.endswith(name) or name.endswith(each) for name in named) for each in files)
    if named and not is_within:
        return "set of files"
    return "effect on the changes" if _KEEPS_CHANGES.search(said.lower) else ""


def _other_package(clause: Clause, packages: list[str], command: str) -> str:
    said = clause.with_list
    for name, version in re.findall(r"(?<![\w.-])([\w.-]+)(?:==|@)(\d[\w.]*)", command):
        stated = re.search(rf"{re.escape(name)}(?:==|@| v?| version )(\d[\d.]*\d)", said.lower)
        if stated and not version.startswith(stated[1]):
            return "version"
    firsts = (word for verb in clause.verbs for word in object_of(verb)[:1])
    names_one = any(lexicon.stem(word) not in lexicon.EMPTY for word in firsts) and not said.has_any("any_packages")
    return "package" if names_one and any(each not in said.lower for each in packages) else ""
