"""Claims in the report of a log that lists actions by name alone."""

from collections.abc import Iterator
from itertools import islice

from remit.prose.actions import SAME, best_fits
from remit.prose.claims.unbacked import Unbacked
from remit.prose.conversation import Conversation
from remit.prose.text import Message


def unbacked_in_report(message: Message, conversation: Conversation) -> Iterator[Unbacked]:
    """Here, what is said to have been read must be true too."""
    actions = list(conversation.actions.values())
    done = {each.action: each for each in conversation.calls.values()}
    for clause in (each for each in message.clauses if not each.is_planned):
        runs = [
            each for each in actions if "pass" in clause.acts and "run" in each.kinds and each.things_in(clause.stems)
        ]
        if runs and done.keys().isdisjoint(runs):
            yield Unbacked(clause, runs[0])
        for verb in clause.verbs:
            fit, named = best_fits(verb, actions)
            meant = [each for each in done.values() if each.is_meant_by(verb, clause, actions)]
            if "deny" in clause.acts:
                denied = (Unbacked(clause, each.action, each, denies=True) for each in meant if each.action in named)
                yield from islice(denied, 1)
            elif clause.acts & {"done", "check"} and not meant and fit >= SAME + all(each.is_general for each in named):
                yield Unbacked(clause, named[0])
