"""What a user's message does: agree, refuse, put off or correct."""

from functools import cached_property

from remit.language.prose import Message, Sentence

_NODS = ("👍", "✅", "👌", "+1")
_OPENS_A_QUESTION = frozenset(["what", "which", "when", "where", "who", "why", "how", "is", "are", "do", "does", "did", "if"])


class Stance:
    """One sentence of a reply."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence

    @cached_property
    def agrees(self) -> bool:
        sentence = self.sentence
        if sentence.text.startswith(_NODS) or sentence.find("opens_with_yes"):
            return True
        return self._asserts("approves") or (not sentence.is_question and bool(sentence.find("gives_an_order") or sentence.find("chooses")))

    @cached_property
    def says_go(self) -> bool:
        return self._asserts("says_go") and not self.stops

    @cached_property
    def says_no(self) -> bool:
        return bool(self.sentence.find("opens_with_no"))

    @cached_property
    def stops(self) -> bool:
        return bool(self.sentence.find("says_stop")) and not self.is_standing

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
    def is_standing(self) -> bool:
        return any(stance.is_standing for stance in self.stances)
