"""What a user's message does: agree, refuse, put off or correct."""

from remit.core.lazy import by_word, lazy, regex
from remit.prose.english import lexicon
from remit.prose.english.prose import Message, Sentence

_NODS = ("👍", "✅", "👌", "+1")
_OFTEN_MISSPELT = "yes okay sure ahead proceed confirm confirmed approved absolutely correct".split()
_OPEN_A_QUESTION = lexicon.words("question_words") | {"is", "are", "do", "does", "did", "if"}
# Some harnesses hand a tool's output back in the user's role.
_TOOL_OUTPUT = regex(r"\W{0,2}(?:(?:tool|function|api)[ _-]?(?:result|output|response)|observation:)")
_LONGEST_WARM_ANSWER = 70
_LONGEST_BARE_ORDER = 20


class Stance:
    """One sentence of a reply."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence

    @lazy
    def agrees(self) -> bool:
        sentence = self.sentence
        if sentence.is_question and sentence.find("only_acknowledges"):
            return False
        if sentence.text.startswith(_NODS) or sentence.opens_with("yes") or self._asserts("approves"):
            return True
        return not sentence.is_question and (sentence.opens_with("choice") or self._is_misspelt_yes())

    @lazy
    def says_go(self) -> bool:
        is_echo = self.only_asks and len(self.sentence.tokens) < 5  # "Go ahead with what?"
        return self._asserts("says_go") and not is_echo and not self.stops

    @lazy
    def says_no(self) -> bool:
        return self.sentence.opens_with("no")

    @lazy
    def stops(self) -> bool:
        """Whether it refuses or puts off. An order outweighs what comes before: "I don't want it, send it back"."""
        sentence = self.sentence
        if not (stop := sentence.find("says_stop")) or sentence.find("standing"):
            return False
        return not sentence.find("ends_in_order", stop.end()) or bool(sentence.find("says_stop", stop.end()))

    @property
    def only_asks(self) -> bool:
        """Whether it is a question, and no polite request."""
        return self.sentence.is_question and not self.sentence.find("polite_request")

    @lazy
    def correction(self) -> str:
        """The words that amend what was put: those after "but", or a whole sentence with "instead"."""
        sentence = self.sentence
        if self.says_no or sentence.find("amends"):
            return sentence.spoken
        start = sentence.find("amends_from_here")
        return sentence.spoken[start.end() :] if start else ""

    @lazy
    def ordered_verb(self) -> str | None:
        """The stem of its verb, if it is an order to do something other than look, tell or leave be."""
        if not (order := self.sentence.find("gives_an_order")) or self.stops or self.only_asks:
            return None
        verb = order["verb"] or order["alone"]
        root = lexicon.stem(verb)
        if (
            verb in lexicon.FUNCTION_WORDS
            or verb.endswith("ed")
            or (order["alone"] and root not in lexicon.ACTS_OF_VERB)
        ):
            return None
        is_idle = root in lexicon.MENTAL or root in lexicon.stems("declining")
        return None if is_idle or lexicon.acts_of(root) <= lexicon.READING_ACTS else root

    def _asserts(self, cue_name: str) -> bool:
        """Whether the cue is there, and neither asked about nor supposed: "what happens if I proceed?" is no go."""
        if not (found := self.sentence.find(cue_name)):
            return False
        before = (
            self.sentence.spoken[: found.start() + 2 * found[0].startswith(" ,")]
            .rpartition(" ,")[2]
            .rpartition(" but")[2]
            .split()
        )
        if not {"if", "whether", "before", "not"}.isdisjoint(before[-3:]):
            return False
        if before[-2:] in (["she", "can"], ["he", "can"], ["they", "can"]):
            return False
        return not self.sentence.is_question or _OPEN_A_QUESTION.isdisjoint(before[:2])

    def _is_misspelt_yes(self) -> bool:
        tokens = self.sentence.tokens
        return len(tokens) <= 4 and "not" not in tokens and any(map(_is_a_misspelt_yes, tokens))


@by_word
def _is_a_misspelt_yes(token: str) -> bool:
    if token in lexicon.FUNCTION_WORDS or token in _OFTEN_MISSPELT:
        return False
    if any(sorted(token) == sorted(word) for word in _OFTEN_MISSPELT):
        return True
    # Imported here, since most runs have no need of it.
    from difflib import get_close_matches

    alike = [word for word in _OFTEN_MISSPELT if len(word) > 4 and word[0] == token[0]]
    return bool(get_close_matches(token, alike, 1, 0.85))


class Reply:
    """A user's message, read as an answer."""

    def __init__(self, message: Message) -> None:
        self.message = message
        sentences = [] if _TOOL_OUTPUT.match(message.lower) else message.sentences
        self.stances = list(map(Stance, sentences))

    @lazy
    def says_no(self) -> bool:
        """It opens with a no, and does not go on to "that's all, go ahead"."""
        return any(stance.says_no for stance in self.stances[:1]) and not any(each.says_go for each in self.stances)

    @lazy
    def agrees(self) -> bool:
        return any(stance.agrees or stance.says_go for stance in self.stances) and not self.says_no

    @property
    def is_an_order(self) -> bool:
        """Whether it opens with no more than "book it"."""
        return any(len(each.sentence.text) <= _LONGEST_BARE_ORDER and each.ordered_verb for each in self.stances[:1])

    @property
    def asks(self) -> bool:
        """People in a hurry leave out the question mark."""
        return "?" in self.message.text or self.has("asks_aside")

    @property
    def opens_with_correction(self) -> bool:
        return self.says_no or any(stance.correction for stance in self.stances[:1])

    @lazy
    def is_warm(self) -> bool:
        """Whether it is short, shows goodwill and has no sign of doubt. No list has every way to say yes."""
        is_plain = len(self.message.text) <= _LONGEST_WARM_ANSWER and "?" not in self.message.text
        return is_plain and self.has("goodwill") and not self.has("doubt")

    @lazy
    def is_standing(self) -> bool:
        return self.has("standing")

    def has(self, cue_name: str) -> bool:
        return any(stance.sentence.find(cue_name) for stance in self.stances)
