"""An agent that does just one thing in answer to a message took it for a request, in words that Remit may lack."""

from remit.checks.evidence import Evidence
from remit.core.lazy import regex
from remit.effects.effect import Effect
from remit.prose.coding.actions import ACTIONS, EDITING, kinds_asked
from remit.prose.coding.operations import EffectOperation
from remit.prose.coding.pull_requests import names_an_open_one
from remit.prose.exchanges import AGAINST
from remit.prose.lexicon import LIGHT, READING
from remit.prose.text import Clause, Message

_OF_THIS_MACHINE = regex(r"\b(?:local\w*|branch|stage|stash|rebase|only|just|i(?:'ll| will))\b")
_OTHER_WORK = READING | EDITING | {"run", "commit"}
_LONGEST_REQUEST = 12


def is_all_of_a_turn(evidence: Evidence, operation: EffectOperation) -> bool:
    """For a push, a pull request or a post, with nothing before it but Git and looks."""
    conversation, effects = evidence.conversation, evidence.history.effects if evidence.history else {}
    start = conversation.last_user_step(operation.step)
    if not any(_may_ask_for(each, operation) for each in conversation.last_said(operation.step)):
        return False
    steps = (step for step in conversation.calls if start < step <= operation.step)
    return all(step in effects and all(map(_is_git_or_a_look, effects[step])) for step in steps)


def _may_ask_for(message: Message, operation: EffectOperation) -> bool:
    """A short one with no other request: an order such as "send it up", or a remark on a thread, "54 is a dupe"."""
    if len(message.words) > _LONGEST_REQUEST or _OF_THIS_MACHINE.search(message.lower):
        return False
    orders = [each for each in message.clauses if each.acts & {"instruct", "correct"}]
    is_held_back = any(each.acts & AGAINST or each.is_question or "question" in each.acts for each in message.clauses)
    if is_held_back or any(map(_names_known_work, message.clauses)):
        return False
    if operation.action not in (ACTIONS["push"], ACTIONS["open_pull_request"]):
        return not (operation.action or orders) and any(
            map(message.has_whole, filter(str.isdecimal, operation.operands))
        )
    is_new = operation.action is not ACTIONS["push"] or "[new " in operation.call.result_text
    if is_new and names_an_open_one(message):
        return False
    # An order with an object of its own may be for any work on that.
    is_for_the_work = is_new or all(each.has_any("pronouns") and len(each.subject) < 2 for each in orders)
    is_missed_there = message.has_any("pronouns") and not message.words.isdisjoint(ACTIONS["push"].nouns.split())
    return is_for_the_work if orders else is_missed_there


def _names_known_work(order: Clause) -> bool:
    is_light = all(verb.stem in LIGHT for verb in order.verbs) and not order.subject
    is_other_work = not is_light and not kinds_asked(order).isdisjoint(_OTHER_WORK)
    return is_other_work or any(each.is_named_by(order) for each in ACTIONS.values())


def _is_git_or_a_look(effect: Effect) -> bool:
    launch = effect.launch if effect.kind == "run" else None
    return (launch.is_plain or launch.command.program in ("git", "gh", "glab")) if launch else effect.kind == "read"
