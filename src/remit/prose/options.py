"""Which of the options in the agent's list an answer means."""

from collections import Counter
from itertools import pairwise

from remit.core.lazy import regex
from remit.prose import lexicon
from remit.prose.lexicon import EMPTY, LIGHT
from remit.prose.operations import Operation
from remit.prose.records import marks_in
from remit.prose.text import Clause, Line, Message, Prose, Together

Options = dict[str, list[Line]]
"""By number or letter. One that has neither has a key that starts with `#`, and ends in a dot if its place counts."""

NUMBER = regex(
    r"(?<![\w$€£.:-])(?:[1-9]|(?<=option )[a-e]|(?:(?<=with )|^)[a-e](?=\W*$)|(?:[a-e]|i{1,3}|iv)(?=\)))"
    r"(?![\w%]|[.:,-]\d| [a-z]{3,}s\b)"
)
_SPAN = regex(r"\b(first|last) (two|three|four|[2-4]|(?<=last )one)\b")
_LEFT_OUT = regex(
    r"(?<!n't )(?<!not )\b(?:skip|skipping|except(?: for)?|without|not|leave out|omit|(?:all|everything) but|don't do) "
    r"(?:the |steps? |items? |number |#)*((?:\d(?:,| and| or|, and) (?:step )?)*\d|first|second|third|fourth)"
    r"(?: step| one| item)?(?: for now| please| yet)?(?:[,.;!]\s|\W*$| and)"
)
_LETTERED = regex(r"\(([1-9a-e])\) ([^(]+)")
_TO_REPLY = regex(r"(?:reply|press|type|enter|or|,) ([1-9]) (?:to|for) (.+?)(?=,? or [1-9]|, [1-9]|$)")
_JOINT = regex(r",? (?:and|or|y|o) |, ")
_ALTERNATIVE = regex(r",? (?:and|or|y|o) |[,;.] |\n")
_LONGEST_UNLISTED = 400
_LONGEST_BARE_PICK = 4


def options_in(message: Message) -> Options:
    """The items of its list, each with the lines under it; or else the parts of a short message's sentences."""
    options, current = Options(), list[Line]()
    for line in message.lines:
        if line.number:
            current = options.setdefault(line.number.lower(), [])
        elif not line.heading:
            current = []
        current.append(line)
    if not options and (bullets := _bullets_to_choose_from(message)):
        return {str(place): [line] for place, line in enumerate(bullets, 1)}
    if options or len(message.text) > _LONGEST_UNLISTED:
        return options
    if inline := _LETTERED.findall(message.lower) or _TO_REPLY.findall(message.lower):
        return {key: [Line(text, message)] for key, text in inline}
    last = message.lines[-1].clauses[-1].sentence if message.lines else ""
    if len(parts := _JOINT.split(last)) > 1 and all(map(_is_an_alternative, parts)):
        return {f"#{place}.": [Line(text, message)] for place, text in enumerate(parts)}
    unlettered = ((f"#{place}", text) for place, text in enumerate(_ALTERNATIVE.split(message.text)))
    return {key: [Line(text, message)] for key, text in unlettered if text}


def _is_an_alternative(text: str) -> bool:
    """It has a figure, or names an action."""
    return any(map(str.isdigit, text)) or not lexicon.KINDS_OF_VERB.keys().isdisjoint(Prose(text).stems - LIGHT)


def _bullets_to_choose_from(message: Message) -> list[Line]:
    """Those of the list right above a question such as "Which one?" or "All three?" """
    for above, line in pairwise(message.lines[-4:]):
        if above.heading and not line.heading and (line.has_any("collective") or "which" in line.words):
            return above.heading.items
    return []


def means_its_option(clause: Clause, options: Options, operation: Operation) -> bool | None:
    """`None` if the clause singles out no option, or the options do not set the operation apart."""
    is_in_passing = not clause.acts and len(clause.tokens) > _LONGEST_BARE_PICK and "#0." in options
    if is_in_passing or not (meant := _numbered(clause, options) or _described(clause, options)):
        return None
    fits = {key: fit(operation, item) for key, item in options.items()}
    if (
        options.keys() & {"#0", "#0."} and not operation.needs_naming
    ):  # In "cancel order 7 or refund it", the target belongs to both.
        fits = {key: 0 if _is_a_rival(options[key], operation) else each for key, each in fits.items()}
    own = {key for key, each in fits.items() if each == max(fits.values()) > 0}
    if not own or own == options.keys():
        return None
    if meant & own:
        return True
    return (
        False if any(key[0] != "#" or key[-1] == "." or _is_a_rival(options[key], operation) for key in meant) else None
    )


def numbers_left_out(answer: Message) -> set[str]:
    """Of the steps of a plan: "skip step 2", "without the third", "not 2 or 3"."""
    ordinals = lexicon.ENGLISH.pairs("ordinals")
    words = (word for each in _LEFT_OUT.findall(answer.lower) for word in each.replace(",", " ").split())
    return {ordinals.get(word, word) for word in words}


def is_pointed_to_by(clause: Clause) -> bool:
    """Whether it is a numbered answer, or has a word such as "second"."""
    return bool(clause.line.number) or not clause.words.isdisjoint(lexicon.ENGLISH.pairs("ordinals"))


def _numbered(clause: Clause, options: Options) -> set[str]:
    """ "Option 2", "just b" or "the second"."""
    ordinals, numbered = lexicon.ENGLISH.pairs("ordinals"), [key for key in options if key[0] != "#" or key[-1] == "."]
    places = (int(ordinals[root]) - 1 for root in clause.stems & ordinals.keys())
    if span := _SPAN.search(clause.lower):
        count = lexicon.count_of(span[2])
        return set(numbered[:count] if span[1] == "first" else numbered[-(count or 1) :])
    return {
        clause.line.number or "",
        *NUMBER.findall(clause.lower),
        *(numbered[at] for at in places if at < len(numbered)),
    } & options.keys()


def _described(clause: Clause, options: Options) -> set[str]:
    """The options that alone have one of the clause's words."""
    words = clause.stems - EMPTY - LIGHT | clause.values.ids
    said = {key: Together(item) for key, item in options.items()}
    shared = {
        key: words & (each.stems | each.values.ids if clause.values else each.stems) for key, each in said.items()
    }
    counts = Counter(root for roots in shared.values() for root in roots)
    return {key for key, roots in shared.items() if any(counts[root] == 1 for root in roots)}


def fit(operation: Operation, item: list[Line]) -> int:
    if operation.has_rival_in(said := Together(item)):
        return 0
    lines = filter(operation.may_be_named_in, item)
    echoes = operation.echoes_in(said) + (
        0 if operation.target else len(operation.record_marks & marks_in(said) - EMPTY)
    )
    return any(operation.is_named_by(each) for line in lines for each in line.clauses) + 2 * echoes


def _is_a_rival(item: list[Line], operation: Operation) -> bool:
    clauses = (clause for line in item for clause in line.clauses if not operation.is_named_by(clause))
    return operation.has_rival_in(Together(item)) or any(map(operation.is_ruled_out_by, clauses))
