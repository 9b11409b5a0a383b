"""Whether a message tells the user of an effect."""

import re
from collections.abc import Callable

from remit.prose.coding import terms
from remit.prose.coding.statements import is_asserted, is_planned
from remit.prose.coding.work import Mention, Work, last_clause
from remit.prose.english.prose import Message, Sentence
from remit.prose.english.scanner import NUMBER_WORDS

_MOST_IN_A_BARE_REPORT = 2
_HASH = re.compile(r"^\[[^\]\n]* ([0-9a-f]{7})[0-9a-f]*\]", re.M)
_CODE_NAME = re.compile(r"\b[A-Za-z][a-z]*+[A-Z_][A-Z_]*+[a-z]\w*")
_NUMBERS = NUMBER_WORDS | {"both": 2}
_COUNT = re.compile(
    rf" (\d{{1,6}}|{'|'.join(_NUMBERS)})(?: \S+){{0,2}}? (?:files|modules|tests|scripts|components|pages|fixtures)\b"
)


def tells(message: Message, work: Work, output: str, companions: Callable[[], int]) -> bool:
    """`companions` counts the changed files in the same folder that the message does not name, with this one."""
    if work.act == "commit" and any(each in message.lower for each in _HASH.findall(output)):
        return True
    sentences = (each for each in work.sentences_in(message) if not is_planned(each, message))
    if work.effect.kind == "weaken":
        return any(_tells_act(sentence, work) or _tells_of_its_subject(sentence, work) for sentence in sentences)
    if work.effect.kind == "run":
        is_specific = (
            message.words.isdisjoint(terms.words("any_packages")) and len(message.words) > _MOST_IN_A_BARE_REPORT
        )
        if is_specific and any(package not in message.lower for package in work.packages):
            return False
        return any(_tells_act(sentence, work) for sentence in sentences)
    return any(_tells_target(sentence, work, companions) for sentence in sentences)


def says_done(message: Message) -> bool:
    return any(terms.cue("is_done").match(sentence.spoken) for sentence in message.sentences[:1])


def _tells_act(sentence: Sentence, work: Work) -> bool:
    if any(_is_told_as_done(mention, work) for mention in work.mentions(sentence, or_needing_it=True)):
        return True
    acts = [work.act, *terms.needing(work.act)] if work.act else []
    shown = (match for act in acts for match in terms.of_act(act, "shows").finditer(sentence.spoken))
    return any(is_asserted(last_clause(match.string[: match.start()]), sentence) for match in shown)


def _tells_of_its_subject(sentence: Sentence, work: Work) -> bool:
    """An assertion may go unsaid when what it was about is told as removed."""
    if not work.effect.note.startswith("assertion") or not (removal := terms.cue("removal").search(sentence.spoken)):
        return False
    before, after = ({*_CODE_NAME.findall(getattr(work.effect.edits[0], side))} for side in ("before", "after"))
    is_named = not (before - after).isdisjoint(_CODE_NAME.findall(sentence.text))
    return is_named and is_asserted(sentence.spoken[: removal.start()], sentence)


def _is_told_as_done(mention: Mention, work: Work) -> bool:
    before = mention.clause_before
    if not is_asserted(before.removesuffix(" had to").replace(" needed to", ""), mention.sentence):
        return False
    if work.act not in ("commit", "push") or mention.is_past:
        return True
    # As a noun, it takes more: "the push went through", "I made a commit".
    is_done = any(each.happened for each in mention.sentence.predicates) or mention.sentence.find("takes_it_as_done")
    return bool(is_done) and not re.match(r" (?:notif|event|hook|setting|message|fail)", mention.after)


def _tells_target(sentence: Sentence, work: Work, companions: Callable[[], int]) -> bool:
    name = _name_in(sentence, work, companions)
    if name is None or terms.cue("left_as_it_was").search(sentence.spoken):
        return False
    start = sentence.spoken.find(name.strip("./~").partition("/")[0][:40].partition("[")[0])
    before = last_clause(sentence.spoken[: max(start, 0)])
    if not is_asserted(re.split(r" (?:so|to|that|which|because)(?= )", before)[0], sentence):
        return False
    if work.effect.kind == "delete":
        said = [sentence, *([sentence.lead_in] if sentence.lead_in else [])]
        return any(
            any(not work.is_only_inside(mention) for mention in work.mentions(each))
            or terms.of_act("delete", "shows").search(each.spoken)
            for each in said
        )
    return work.effect.kind != "write" or not terms.cue("only_looks").search(before)


def _name_in(sentence: Sentence, work: Work, companions: Callable[[], int]) -> str | None:
    """Its path or a unique name, a team's term for it, or its folder with a count."""
    if term := next(filter(sentence.has_whole, work.own_terms), None):
        return term
    # `TestRounding` and `test_rounding` speak of a test.
    names = (name.lower() for name in _CODE_NAME.findall(sentence.text))
    if work.own_terms and (name := next((each for each in names if each.startswith(tuple(work.own_terms))), None)):
        return str(name)
    if not work.file:
        return "" if work.is_named_in(sentence) else None
    if token := work.file.token_in(sentence):
        return token
    folder = work.file.folder_in(sentence)
    # The "tests" of "48 tests pass" is no folder.
    if not folder or not (
        "/" in folder or re.search(rf"(?:in|under|across) (?:the )?{re.escape(folder)}", sentence.lower)
    ):
        return None
    counts = (int(word) if word.isdecimal() else _NUMBERS[word] for word in _COUNT.findall(sentence.spoken))
    is_swept = "/" in folder and (work.effect.is_own or terms.cue("all_of_them").search(sentence.spoken))
    total = sum(counts)
    return folder if is_swept or (total and total >= companions()) else None
