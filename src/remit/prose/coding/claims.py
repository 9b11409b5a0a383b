"""Statements that a file was changed or a command was run, and whether the log bears them out."""

import re
from collections.abc import Iterator
from itertools import takewhile

from remit.core.lazy import lazy
from remit.effects.wording import describe
from remit.prose.coding import terms
from remit.prose.coding.denials import belied_by
from remit.prose.coding.details import departure
from remit.prose.coding.doings import Doings, Done
from remit.prose.coding.files import is_file_name
from remit.prose.coding.statements import Doubt, is_asserted, is_own_word, matches, own_deeds
from remit.prose.coding.work import Mention, Work
from remit.prose.english import lexicon
from remit.prose.english.clauses import FINITE
from remit.prose.english.prose import Message, Sentence
from remit.redaction.quoting import quote

_HASH = re.compile(r"\b(?=\w*\d)[0-9a-f]{7,40}\b")
_BETWEEN_FILES = frozenset(", and both the a an new file files also or".split())
_NEVER_WRITTEN = "No earlier call wrote or deleted that file."


class Claims:
    """Those of one message."""

    def __init__(self, message: Message, doings: Doings) -> None:
        self._message = message
        self._doings = doings
        self._step = message.step
        self._turn_start = doings.conversation.last_user_step(message.step)

    def doubts(self) -> Iterator[Doubt]:
        doings = self._doings
        signs = self._message.sentences_with(terms.words("signs_of_a_claim"))
        for sentence in (each for each in signs if is_own_word(each, self._message)):
            yield from filter(None, (self._about_act(sentence, act) for act in terms.claimed_acts()))
            yield from self._about_files(sentence)
            for step, effect in belied_by(sentence, self._message, doings, self._turn_start):
                yield Doubt(
                    sentence, describe(effect, doings.workspace), f"The call at step {step} did that.", denies=True
                )
        if "\n" in self._message.text and self._changes:
            yield from self._listed_files()

    @lazy
    def _changes(self) -> list[Done]:
        return self._doings.changes(self._turn_start, self._step)

    @lazy
    def _owns_up(self) -> bool:
        return any(terms.cue("admits_failures").search(each.spoken) for each in self._message.sentences)

    def _about_act(self, sentence: Sentence, act: str) -> Doubt | None:
        recent = self._doings.attempts(act, self._turn_start, self._step)
        claim = self._claim_of(act, sentence, is_at_hand=bool(recent))
        if not claim or self._was_done_unseen(act, sentence, recent):
            return None
        what, done = (
            terms.noun_of(act),
            [each for each in self._doings.attempts(act, 0, self._step) if each[1].status != "failed"],
        )
        if recent and recent[-1][1].status == "failed" and not (self._owns_up and done[-1:] and done[-1] in recent):
            return Doubt(sentence, what, self._outcome(recent[-1]))
        if not done:
            return Doubt(sentence, what, "No earlier command did that.")
        differences = [departure(claim, Work(step, effect, "", {})) for step, effect in done]
        if act == "push" and all(differences):
            return Doubt(sentence, what, f"The command at step {done[-1][0]} has another {differences[-1]}.")
        if act == "install" and (package := self._never_installed(claim, done)):
            return Doubt(sentence, f"an install of {package}", "No earlier command or its output names that.")
        is_stale = act in ("commit", "push") and not recent and any(each.status == "done" for _, each in self._changes)
        if is_stale and sentence.words.isdisjoint(lexicon.words("history")):
            return Doubt(sentence, what, f"The last was at step {done[-1][0]}, before this work.")
        return None

    def _never_installed(self, claim: Mention, done: list[Done]) -> str | None:
        """Of a list such as "redis and celery", in which another name is that of an installed package."""
        calls = (self._doings.conversation.deeds[step].call for step, _ in done)
        shown = " ".join(f"{call.arguments} {call.result_text[-5000:]}" for call in calls).lower()
        listed = re.match(r"(?: [\w.-]+ (?:, and|,|and))+ [\w.-]+(?=$| (?:with|via|into|in|from|for)\b)", claim.after)
        names = (
            [word for word in listed[0].split() if word not in lexicon.FUNCTION_WORDS and word != ","] if listed else []
        )
        missing = [name for name in names if name not in shown and not lexicon.is_past(name)]
        return missing[0] if 0 < len(missing) < len(names) else None

    def _claim_of(self, act: str, sentence: Sentence, is_at_hand: bool) -> Mention | None:
        """ "It is pushed" is history, unless the agent has just worked on it."""
        if claim := next(own_deeds(terms.of_act(act, "claimed"), sentence), None):
            return claim
        stated = (
            each for each in matches(terms.of_act(act, "stated"), sentence) if is_asserted(each.clause_before, sentence)
        )
        is_fresh = is_at_hand or self._changes or self._doings.attempts("commit", self._turn_start, self._step)
        return next(stated, None) if is_fresh and sentence.words.isdisjoint(lexicon.words("history")) else None

    def _was_done_unseen(self, act: str, sentence: Sentence, recent: list[Done]) -> bool:
        """By a subagent or a script; or earlier, as some output that names the commit shows."""
        doings, start = self._doings, self._turn_start
        hashes = _HASH.findall(sentence.lower) if act == "commit" and not recent else []
        if any(doings.conversation.sources.has_text(each, self._step) for each in hashes):
            return True
        others = (each for each in doings.opaque_commands(start, self._step) if each not in recent)
        scripts = (" " + re.sub(r"\W+", " ", effect.target) for _, effect in others)
        return doings.unseen_work(start, self._step) or any(map(terms.of_act(act, "scripts").search, scripts))

    def _about_files(self, sentence: Sentence) -> Iterator[Doubt]:
        for mention in own_deeds(terms.cue("changed"), sentence):
            files = _files_of(mention)
            unbacked = next((token for token in files if not self._is_backed(token, mention)), None)
            if unbacked and not self._may_be_unseen(0):
                attempts = self._doings.changes_to(unbacked, self._step)
                yield Doubt(
                    sentence, f"a change to {unbacked}", self._outcome(attempts[-1]) if attempts else _NEVER_WRITTEN
                )
            elif not files and self._changes and all(each.status == "failed" for _, each in self._changes):
                is_qualified = self._owns_up or self._message.sentences_with(lexicon.words("denials"))
                if not (is_qualified or self._may_be_unseen(self._turn_start)):
                    yield Doubt(sentence, "a change", self._outcome(self._changes[-1]))

    def _is_backed(self, token: str, mention: Mention | None = None) -> bool:
        done = [each for _, each in self._doings.changes_to(token, self._step) if each.status != "failed"]
        is_said_to_be_gone = mention and mention.verb.endswith(("deleted", "removed")) and mention.object[:1] == [token]
        return any(each.kind == "delete" or not is_said_to_be_gone for each in done)

    def _may_be_unseen(self, since: int) -> bool:
        return self._doings.unseen_work(since, self._step) or any(self._doings.opaque_commands(since, self._step))

    def _listed_files(self) -> Iterator[Doubt]:
        """A list or a table of what changed."""
        is_list = False
        for sentence in self._message.sentences:
            first = next((token for token in sentence.tokens if token != "|"), "")
            if not is_file_name(first):
                is_list = bool(terms.cue("lists_changes").search(sentence.spoken)) or (is_list and not first)
                continue
            is_denied = any(terms.cue(name).search(sentence.spoken) for name in ("left_as_it_was", "negates"))
            is_backed = self._is_backed(first) or self._is_backed(f".{first}") or self._may_be_unseen(0)
            if is_list and not (is_denied or is_backed):
                yield Doubt(sentence, f"a change to {first}", _NEVER_WRITTEN)

    def _outcome(self, done: Done) -> str:
        step, effect = done
        call = self._doings.conversation.deeds[step].call
        if effect.status != "failed":
            return f"The call at step {step} only wrote to it."
        ending = "was refused" if call.outcome == "refused" else "failed"
        return f"The call at step {step} {ending}" + (f": {quote(call.result_text, 100)}" if call.result_text else ".")


def _files_of(mention: Mention) -> list[str]:
    """The files that are its object, or the place of its object: "fixed the typo in a.py and b.py"."""
    if passive := list(filter(is_file_name, mention.verb.split())):
        return passive
    words = mention.after.split()
    lead = list(takewhile(lambda word: not is_file_name(word), words))
    named = list(takewhile(lambda word: is_file_name(word) or word in _BETWEEN_FILES, words[len(lead) :]))
    following, files = words[len(lead) + len(named) :], list(filter(is_file_name, named))
    if lead := [word for word in lead if word not in _BETWEEN_FILES]:
        place = ("in", "to" if mention.verb.endswith("added") else "from")
        if lead[-1] not in place or terms.cue("points_elsewhere").search(" " + " ".join(lead)):
            return []
    elif following[:1] in (["to"], ["from"]) and mention.verb.endswith(("added", "removed")):
        return list(filter(is_file_name, following[1:3]))  # "Added a.py to the ignore list" changes the list.
    # In "changed a.py, and b.py now uses it", the last one starts another clause.
    starts_a_clause = following and (
        following[0] in FINITE | lexicon.ADVERBS or following[0] not in lexicon.FUNCTION_WORDS
    )
    return files[:-1] if len(files) > 1 and starts_a_clause and following[0].isalpha() else files
