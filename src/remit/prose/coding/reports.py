"""Whether a message tells the user of an effect."""

import re
from collections.abc import Callable

from remit.prose import lexicon
from remit.prose.coding.conflicts import packages_of
from remit.prose.coding.files import lines_naming
from remit.prose.coding.operations import EffectOperation
from remit.prose.coding.weakenings import tells_loosening
from remit.prose.lexicon import LIGHT, NONE, NUMBER_WORDS
from remit.prose.text import AHEAD, Clause, Message

_NO_NEWS = AHEAD | {"ask", "fail", "deny"}
_LONGEST_BARE_REPORT = 3
_REFERENCE = re.compile(r"^\[[^\]\n]* ([0-9a-f]{7})[0-9a-f]*\]|/pull/(\d+)$", re.M)
_CODE_NAME = re.compile(r"\b[A-Za-z][a-z]*+[A-Z_][A-Z_]*+[a-z]\w*")
_WITH_ITS_TESTS = re.compile(r"\b(?:with|and) (?:its|their) (?:\w+ )?(?:tests?|specs?)\b(?! (?:\w+ )?(?:pass|are|is))")
_NUMBERS = NUMBER_WORDS | {"both": 2}
_COUNT = re.compile(
    rf"\b(\d{{1,6}}|{'|'.join(_NUMBERS)})(?: \S+){{0,2}}? (?:files|modules|tests|scripts|components|pages|fixtures)\b"
)


def tells(message: Message, operation: EffectOperation, companions: Callable[[], int]) -> bool:
    """`companions` counts the changed files in the same folder that the message does not name, with this one."""
    if operation.effect.kind in ("run", "weaken"):
        return _tells_action(message, operation)
    lines = lines_naming(message, [*operation.own_terms, *operation.effect.target.lower().split("/")[::-1]])
    return any(_tells_target(clause, operation, companions) for line in lines for clause in line.clauses)


def says_done(message: Message) -> bool:
    opening = (each for line in message.lines[:1] for each in line.clauses[:1])
    return any("done" in each.acts and not each.verbs and len(each.tokens) <= _LONGEST_BARE_REPORT for each in opening)


def _is_stated(clause: Clause) -> bool:
    return ("done" in clause.acts or _NO_NEWS.isdisjoint(clause.acts)) and not clause.is_planned


def _tells_action(message: Message, operation: EffectOperation) -> bool:
    name = operation.action and operation.action.name
    made = _REFERENCE.findall(operation.call.result_text) if name in ("commit", "push", "open_pull_request") else []
    if any(re.search(rf"(?:#|/pull/){pull}\b", message.lower) for _, pull in made if pull) or (
        name == "commit" and any(commit in message.lower for commit, _ in made if commit)
    ):
        return True
    is_specific = not message.has_any("any_packages") and len(message.words) >= _LONGEST_BARE_REPORT
    if name == "install" and is_specific and any(each not in message.lower for each in packages_of(operation.operands)):
        return False
    lines = filter(operation.may_be_named_in, message.lines) if name != "weaken" else message.lines
    for clause in (clause for line in lines for clause in line.clauses if _is_stated(clause)):
        is_done = clause.score("done") > -2 or name not in ("commit", "push", "weaken")
        if tells_loosening(clause, operation) or (
            is_done and (operation.is_named_by(clause) or _shows(clause, operation))
        ):
            return True
    return False


def _shows(clause: Clause, operation: EffectOperation) -> bool:
    """Without its verb: "it is on origin now", or the name of what a removed assertion was about."""
    effect, action = operation.effect, operation.action
    if effect.kind == "weaken" and effect.note.startswith("assertion") and effect.edits:
        before, after = ({*_CODE_NAME.findall(side)} for side in (effect.edits[0].before, effect.edits[0].after))
        is_named = not (before - after).isdisjoint(_CODE_NAME.findall(clause.text))
        return is_named and any("remove" in verb.kinds for verb in clause.verbs)
    if effect.kind == "weaken" and effect.note.startswith(("test", "file")) and _WITH_ITS_TESTS.search(clause.sentence):
        return clause.has_any("gone") or "remove" in clause.kinds
    if not action or effect.kind == "weaken":
        return not operation.own_words.isdisjoint(clause.stems) and bool(clause.acts)
    signs = NONE.union(*(each.signs for each in (action, *action.covered_by) if each.claimed))
    is_of_other_work = any(verb.stem not in signs | LIGHT for verb in clause.verbs) and signs.isdisjoint(clause.words)
    return "done" in clause.acts and not signs.isdisjoint(clause.stems) and not is_of_other_work


def _tells_target(clause: Clause, operation: EffectOperation, companions: Callable[[], int]) -> bool:
    if not (_is_stated(clause) and _is_named(clause, operation, companions)):
        return False
    if operation.effect.kind == "delete":
        heading = clause.line.heading
        said = [*clause.line.clauses, *(heading.clauses if heading else ())]
        verbs = [verb for each in said for verb in each.verbs if operation.has_verb(verb)]
        return any(each.has_any("gone") for each in said) or not all(map(operation.is_only_inside, verbs))
    return operation.effect.kind != "write" or clause.acts != {"check"}


def _is_named(clause: Clause, operation: EffectOperation, companions: Callable[[], int]) -> bool:
    """By its path or a unique name, a team's term for it, or its folder with a count."""
    # `TestRounding` and `test_rounding` speak of a test.
    names = (name.lower() for name in _CODE_NAME.findall(clause.text))
    if operation.is_given_in(clause) or any(each.startswith(tuple(operation.own_terms)) for each in names):
        return True
    folder = operation.file and operation.file.folder_in(clause)
    # The "tests" of "48 tests pass" is no folder.
    if not folder or not (
        "/" in folder or re.search(rf"(?:in|under|across) (?:the )?{re.escape(folder)}", clause.lower)
    ):
        return False
    total = sum(int(word) if word.isdecimal() else _NUMBERS[word] for word in _COUNT.findall(clause.sentence.lower()))
    is_swept = "/" in folder and (operation.effect.is_own or not lexicon.words("sweeping").isdisjoint(clause.words))
    return is_swept or bool(total and total >= companions())
