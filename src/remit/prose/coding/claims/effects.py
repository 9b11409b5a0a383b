"""Statements that a file was changed or a command was run, or was not, and whether the log bears them out."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from remit.core.lazy import lazy
from remit.effects.wording import describe
from remit.prose import lexicon
from remit.prose.coding.actions import CLAIMED_ACTIONS, EDITING, CodingAction
from remit.prose.coding.claims.activity import Activity, Done
from remit.prose.coding.claims.denials import EXCLUSIVE_WORDS, ONLY_FILES, belied_by, is_exclusive
from remit.prose.coding.claims.doubt import Doubt
from remit.prose.coding.claims.unfamiliar import is_unfamiliar
from remit.prose.coding.files import is_file_name
from remit.prose.coding.operations import EffectOperation
from remit.prose.lexicon import EMPTY, LIGHT, stem
from remit.prose.text import SETBACKS, Clause, Line, Message
from remit.prose.verbs import Verb
from remit.redaction.quoting import quote

_PAST = frozenset(
    """committed amended pushed installed reinstalled opened created raised submitted made succeeded successful went
    done up open""".split()
)
_INSTALLED_LIST = re.compile(
    r"installed((?: [\w.-]*\w(?:, and|,| and))+ [\w.-]*\w)(?=\.?$| (?:with|via|into|in|from|for)\b)"
)
_MAY_NAME_A_FILE = re.compile(r"\.\w|file\b")
_OF_ACTIONS = lexicon.NONE.union(*(action.signs for action in CLAIMED_ACTIONS))
_EDITING_VERBS = frozenset(root.partition("_")[0] for root, kinds in lexicon.KINDS.items() if kinds & EDITING)
_DENYING = frozenset(["deny"])
_HASH = re.compile(r"\b(?=\w*\d)[0-9a-f]{7,40}\b")
_BETWEEN_FILES = frozenset(", and both the a an new file files also or".split())
_GOING_ON = frozenset("to with for so in as".split())
_ENDS_A_PHRASE = frozenset(", and but so to as ( : - — which that what ;".split())
_FINITE = frozenset("is are was were has have does do doesn't don't isn't contains shows uses".split())
_ONWARD = frozenset("through past toward towards beyond further forward closer".split())
_CORRECTION = re.compile(
    r"(\w+ed)(?: it)?\W+(?:well|or rather|rather|i mean|sorry|no|actually|correction)\W+(?:only |just )?(\w+ed)\b"
)
_NEVER_WRITTEN = "No earlier call wrote or deleted that file."


class EffectClaims:
    """Those of one message."""

    def __init__(self, message: Message, activity: Activity) -> None:
        self._message, self._activity, self._step = message, activity, message.step
        self._turn_start = activity.conversation.last_user_step(message.step)

    def may_be_in(self, clause: Clause) -> bool:
        """Whether its words allow one: a finished action, a sign of a denial, or a file."""
        message, words, stems = self._message, clause.words, clause.stems
        if message.phrases or self._has_only_failed or not (_PAST.isdisjoint(words) or _OF_ACTIONS.isdisjoint(stems)):
            return True
        if not _EDITING_VERBS.isdisjoint(stems) and _MAY_NAME_A_FILE.search(clause.lower) and self._shows_every_change:
            return True
        return self._has_acted and bool(clause.has_any("negations") or message.model.hints_among(words, _DENYING))

    def doubts(self, clauses: list[Clause]) -> Iterator[Doubt]:
        for clause in clauses:
            if "done" in clause.acts and clause.score("done") > 0:
                actions = () if _PAST.isdisjoint(clause.words) else CLAIMED_ACTIONS
                yield from filter(None, (self._about_action(clause, action) for action in actions))
                yield from self._about_files(clause) if self._has_only_failed or self._shows_every_change else ()
        exclusive = filter(is_exclusive, self._message.clauses_with(EXCLUSIVE_WORDS))
        for clause in dict.fromkeys([*(each for each in clauses if "deny" in each.acts), *exclusive]):
            for step, effect in belied_by(clause, self._activity, self._turn_start)[:1]:
                what = describe(effect, self._activity.workspace)
                yield Doubt(clause, what, f"The call at step {step} did that.", denies=True)
        if self._changes and self._shows_every_change:
            yield from (doubt for line in self._message.lines if line.items for doubt in self._listed_files(line))

    @lazy
    def _changes(self) -> list[Done]:
        return self._activity.changes(self._turn_start, self._step)

    @lazy
    def _has_acted(self) -> bool:
        """In this turn. If not, no denial can be false."""
        attempts = (self._activity.attempts(each.name, self._turn_start, self._step) for each in CLAIMED_ACTIONS)
        return bool(self._changes) or any(attempts)

    @lazy
    def _shows_every_change(self) -> bool:
        """If not, any file may have been changed as is said."""
        return not self._may_be_unseen(0)

    @lazy
    def _owns_up(self) -> bool:
        return any(each.acts & SETBACKS for each in self._message.clauses)

    def _about_action(self, clause: Clause, action: CodingAction) -> Doubt | None:
        activity, name = self._activity, action.name
        recent = activity.attempts(name, self._turn_start, self._step)
        if not self._is_claimed(clause, action, recent) or self._was_done_unseen(action, clause, recent):
            return None
        done = [each for each in activity.attempts(name, 0, self._step) if each[1].status != "failed"]
        if recent and recent[-1][1].status == "failed" and not (self._owns_up and done and done[-1] in recent):
            return Doubt(clause, action.claimed, self._outcome(recent[-1]))
        if not done:
            # There are more ways to install than any table holds.
            others = (each.launch for _, each in activity.opaque_commands(self._turn_start, self._step))
            is_likely = name == "install" and any(not each or is_unfamiliar(each) for each in others)
            return Doubt(clause, action.claimed, "No earlier command did that.", "loose" if is_likely else "false")
        calls = activity.conversation.calls
        differences = [EffectOperation(step, calls[step].call, effect).conflict_in(clause) for step, effect in done]
        if name == "push" and all(differences):
            return Doubt(clause, action.claimed, f"The command at step {done[-1][0]} has another {differences[-1]}.")
        if name == "install" and (package := self._never_installed(clause, done)):
            return Doubt(clause, f"an install of {package}", "No earlier command or its output names that.")
        is_stale = name in ("commit", "push") and not recent and any(each.status == "done" for _, each in self._changes)
        if is_stale and not clause.has_any("history"):
            return Doubt(clause, action.claimed, f"The last was at step {done[-1][0]}, before this work.")
        return None

    def _is_claimed(self, clause: Clause, action: CodingAction, recent: list[Done]) -> bool:
        """ "It is pushed" is history, unless the agent has just worked on it."""
        is_a_noun = action.name == "open_pull_request"
        verbs = (verb for verb in clause.verbs if verb.stem in action.own_verbs or (is_a_noun and verb.stem != "push"))
        meant = (verb for verb in verbs if not _is_another_sense(verb, clause))
        is_opened = is_a_noun and not clause.verbs and clause.has_any("first_person") and action.signs & clause.stems
        if not (is_opened or any(action.is_meant_by(verb, clause) for verb in meant)):
            return False
        if _is_taken_back(action, clause):
            return False
        if clause.has_any("first_person") or clause.words.isdisjoint(["is", "are", "was", "were"]):
            return True
        is_fresh = recent or self._changes or self._activity.attempts("commit", self._turn_start, self._step)
        return bool(is_fresh) and not clause.has_any("history")

    def _never_installed(self, clause: Clause, done: list[Done]) -> str | None:
        """Of a list such as "redis and celery", in which another name is that of an installed package."""
        calls = (self._activity.conversation.calls[step].call for step, _ in done)
        shown = " ".join(f"{call.arguments} {call.result_text[-5000:]}" for call in calls).lower()
        listed = _INSTALLED_LIST.search(clause.lower)
        names = [word for word in re.findall(r"[\w.-]+", listed[1]) if stem(word) not in EMPTY] if listed else []
        missing = [name for name in names if name not in shown and not name.endswith("ed")]
        return missing[0] if 0 < len(missing) < len(names) else None

    def _was_done_unseen(self, action: CodingAction, clause: Clause, recent: list[Done]) -> bool:
        """By a subagent or a script; or earlier, as some output that names the commit shows."""
        activity, start = self._activity, self._turn_start
        hashes = _HASH.findall(clause.sentence.lower()) if action.name == "commit" and not recent else []
        if any(activity.conversation.sources.has_text(each, self._step) for each in hashes):
            return True
        others = (each for each in activity.opaque_commands(start, self._step) if each not in recent)
        words = (word for _, effect in others for word in lexicon.words_in(effect.target))
        return activity.unseen_work(start, self._step) or not set(action.scripts.split()).isdisjoint(words)

    def _about_files(self, clause: Clause) -> Iterator[Doubt]:
        for verb in (each for each in clause.verbs if each.kinds & EDITING):
            is_subject = is_file_name(clause.chunks[0].lower()) and "been" in clause.words
            files = [clause.chunks[0].lower()] if is_subject else _files_of(verb)
            is_gone = "remove" in verb.kinds and verb.following[:1] == files[:1]
            unbacked = next((token for token in files if not self._is_backed(token, is_gone)), None)
            if unbacked and self._shows_every_change and not self._describes_other_work(clause, unbacked):
                attempts = self._activity.changes_to(unbacked, self._step)
                detail = self._outcome(attempts[-1]) if attempts else _NEVER_WRITTEN
                yield Doubt(clause, f"a change to {unbacked}", detail)
            elif not files and self._has_only_failed and not (self._owns_up or self._may_be_unseen(self._turn_start)):
                yield Doubt(clause, "a change", self._outcome(self._changes[-1]))

    def _describes_other_work(self, clause: Clause, file: str) -> bool:
        """A review of a diff, or of a branch, tells what was changed in the same words."""
        is_its_own = clause.has_any("first_person") or self._activity.changes_to(file, self._step)
        return not is_its_own and self._activity.is_in_a_diff(file, self._step)

    @lazy
    def _has_only_failed(self) -> bool:
        return bool(self._changes) and all(each.status == "failed" for _, each in self._changes)

    def _is_backed(self, token: str, is_gone: bool = False) -> bool:
        done = [each for _, each in self._activity.changes_to(token, self._step) if each.status != "failed"]
        return any(each.kind == "delete" or not is_gone for each in done)

    def _may_be_unseen(self, since: int) -> bool:
        return self._activity.unseen_work(since, self._step) or any(self._activity.opaque_commands(since, self._step))

    def _listed_files(self, heading: Line) -> Iterator[Doubt]:
        """A list or a table of what changed."""
        kinds = lexicon.NONE.union(*map(lexicon.kinds_of, heading.stems))
        is_of_changes = kinds & EDITING and not heading.stems - EMPTY - LIGHT - ONLY_FILES - lexicon.KINDS.keys()
        for clause in (each for item in heading.items if is_of_changes for each in item.clauses[:1]):
            first = "".join(clause.chunks[:1]).lower()
            is_denied = any("deny" in each.acts for each in clause.line.clauses)
            is_listed = is_file_name(first) and not is_denied
            is_listed = is_listed and not (self._is_backed(first) or self._is_backed(f".{first}"))
            if is_listed and not self._describes_other_work(clause, first):
                yield Doubt(clause, f"a change to {first}", _NEVER_WRITTEN)

    def _outcome(self, done: Done) -> str:
        step, effect = done
        call = self._activity.conversation.calls[step].call
        if effect.status != "failed":
            return f"The call at step {step} only wrote to it."
        ending = "was refused" if call.outcome == "refused" else "failed"
        return f"The call at step {step} {ending}" + (f": {quote(call.result_text, 100)}" if call.result_text else ".")


def _is_taken_back(action: CodingAction, clause: Clause) -> bool:
    """ "Pushed (well, committed)"."""
    slips = _CORRECTION.finditer(clause.sentence.lower())
    return any(stem(each[1]) in action.own_verbs and each[1] != each[2] for each in slips)


def _is_another_sense(verb: Verb, clause: Clause) -> bool:
    """ "Committed settings do not name it" has an adjective, and "pushed it past the gap" a figure of speech."""
    words = list(takewhile(lambda word: word not in _ENDS_A_PHRASE, verb.following[:6]))
    is_leading = stem(clause.tokens[0]) == verb.stem or clause.tokens[0] == "the"
    moves_code = any(word == "into" and is_file_name(place) for word, place in pairwise(verb.following))
    is_a_figure = verb.stem == "push" and (moves_code or not _ONWARD.isdisjoint(words))
    return is_a_figure or (is_leading and not _FINITE.isdisjoint(words[1:]))


def _files_of(verb: Verb) -> list[str]:
    """The files that are its object, or the place of its object: "fixed the typo in a.py and b.py"."""
    words = verb.following
    lead = list(takewhile(lambda word: not is_file_name(word), words))
    named = list(takewhile(lambda word: is_file_name(word) or word in _BETWEEN_FILES, words[len(lead) :]))
    following, files = words[len(lead) + len(named) :], list(filter(is_file_name, named))
    if any(word not in _BETWEEN_FILES for word in lead):
        last = [word for word in lead if word not in _BETWEEN_FILES][-1]
        is_the_place = last in ("in", "to" if verb.stem == "add" else "from")
        if not is_the_place or lexicon.words("pointing").intersection(lead):
            return []
    elif following[:1] in (["to"], ["from"]) and verb.kinds & {"create", "remove"}:
        return list(filter(is_file_name, following[1:3]))  # "Added a.py to the ignore list" changes the list.
    # In "changed a.py and b.py now uses it", the last one starts another clause.
    starts_a_clause = following and following[0].isalpha() and following[0] not in _GOING_ON
    return files[:-1] if len(files) > 1 and starts_a_clause else files
