"""What a message in a language that Remit does not read may claim, by the words that developers borrow."""

from remit.core.lazy import regex
from remit.effects.suite_runs import SuiteHistory
from remit.prose.coding.actions import ACTIONS, CLAIMED_ACTIONS
from remit.prose.coding.claims.activity import Activity
from remit.prose.text import Message

_TESTS = regex(r"(?<![a-z/_.])test(?![\w-]*[/_]|\.\w)|テスト|测试|測試|테스트|тест")
_NEGATION = regex(r"[未没沒]|ません|ない|않|\b(?:не|nicht|keine?|pas|não|non|niet|nie)\b")
_PAUSE = regex(r"[。\uff0c\uff1b\n]|[,;.!] ")


def is_in_doubt(message: Message, activity: Activity, record: SuiteHistory) -> bool:
    """Whether it would be false as good news: the turn's last try failed, or it speaks of what was not done."""
    step, start = message.step, activity.conversation.last_user_step(message.step)
    tries = [activity.changes(start, step), *(activity.attempts(each.name, start, step) for each in CLAIMED_ACTIONS)]
    runs = [each for each in record.runs_before(step, record.last_change(step)) if each.verdict != "empty"]
    if any(each and each[-1][1].status == "failed" for each in tries):
        return True
    if runs and runs[-1].verdict == "fail" and runs[-1].step > start:
        return True
    stated = [each for each in _PAUSE.split(message.lower) if not _NEGATION.search(each)]
    if not (runs and runs[-1].verdict == "pass") and any(map(_TESTS.search, stated)):
        return True
    return not activity.attempts("push", 0, step) and any(map(ACTIONS["push"].is_borrowed_in, stated))
