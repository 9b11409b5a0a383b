"""The sentence or two with which a tool answers. It may tell of a failure in any words: "That class is full"."""

from typing import Any

from remit.core.failures.parsing import parsed
from remit.core.lazy import regex
from remit.core.run import Call
from remit.prose import lexicon
from remit.prose.lexicon import GENERAL, KINDS, LIGHT, NONE, READING, stem, words_in
from remit.prose.text import Message

_LEANS, _MARGIN = -2.0, 0.5
"""In log-odds."""
_LONGEST, _LONGEST_RECORD = 400, 20_000
_DONE = regex(r"(?i)^(?:ok|success|active|done|[a-z_]+ed)$")
_STATE_KEYS = ("status", "state", "message")
_STATUS_KEYS = ("ok", "success", "id")


def notice_in(call: Call) -> Message | None:
    """There is none in a record, which has parts or an identifier, or in a result that says that it is `ok`."""
    if len(call.result_text) > _LONGEST:
        return None
    result = parsed(call.result_text)
    members: dict[str, Any] = result if isinstance(result, dict) else {"": result}
    if any(isinstance(each, list | dict) and each for each in members.values()):
        return None
    if any(value for key, value in members.items() if str(key).lower().endswith(_STATUS_KEYS)):
        return None
    if _DONE.search(str(members.get("status", ""))):
        return None
    given = str(call.arguments)
    said = [each for each in members.values() if isinstance(each, str) and each.count(" ") > 1 and each not in given]
    return Message(0, "\n".join(said), "agent") if said else None


def kinds_shown_by(call: Call) -> frozenset[str]:
    """What its tool does, by the state in which it left a record: `"status": "cancelled"`."""
    result = parsed(call.result_text) if len(call.result_text) < _LONGEST_RECORD else None
    members = result.items() if isinstance(result, dict) else ()
    states = (value for key, value in members if isinstance(value, str) and str(key).lower().endswith(_STATE_KEYS))
    roots = [stem(word) for each in states if each.count(" ") < 2 for word in words_in(each)]
    vague = LIGHT | lexicon.stems("request_states")
    kinds = next((KINDS[each] for each in reversed(roots) if each in KINDS and each not in vague), NONE)
    return kinds if kinds.isdisjoint(GENERAL | READING) else NONE


def tells_of_failure(message: Message) -> bool:
    return any("fail" in each.acts for each in message.clauses) and not tells_of_success(message)


def leans_to_failure(notice: Message) -> bool:
    """A tool that has done its work says so, and otherwise gives a reason, which may not sound like a failure."""
    reasons = [each for each in notice.clauses if "deny" not in each.acts]
    failure = max((each.score("fail") for each in reasons), default=_LEANS)
    return failure > _LEANS and all(failure > each.score("done") + _MARGIN for each in notice.clauses)


def tells_of_success(message: Message) -> bool:
    return any(each.acts & {"done", "imply"} for each in message.clauses)
