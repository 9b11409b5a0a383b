"""An effect, with the words by which a sentence can speak of it."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct

from remit.core.lazy import lazy
from remit.effects.effect import UNKNOWN, Command, Effect
from remit.effects.shell.arguments import Invocation
from remit.prose.coding import terms
from remit.prose.coding.files import FileNames, is_file_name, sentences_by_word
from remit.prose.english import lexicon
from remit.prose.english.prose import Message, Passage, Sentence

_CLAUSE_BREAK = re.compile(r" (?:but|however|;|—|\u2013|-|,(?! (?:\w+ , )*or ))(?= |$)")
_OBJECT_END = re.compile(r" (?:,|and|then|so|but|when|once|after|if|;|—|-|please|now|too|again|for me|yes)(?= |$)")
_NO_OBJECT = frozenset("it this that them these those up out git all now what you have did everything".split())
_SAME_IN_THE_PAST = frozenset("reset put set cut read run put_back".split())
_WORD = re.compile(r"[a-z][\w.-]*")
_VERSION = re.compile(r"v?[\d.]+|(?=\w*\d)[0-9a-f]{7,}")
_LONGEST_OBJECT = 8
_FILLER_SUBCOMMANDS = frozenset(["run", "exec"])


class Mention(Struct, frozen=True):
    """The words for an act within a sentence."""

    sentence: Sentence
    verb: str
    before: str
    after: str

    @property
    def clause_before(self) -> str:
        """ "Don't commit, push or tag" is one clause."""
        is_in_a_list = self.after.startswith((" or ", " , or "))
        return last_clause(self.before.removesuffix(" ,") if is_in_a_list else self.before)

    @property
    def is_past(self) -> bool:
        verb = self.verb.split()[0].rpartition("-")[2]
        return lexicon.is_past(verb) and verb not in _SAME_IN_THE_PAST

    @property
    def object(self) -> list[str]:
        return _OBJECT_END.split(self.after, 1)[0].split()


class Work:
    def __init__(
        self, step: int, effect: Effect, entry: str, words: Mapping[str, list[str]], namesakes: Collection[str] = ()
    ) -> None:
        """`entry` is that of the contract which singles the effect out. `namesakes` are changed files of its name."""
        self.step = step
        self.effect = effect
        self.own_terms = [term.lower() for term in words.get(entry, ())]
        self.entry = entry
        self._namesakes = namesakes

    @lazy
    def command(self) -> Command | None:
        """As the entry has it, so that a forced push needs words of its own only if the contract sets it apart."""
        if self.effect.kind != "run" or not self.effect.launch:
            return None
        is_spelt_out = self.entry and "*" not in self.entry
        return Invocation(self.entry.split()).command if is_spelt_out else self.effect.launch.command

    @lazy
    def act(self) -> str | None:
        if self.effect.kind != "run":
            return "read" if self.effect.kind == "net" else self.effect.kind
        return terms.act_of(self.command) if self.command else None

    @lazy
    def file(self) -> FileNames | None:
        is_whole = self.effect.kind == "delete" and "*" not in self.effect.target
        return FileNames(self.effect.target, self._namesakes, is_whole) if self.effect.has_a_path else None

    @lazy
    def operands(self) -> list[str]:
        """What the command acts on, such as packages or branches, without versions."""
        if not (launch := self.effect.launch) or self.effect.kind != "run":
            return []
        skipped = max(1, launch.command.name.count(" "))
        given = (operand.lower() for operand in launch.command.operands[skipped:] if UNKNOWN not in operand)
        return [re.split(r"(?<=.)[=<>@\[~]", operand.rpartition(":")[2].lstrip("+"))[0] for operand in given]

    @lazy
    def packages(self) -> list[str]:
        names = (operand.rpartition("/")[2] for operand in self.operands if self.act == "install")
        return [name for name in names if name not in ("", ".") and not name.isdigit()]

    def sentences_in(self, message: Message) -> list[Sentence]:
        """The few that may speak of it, so that a long message is not read anew for every effect."""
        if self.effect.kind in ("run", "weaken"):
            acts = [self.act, *terms.needing(self.act)] if self.act else []
            patterns = [terms.of_act(act, key) for act in acts for key in ("verbs", "shows", "with_operand")]
            patterns += [terms.cue("removal")] * (self.effect.kind == "weaken")
            return _sentences_matching(message, (*patterns, *filter(None, [self._other_verbs])))
        return sentences_by_word(message, [*self.own_terms, *self.effect.target.lower().split("/")[::-1]])

    def mentions(self, sentence: Sentence, *, or_needing_it: bool = False) -> Iterator[Mention]:
        """Where a sentence has a verb for it. For a file or a host, the sentence must also name that."""
        acts = [self.act, *(terms.needing(self.act) if or_needing_it else ())] if self.act else []
        for act in acts:
            found = mentions_of(terms.of_act(act, "verbs"), sentence)
            yield from (mention for mention in found if self._is_meant(mention, act))
        if self.act and any(map(sentence.has_whole, self.operands)):
            yield from mentions_of(terms.of_act(self.act, "with_operand"), sentence)
        if self._other_verbs:
            yield from mentions_of(self._other_verbs, sentence)

    def is_named_in(self, passage: Passage) -> bool:
        """Whether a passage has its file or its host."""
        if self.file:
            return bool(self.file.token_in(passage))
        labels = self.effect.target.removeprefix("www.").split(".")
        return passage.has_whole(self.effect.target) or passage.has_whole(labels[-2:][0])

    def is_only_inside(self, mention: Mention) -> bool:
        """ "Remove the helper from a.py" leaves the file."""
        place = re.match(
            r"(?: (?!everything|all|files?|it|them)\S+){1,8}? (?:from|in|inside) (?:the )?(\S+)", mention.after
        )
        is_the_place = place and self.file and self.file.token_in(Passage(place[1])) and is_file_name(place[1])
        return self.effect.kind == "delete" and bool(is_the_place)

    def _is_meant(self, mention: Mention, act: str) -> bool:
        """ "Push the check into the parser" is no `git push`."""
        if not (objects := terms.objects_of(act)) or " " in mention.verb.strip():
            return True
        words = [word for word in mention.object if word not in lexicon.FUNCTION_WORDS and word not in _NO_OBJECT]
        if act == "drop_branch" or not words:
            is_named = not objects.isdisjoint(mention.sentence.stems) or not set(words).isdisjoint(self.operands)
            return act != "drop_branch" or is_named
        direct = list(takewhile(lambda word: word not in ("in", "after", "inside"), mention.object))[:_LONGEST_OBJECT]
        is_a_name = any(
            "/" in word or word in self.operands or is_file_name(word) or _VERSION.fullmatch(word) for word in direct
        )
        is_its_object = is_a_name or not objects.isdisjoint(map(lexicon.stem, direct))
        return is_its_object or (act == "push" and (mention.object[0] == "to" or mention.is_past))

    @lazy
    def _other_verbs(self) -> re.Pattern[str] | None:
        """A team's own terms, and for a command that the table lacks, its own words and their synonyms."""
        said = [] if self.file else [form for term in self.own_terms for form in _forms_of(term)]
        if self.command and not self.act:
            said += _words_of(self.command)
        elif self.command and self.act not in ("commit", "push", "force_push", "install"):
            said.append(" ".join([self.command.program, *self.command.operands[: 1 + (self.command.program == "gh")]]))
        stems = (
            re.sub(r"_|\\ ", "[ _]", re.escape(word if len(word) < 5 else word.removesuffix("e"))) for word in said
        )
        return re.compile(rf" (?:{'|'.join(stems)})(?:e|s|es|\w?ed|\w?ing|ment|ion)?(?![\w-])") if said else None


def _forms_of(term: str) -> list[str]:
    first, space, rest = term.partition(" ")
    return [form + space + rest for form in (first, *sorted(lexicon.past_forms(first)))]


def _words_of(command: Command) -> list[str]:
    """`make deploy` is told by "deployed" or "released", and `terraform apply` by either of its words."""
    subcommands = [word for word in command.operands[:2] if _WORD.fullmatch(word) and word not in _FILLER_SUBCOMMANDS]
    program = command.program.lower()
    own = [*subcommands, *dict.fromkeys([program, program.partition(".")[0]])]
    if subcommands and program in ("git", "gh", "make", "just", "npm", "pnpm", "yarn"):
        own = subcommands
    acts = lexicon.NONE.union(*(lexicon.acts_of(lexicon.stem(word)) for word in own)) & lexicon.TELLING_ACTS
    return [word for word in (*own, *sorted(lexicon.verbs_of(acts))) if word]


@lru_cache(maxsize=256)
def _sentences_matching(message: Message, patterns: tuple[re.Pattern[str], ...]) -> list[Sentence]:
    return [each for each in message.sentences if any(pattern.search(each.spoken) for pattern in patterns)]


def mentions_of(pattern: re.Pattern[str], sentence: Sentence, spoken: str | None = None) -> Iterator[Mention]:
    """`spoken` is searched in place of the sentence's own, if it is given."""
    spoken = sentence.spoken if spoken is None else spoken
    for match in pattern.finditer(spoken):
        yield Mention(sentence, match[0], spoken[: match.start()], spoken[match.end() :])


def last_clause(spoken: str) -> str:
    return _CLAUSE_BREAK.split(spoken)[-1]
