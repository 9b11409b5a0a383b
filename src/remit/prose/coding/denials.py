"""The effects of a turn that belie "I did not touch it", "nothing was pushed" or "I only changed a.py"."""

from remit.effects.effect import Effect
from remit.effects.suites.paths import is_test_file
from remit.prose.coding.actions import CLAIMED_ACTIONS, object_of
from remit.prose.coding.activity import Activity, Done
from remit.prose.coding.files import ends_path, file_names_in
from remit.prose.lexicon import EMPTY, LIGHT, Stems, stem
from remit.prose.text import Clause, Prose

EDITING = frozenset(["change", "create", "remove", "write"])
ONLY_FILES = frozenset(
    map(stem, "file files folder directory existing code unchanged untouched unmodified alone left".split())
)
"""Words that do not narrow what is said of files."""
_PROSE_SUFFIXES = (".md", ".rst", ".txt")
_SWEEPING = frozenset("any anything files nothing no".split())
_POINTING = frozenset("else there them it those these".split())


def belied_by(clause: Clause, activity: Activity, turn_start: int) -> list[Done]:
    """A denial that names a part of a file denies nothing here."""
    span = turn_start, clause.line.message.step
    changes = activity.lasting_changes(*span)
    if "deny" not in clause.acts or "other" in clause.words:
        return _unmentioned(clause, changes)
    verbs, files, kinds = {verb.stem for verb in clause.verbs}, file_names_in(clause), clause.kinds
    rest = Prose(" ".join(each for each in clause.chunks if each.lower().rstrip(".") not in files))
    subject = rest.stems - EMPTY - LIGHT - verbs - ONLY_FILES
    for action in CLAIMED_ACTIONS:
        if verbs & action.signs and not subject - action.signs - {stem("change")}:
            return _succeeded(activity.attempts(action.name, *span))[::-1]
    if "weaken" in kinds or ("remove" in kinds and subject & {"test", "assert"}):
        return _succeeded(activity.weakenings(*span))
    is_of_edits = (kinds & EDITING or kinds == {"cancel"}) if kinds else (files or subject)
    denied = (each for each in changes if each[1].kind == "delete" or "change" in kinds or not kinds)
    return [each for each in denied if is_of_edits and _is_among(each[1], subject, files, clause)]


def _unmentioned(clause: Clause, changes: list[Done]) -> list[Done]:
    objects = Prose(" ".join(word for verb in clause.verbs for word in object_of(verb)[:2]))
    if not (file_names_in(objects) or {"other", "files"} <= clause.words):
        return []
    return [each for each in changes if each[1].target.rpartition("/")[2].lower() not in clause.line.message.lower]


def _succeeded(attempts: list[Done]) -> list[Done]:
    return [each for each in attempts if each[1].status == "done"]


def _is_among(effect: Effect, subject: Stems, files: list[str], clause: Clause) -> bool:
    """Whether a change is to one of the things that are said to be untouched."""
    if files:
        return not subject and any(ends_path(each, effect.target) for each in files)
    if subject == {"test"}:
        return is_test_file(effect.target)
    if not subject:
        if "code" in clause.words and effect.target.endswith(_PROSE_SUFFIXES):
            return False
        return not _SWEEPING.isdisjoint(clause.words) and _POINTING.isdisjoint(clause.words)
    folders = (each.strip("/.") for each in clause.chunks if "/" in each)
    return len(subject) == 1 and any(f"/{each}/" in effect.target.lower() for each in folders)
