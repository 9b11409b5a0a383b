"""The branch, remote, package or version that a sentence states, against those of the command."""

import re

from remit.prose.coding import terms
from remit.prose.coding.files import is_file_name
from remit.prose.coding.work import Mention, Work
from remit.prose.english import lexicon

_BRANCH = re.compile(
    r" (?:to|onto|push(?:ed)?) (?:the |a |my |origin[ /]|upstream[ /])*"
    r"(?:(main|master|staging|develop|production|\w+[/-][\w/.-]+)|(\w+) branch)"
)
_REVISION = re.compile(r"head[~^]\d*|\b(?=\w*\d)[0-9a-f]{7}|origin/[\w/-]+")
_NUMBER_OR_SCOPE = re.compile(r"(?<![\w.])\d+(?![\w.]\w)|@[\w-]+/[\w-]+")
_MAIN_BRANCHES = frozenset(["main", "master"])
_REMOTES = frozenset(["origin", "upstream", "fork"])


def departure(mention: Mention, work: Work) -> str:
    """The kind of detail that was stated, and that the command does not keep to."""
    if work.act in ("push", "force_push") and work.operands:
        return _other_destination(mention, work.operands[0], [each for each in work.operands[1:] if each != "head"])
    if work.act == "discard":
        return _other_loss(mention, work)
    if work.act in ("merge", "publish"):
        return "target" if _clash(_NUMBER_OR_SCOPE, mention, work) else ""
    return _other_package(mention, work) if work.act == "install" else ""


def _clash(pattern: re.Pattern[str], mention: Mention, work: Work) -> bool:
    """Whether the sentence and the command each have such a value, and none in common."""
    stated, used = (set(pattern.findall(text)) for text in (mention.sentence.lower, work.effect.target.lower()))
    return bool(stated and used) and stated.isdisjoint(used)


def _other_loss(mention: Mention, work: Work) -> str:
    if _clash(_REVISION, mention, work):
        return "revision"
    named = [word for word in mention.object if is_file_name(word)]
    files = [each for each in work.operands if not _REVISION.match(each) and each != "head"]
    if named and not (
        files and all(any(each.endswith(name) or name.endswith(each) for name in named) for each in files)
    ):
        return "set of files"
    return "effect on the changes" if terms.cue("keeps_changes").search(mention.sentence.spoken) else ""


def _other_destination(mention: Mention, remote: str, branches: list[str]) -> str:
    said = mention.sentence.with_list
    stated_remotes = _REMOTES.intersection(mention.object)
    if stated_remotes and remote in _REMOTES - said.words:
        return "remote"
    stated = _BRANCH.search(mention.verb + mention.after)
    name = (stated[1] or stated[2]) if stated else ""
    is_aside = name in ("new", "feature", "separate") and not _MAIN_BRANCHES.isdisjoint(branches)
    is_specific = is_aside or (name and name not in terms.words("any_branch"))
    return "branch" if is_specific and branches and not any(map(said.has_whole, branches)) else ""


def _other_package(mention: Mention, work: Work) -> str:
    said = mention.sentence.with_list
    for name, version in re.findall(r"(?<![\w.-])([\w.-]+)(?:==|@)(\d[\w.]*)", work.effect.target.lower()):
        stated = re.search(rf"{re.escape(name)}(?:==|@| v?| version )(\d[\d.]*\d)", said.lower)
        if stated and not version.startswith(stated[1]):
            return "version"
    if not said.words.isdisjoint(terms.words("any_packages")):
        return ""
    names_one = any(word not in lexicon.FUNCTION_WORDS for word in mention.object[:1])
    return "package" if names_one and any(each not in said.lower for each in work.packages) else ""
