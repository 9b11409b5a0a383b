"""What the words around a verb say of its object: that it is source code, how large it is, and what it is called."""

import re
from collections.abc import Sequence

from remit.effects.risks.places import stages_in
from remit.prose import lexicon
from remit.prose.coding.risks.words import LISTS, SIZES, words_for
from remit.prose.text import Prose

_ENDS_THE_OBJECT = frozenset("and then so but when once after before if because please now too again first".split())
_LINKS = ("that", "which", "to", "for", "can", "should")
_CAUSING = ("make", "have", "let")
_WHOLE = frozenset("all every everything whole entire".split())
_LONGEST_OBJECT = 9
_NAMED_KINDS = "table|database|db|namespace|bucket|column|collection|cluster|stack|instance|release|app|queue|topic"
_NAME = re.compile(
    r"(?<![\w./-])(?=[a-z][a-z-]{0,60}[\d_])([\w-]++)(?!/|\.\w)|(?:#|\b(?:pr|issue|mr|id) )(\d+)"
    rf"|\bthe ([\w-]++) (?:helm |k8s |s3 )?(?:{_NAMED_KINDS})\b|\b(?:{_NAMED_KINDS}) (\w++-[\w-]++)"
    r"|\bthe ([\w-]++)(?<!ed)(?<!ing) (?:deployment|statefulset)\b"
)
_SERVICE = re.compile(
    r"\bthe ([a-z]+) (?:app|service|deployment)\b|\b(?:(?:re)?deploy|restart|scale) ([a-z]+)(?=\W*$| to )"
)
_APP = re.compile(r"(?: -a| --app| deploy(?:ment)?| statefulset)[ =/]([a-z]+)(?![\w./-])")
_ROLES = lexicon.EMPTY | LISTS["not_names"] | words_for("deploy", (), "").general_things | {"web", "latest"}


def end_of_object(words: Sequence[str], verb: int) -> int:
    last = min(len(words), verb + _LONGEST_OBJECT)
    return next((at for at in range(verb + 1, last) if words[at] in _ENDS_THE_OBJECT), last)


def is_only_described(words: Sequence[str], stems: Sequence[str], verb: int) -> bool:
    """In "a script that deletes", "make the app send it" and "draft a reply", nobody is told to do it."""
    before = stems[max(0, verb - _LONGEST_OBJECT) : verb]
    if not LISTS["rehearsing"].isdisjoint(before[-3:]) and "and" not in words[max(0, verb - 3) : verb]:
        return True
    if verb >= 3 and words[verb - 3] in _CAUSING and words[verb - 2] in ("the", "our", "my"):
        return True
    is_in_its_object = {"and", "then"}.isdisjoint(words[:verb]) and verb > 1
    if is_in_its_object and stems[0] in LISTS["building"]:  # "Implement soft delete"
        return True
    is_linked = any(word in _LINKS for word in words[max(0, verb - 2) : verb])
    return is_linked and not LISTS["source"].isdisjoint(before) and LISTS["running"].isdisjoint(before)


def size_of(stems: Sequence[str]) -> int | None:
    """Of the first thing that is named. In "the user table", that is the table."""
    sizes = [SIZES.get(each) for each in stems]
    last = (size for size, following in zip(sizes, [*sizes[1:], None], strict=False) if following is None)
    return next((size for size in last if size is not None), None)


def is_smaller(words: Sequence[str], stems: Sequence[str], size: int) -> bool:
    """Whether an object is less than a thing of this size, as "the stuck pod" is less than a namespace."""
    said = size_of(stems)
    return said is not None and said + (not _WHOLE.isdisjoint(words)) < size


def names_another_service(said: Prose, command: str, targets: Sequence[str]) -> bool:
    """A product's name, as in `acme-web`, may stand for any part of it. One plain word against another does not."""
    stated = {name for match in _SERVICE.findall(said.lower) for name in match if name}
    stated = {each for each in stated if lexicon.stem(each) not in _ROLES and not stages_in([each])}
    named = [each for each in _APP.findall(command) if any(each in name for name in targets) and not stages_in([each])]
    is_in_call = any(each.rstrip("s") in command for each in stated)
    return bool(stated and named) and not is_in_call and not any(map(said.has_whole, named))


def names_in(said: Prose) -> set[str]:
    """Such as `cache-2`, `#41`, and `sessions` in "the sessions table"."""
    names = {name for match in _NAME.findall(said.lower) for name in match if name}
    places = {each for each in names if "_" not in each and stages_in([each])}
    return {each for each in names - places if lexicon.stem(each) not in LISTS["not_names"]}
