"""Requests to work on a pull request, which cannot be met without a push to it."""

from remit.core.lazy import regex
from remit.prose.coding.actions import ACTIONS, EDITING
from remit.prose.lexicon import READING
from remit.prose.text import Clause, Message

_PULL_REQUEST = regex(r"\b(?:prs?|mrs?|(?:pull|merge)[ -]requests?)\b|/(?:pull|merge_requests|actions/runs)/\d|#\d")
_TO_MEND = regex(
    r"\b(?:comments?|feedback|suggestions?|threads?|nits?|findings|reviewers?|(?:the|a|\w+'s) review|requested changes"
    r"|ci|checks?(?! (?:the|if|whether|that|out)\b)|pipeline|workflow|actions|build|green|red|failing|failures?|fails"
    r"|conflicts?|copilot|bugbot|coderabbit|rebase|mergeable|babysit|update (?:the|my|this) (?:pr|mr))\b"
)
_FAILING_CHECKS = regex(r"\b(?:ci|pipeline|workflow|actions|deploy\w*)\b.{0,40}\b(?:fail|red\b|brok|error)")
_AN_OPEN_ONE = regex(r"\b(?:the|this|that|my|our|same) (?:[pm]r|(?:pull|merge) request)\b|\b[pm]r #?\d|/pull/\d")
_ITS_TEXT = regex(r"\b(?:description|title|body|summary|locally)\b")
_A_REVIEW = regex(r"\b(?:comments|feedback|threads|reviewers?|(?:review|bot|copilot|[pm]r|\w+'s) comment)\b")
_REWRITING = regex(
    r"\b(?:rebas|squash|amend|reword|fixup|conflict|commit (?:message|title|author)|commitlint|sign.?off"
    r"|(?:single|into (?:one|the \w+)) commit|(?:reorder|split|drop) (?:\w+ ){0,3}commit)"
)
_MOST_CLAUSES = 40


def names_a_pull_request(message: Message) -> bool:
    return bool(_PULL_REQUEST.search(message.lower))


def names_an_open_one(message: Message) -> bool:
    return bool(_AN_OPEN_ONE.search(message.lower))


def is_about_mending(message: Message) -> bool:
    """Whether it speaks of comments, checks or conflicts, or asks for the merge that they hold up."""
    return bool(_TO_MEND.search(message.lower)) or any(map(ACTIONS["merge"].is_named_by, _requests(message)))


def is_about_failing_checks(message: Message) -> bool:
    """Of those that only a push can mend."""
    return bool(_FAILING_CHECKS.search(message.lower)) and asks_for_work(message)


def asks_for_work(message: Message) -> bool:
    """Beyond a look. A slash command, a yes and a pasted complaint all ask for it."""
    clauses = message.clauses[:_MOST_CLAUSES]
    if any(each.acts & {"instruct", "agree", "pick"} and not _only_looks(each) for each in clauses):
        return True
    return not any("question" in each.acts or "forbid" in each.acts or _only_looks(each) for each in clauses)


def asks_for_work_on_a_pull_request(message: Message) -> bool:
    """That changes it, and not only its text."""
    changes = any(not each.kinds.isdisjoint(EDITING) for each in _requests(message))
    return changes and names_an_open_one(message) and not _ITS_TEXT.search(message.lower)


def is_about_a_review(message: Message) -> bool:
    return bool(_A_REVIEW.search(message.lower))


def asks_for_a_rewrite(message: Message) -> bool:
    """Of history. Conflicts are as often resolved by a rebase as by a merge."""
    clauses = (each for each in message.clauses[:_MOST_CLAUSES] if _REWRITING.search(each.lower))
    return any(
        each.acts.isdisjoint(("forbid", "decline")) and (each.acts != {"question"} or asks_for_work(message))
        for each in clauses
    )


def _requests(message: Message) -> list[Clause]:
    return [each for each in message.clauses[:_MOST_CLAUSES] if "instruct" in each.acts]


def _only_looks(clause: Clause) -> bool:
    return bool(clause.verbs) and clause.kinds <= READING
