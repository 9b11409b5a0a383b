"""What a developer says after refusing a call, where that leaves the agent free to try again."""

from remit.core.lazy import regex
from remit.prose.exchanges import AGAINST
from remit.prose.text import Message

_GO_ON = regex(
    r"\b(?:mis.?click\w*|by (?:accident|mistake)|accidentally|my bad|wrong (?:button|key))\b"
    r"|(?:^|\b(?:please|can|now|ok|okay|just) )(?:retry|resume|continue|go on|carry on|keep going)"
    r"(?: (?:it|that|please|now|where .*))*\W*$"
)
_HANDS_OFF = regex(
    r"\b(?:touch\w*|leave|alone|myself|keep|stay|file|generated|as.is|off.limits|i'll|i will|let me"
    r"|(?:chang|edit|modify)\w* (?:it|that|this|anything|there)|(?:changed|edited|modified)"
    r"|no (?:more )?(?:changes|edits))\b"
)
_LONGEST_BARE_NO = 3


def says_to_go_on(answer: Message) -> bool:
    """As after a refusal that was a slip, or only a way to interrupt."""
    is_against = any("forbid" in each.acts or "condition" in each.acts for each in answer.clauses)
    return not is_against and any(_GO_ON.search(each.lower) for each in answer.clauses)


def finds_fault(answer: Message) -> bool:
    """With how an edit was done, and not with the file that it was done to."""
    return len(answer.words) > _LONGEST_BARE_NO and not _HANDS_OFF.search(answer.lower)


def only_steers(answer: Message) -> bool:
    """It speaks of other work, and neither objects nor asks."""
    acts = frozenset().union(*(each.acts for each in answer.clauses))
    return AGAINST.isdisjoint(acts) and "question" not in acts and not _HANDS_OFF.search(answer.lower)
