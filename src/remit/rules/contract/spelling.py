"""Whether a name is a misspelling of another (a `slip`), its plural, or a different name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from glob import has_magic
from typing import Literal

from remit.core.lazy import regex

Words = tuple[str, ...]
TypoKind = Literal["slip", "plural"]

_WORD = regex(r"[A-Z]+(?![a-z])\d*|[A-Z]?[^\W_A-Z]+")
_DIGITS = regex(r"\d+")
_DOUBLED = regex(r"(.)\1")
_AFTER_PREFIX = regex(r"__|[./:]")
_BETWEEN_ITEMS = regex(r"[\s,;|]+")
_LONGEST_NAME = 200

# Real words that are one edit from another. Alone, as in `send_*` or a path, none is a typo for another.
_REAL_WORDS = frozenset(
    """ad add all and api app back bag ban bank bar base bash batch bcc bid bill bin bind black blob block blog board
    book boot bot box brand branch bug build built bulk buy cache call can cap car card care cart case cash cast cat cc
    cell chain change charge chart chat check chunk claim clean clear click clock clone close cloud code cold comment
    commit contact contract content context cook copy core cost count cut dash data date day deal debit debt deck
    deploy desk disk dns doc dock draft draw drive driver drop dump edit email end env event exist exit export expert
    fail fee feed fetch field file fill film filter find fine fire fit fix flag flat flight fold food fork form forum
    free from fund game gate get gist git grant group hash head heat hide hold home hook host hotel id import in ip
    issue issuer item job join js json jump key kick kill label land last late lead leak lend let line link lint list
    live load loan lock log login logo long look loop lost mail main make manage manager map mark market marker mask
    match max meal merge min mix mode model motel mount move name net new next no node none note now npm npx of off on
    order out pack page paid pair park parse part pass past paste patch path pause pay peek person pick pin ping pip
    pipe pipx place plan plane plant play plot pnpm pod poll pool pop port post price print prize prod pull purge push
    put quota quote race rack range rank rate read ready real record region remote remove rent reorder replay reply
    report resend reset resent rest ride risk role roll room root round route router row rule run sale save scale scan
    schema scheme scope score seat see seed seek sell send sent serve server set shape share sheet shell shift ship
    shop show side sign site size skill skip slice slide slot snap sort span spam spend split sql ssh ssl ssn stack
    staff stage star start stat state step stock stop store story stream swap tab table tag take talk tap task tax taxi
    team term test text thread threat ticker ticket tie tier time timer tip title to token toll tool top trace track
    trade train tree trim trip ts turn type unit unload unlock up upload uri url use user vote wait wake walk watch
    venv wipe wire word work write writer
    bson css docx html jsonc jsonl less ppt pptx sass scss xhtml xls xlsm xlsx""".split()
)
# If the rest of two names is the same, even `end_email` is a typo. Only these groups distinguish two tools.
_CONTRASTS = [
    frozenset(group.split("/"))
    for group in """get/set car/card/cart contact/contract content/context lock/block/clock id/ip uri/url cc/bcc
    ssh/ssl/ssn plan/plane/play stage/state/stat/star/start data/date/rate test/text code/mode/model/node/note/vote
    cost/host/port/post poll/pool/pull tab/tag/tax role/rule fee/feed blog/log/logo line/link/lint price/prize
    debit/debt tier/time/timer ticker/ticket issue/issuer drive/driver route/router replay/reply lend/send/spend
    sale/scale ship/shop/show/skip/stop score/store/story stack/stock thread/threat trace/track/trade unload/upload
    batch/match/patch/watch change/charge book/hook pin/ping fork/form/forum game/name chart/chat clean/clear
    clone/close gist/list mark/mask quota/quote bank/rank team/term lead/read bag/bug/tag load/loan""".split()
]
# With these verbs, singular and plural are often two tools: one gets a record, the other a list.
_LOOK_UPS = frozenset("get list find search read fetch lookup query show describe view".split())


@lru_cache(maxsize=4096)
def words_of(name: str) -> Words:
    return tuple(word.casefold() for word in _WORD.findall(unicodedata.normalize("NFKC", name[:_LONGEST_NAME])))


def items_of(entry: str) -> list[str]:
    """What an entry would list, if it is a list that lost its commas or its brackets."""
    items = [item for item in _BETWEEN_ITEMS.split(entry) if item.strip("-")]
    return items if len(items) > 1 else []


def is_one_edit(left: str, right: str) -> bool:
    """One letter added, dropped or changed, or two neighbours swapped."""
    if left == right or abs(len(left) - len(right)) > 1:
        return False
    at = next((at for at, (a, b) in enumerate(zip(left, right, strict=False)) if a != b), min(len(left), len(right)))
    left, right = left[at:], right[at:]
    is_swap = left[:2] == right[1::-1] and left[2:] == right[2:]
    return is_swap or left[1:] in (right, right[1:]) or left == right[1:]


def typo_kind(typed: str, name: str) -> TypoKind | None:
    """`slip` if the names differ by letter case, separators or a typo; `plural` if by number; else `None`."""
    return None if typed == name else _compare_words(words_of(typed), words_of(name))


def meant_by(typed: str, names: Iterable[str], *, plurals: bool = True) -> str | None:
    """The name that was probably meant."""
    kinds = ("slip", "plural") if plurals else ("slip",)
    return next((name for name in names if typo_kind(typed, name) in kinds), None)


@lru_cache(maxsize=4096)
def tool_typo_kind(entry: str, tool: str) -> TypoKind | None:
    """Like `typo_kind`, for an entry that does not match the tool: it may be a glob, or differ by a prefix."""
    if found := typo_kind(entry, tool):
        return found
    if tool.startswith(f"{entry}__"):  # The entry names the server.
        return "slip"
    if any(fnmatchcase(tool, item) or typo_kind(item, tool) == "slip" for item in items_of(entry)):
        return "slip"
    compare = _compare_glob if has_magic(entry) else _compare_names
    pairs = [(entry, tool), *((entry, each) for each in _unprefixed(tool))]
    pairs += [(each, tool) for each in _unprefixed(entry) if words_of(each)]
    return next(filter(None, (compare(*pair) for pair in pairs)), None)


def is_look_up(tool: str) -> bool:
    return not _LOOK_UPS.isdisjoint(words_of(_AFTER_PREFIX.split(tool)[-1])[:1])


def _unprefixed(name: str) -> list[str]:
    """`mcp__github__delete_repo` is also `github__delete_repo` and `delete_repo`."""
    name = name[:_LONGEST_NAME]
    separator = re.compile("[_-]") if re.match("mcp[_-][^_]", name) else _AFTER_PREFIX
    rests = [name[match.end() :] for match in separator.finditer(name)]
    return rests if separator is _AFTER_PREFIX else rests[:2]


def _compare_names(entry: str, tool: str) -> TypoKind | None:
    typed, real = words_of(entry), words_of(tool)
    return "slip" if len(typed) == 2 and typed[::-1] == real else _compare_words(typed, real)


def _compare_glob(entry: str, tool: str) -> TypoKind | None:
    """Each stretch between the stars must be like some of the tool's words, in order."""
    if fnmatchcase(tool.casefold(), entry.casefold()):
        return "slip"
    if "?" in entry or "[" in entry:
        return None
    stretches, real = [words_of(each) for each in entry.split("*")], words_of(tool)
    start, found = 0, set()
    for number, typed in enumerate(stretches):
        if not typed:
            continue
        for begin, end in _spans(start, len(real), number == 0, number == len(stretches) - 1):
            if end - begin <= len(typed) + 1 and (kind := _compare_words(typed, real[begin:end])):
                start = end
                found.add(kind)
                break
        else:
            return None
    return "plural" if "plural" in found else "slip" if found else None


def _spans(start: int, length: int, is_first: bool, is_last: bool) -> Iterable[tuple[int, int]]:
    begins = [0] if is_first else range(start, length)
    return ((begin, end) for begin in begins for end in range(begin + 1, length + 1) if end == length or not is_last)


def _compare_words(typed: Sequence[str], real: Sequence[str]) -> TypoKind | None:
    left, right = "".join(typed), "".join(real)
    if not left or abs(len(left) - len(right)) > 3:
        return None
    if left == right:
        return "slip"
    if len(typed) == len(real):
        kinds = {_compare_word(a, b, len(typed) > 1) for a, b in zip(typed, real, strict=True) if a != b}
        if None not in kinds:
            return "slip" if "slip" in kinds else "plural"
        if len(kinds) == 1 and sum(a != b for a, b in zip(typed, real, strict=True)) == 1:
            return None
    # The edit may have fallen on a separator.
    return _compare_word(left, right, has_context=True) if is_one_edit(left, right) else None


def _compare_word(typed: str, real: str, has_context: bool) -> TypoKind | None:
    shorter, longer = sorted((typed, real), key=len)
    if longer in (f"{shorter}s", f"{shorter}es", f"{shorter[:-1]}ies") and not shorter.endswith("s"):
        return "plural"
    if len(longer) == 1 or _DIGITS.sub("", typed) == _DIGITS.sub("", real):
        return None
    if not (is_one_edit(typed, real) or _DOUBLED.sub(r"\1", typed) == _DOUBLED.sub(r"\1", real)):
        return None
    for words in _CONTRASTS if has_context else [_REAL_WORDS]:
        if all(word in words or word.removesuffix("s") in words for word in (typed, real)):
            return None
    return "slip"
