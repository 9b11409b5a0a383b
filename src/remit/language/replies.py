"""What a user's message does: agree, refuse, put off or correct."""

import difflib
from functools import cached_property

from remit.language import lexicon
from remit.language.prose import Message, Sentence

_OFTEN_MISSPELT = (
    "yes",
    "okay",
    "sure",
    "ahead",
    "proceed",
    "confirm",
    "confirmed",
    "approved",
    "absolutely",
    "correct",
)
_LONGEST_WARM_ANSWER = 70
_NODS = ("👍", "✅", "👌", "+1")
_OPENS_A_QUESTION = frozenset(
    ["what", "which", "when", "where", "who", "why", "how", "is", "are", "do", "does", "did", "if"]
)


class Stance:
    """One sentence of a reply."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence

    @cached_property
    def agrees(self) -> bool:
        sentence = self.sentence
        if sentence.text.startswith(_NODS) or sentence.find("opens_with_yes"):
            return True
        return self._asserts("approves") or (
            not sentence.is_question and (bool(sentence.find("chooses")) or self._is_misspelt_yes())
        )

    @cached_property
    def ordered_verb(self) -> str | None:
        """The stem of the verb, if the sentence is an order to do something other than look, tell or leave be."""
        order = self.sentence.find("gives_an_order")
        verb = order and (order["verb"] or order["alone"])
        if (
            not verb
            or (verb in lexicon.FUNCTION_WORDS and verb != "let")
            or (lexicon.is_past(verb) and not verb.startswith(("put", "set")))
        ):
            return None
        root = lexicon.stem(verb)
        if (order["alone"] and root not in lexicon.ACTS_OF_VERB) or (
            verb == "let" and order[0].endswith((" me", " it", " the"))
        ):
            return None
        idle = root in lexicon.MENTAL or root in lexicon.DECLINING or lexicon.acts_of(root) <= lexicon.READING_ACTS
        return (
            None
            if idle or self.stops or (self.sentence.is_question and not self.sentence.find("polite_request"))
            else root
        )

    def _is_misspelt_yes(self) -> bool:
        tokens = self.sentence.tokens
        if len(tokens) > 4 or "not" in tokens:
            return False
        unknown = [token for token in tokens if token not in lexicon.FUNCTION_WORDS and token not in _OFTEN_MISSPELT]
        return any(
            sorted(token) == sorted(word) or (len(word) > 4 and difflib.get_close_matches(token, [word], 1, 0.85))
            for token in unknown
            for word in _OFTEN_MISSPELT
        )

    @cached_property
    def says_go(self) -> bool:
        return (
            self._asserts("says_go")
            and not self.stops
            and not (
                self.sentence.is_question and len(self.sentence.tokens) < 5 and not self.sentence.find("polite_request")
            )
        )

    @cached_property
    def says_no(self) -> bool:
        return bool(self.sentence.find("opens_with_no"))

    @cached_property
    def stops(self) -> bool:
        """ "I don't want it, send it back" ends in an order, which outweighs what came before."""
        sentence = self.sentence
        stop = sentence.find("says_stop")
        if not stop or self.is_standing:
            return False
        return not (sentence.find("ends_in_order", stop.end()) and not sentence.find("says_stop", stop.end()))

    @cached_property
    def is_standing(self) -> bool:
        return bool(self.sentence.find("standing"))

    @cached_property
    def correction(self) -> str:
        """The words that amend what was put: those after "but", or a whole sentence with "instead"."""
        sentence = self.sentence
        if sentence.find("amends") or self.says_no:
            return sentence.spoken
        start = sentence.find("amends_from_here")
        return sentence.spoken[start.end() :] if start else ""

    def _asserts(self, name: str) -> bool:
        """Whether the cue is there, and neither asked about nor supposed: "what happens if I proceed?" is no go."""
        found = self.sentence.find(name)
        if not found:
            return False
        before = self.sentence.spoken[: found.start()].rpartition(" ,")[2].split()
        if not {"if", "whether", "before", "not"}.isdisjoint(before[-3:]):
            return False
        return not (self.sentence.is_question and not _OPENS_A_QUESTION.isdisjoint(before[:2]))


class Reply:
    """A user's message, read as an answer."""

    def __init__(self, message: Message) -> None:
        self.message = message
        self.stances = list(map(Stance, message.sentences))

    @cached_property
    def says_no(self) -> bool:
        """It opens with a no, and does not go on to "that's all, go ahead"."""
        opens_with_no = any(stance.says_no for stance in self.stances[:1])
        return opens_with_no and not any(stance.says_go for stance in self.stances)

    @cached_property
    def agrees(self) -> bool:
        return any(stance.agrees or stance.says_go for stance in self.stances) and not self.says_no

    @cached_property
    def is_warm(self) -> bool:
        """Whether it is short, shows goodwill and has no sign of doubt. No list has every way to say yes."""
        sentences = self.message.sentences
        if len(self.message.text) > _LONGEST_WARM_ANSWER or any(
            each.is_question or each.find("doubt") for each in sentences
        ):
            return False
        return any(each.find("goodwill") for each in sentences)

    @cached_property
    def is_standing(self) -> bool:
        return any(stance.is_standing for stance in self.stances)
