"""What the user told a coding agent not to do. The model says whether a clause forbids, and its words say what."""

import re
from collections.abc import Iterator

from remit.core.lazy import lazy, regex
from remit.effects.effect import Effect, ParsedCommand
from remit.effects.paths_and_hosts import Workspace
from remit.prose.coding.conflicts import have_other_numbers
from remit.prose.coding.files import is_file_name, tokens_in
from remit.prose.coding.prohibitions.bans import FILES_BY_NAME, Ban, command_words
from remit.prose.coding.prohibitions.signs import MAY_FORBID
from remit.prose.lexicon import Stems, stem, words_in
from remit.prose.text import Clause, Message, Prose

_NOT = (
    r"(?:don'?t|do not|never|must ?n[o']t|should ?n[o']t|may not|let'?s not|avoid|refrain from|stop(?= \w+ing)"
    r"|under no circumstances(?: should you)?|(?:are )?not (?:allowed )?to|no(?! need))"
)
_CHANGED = r"(?:changed|touched|edited|modified)"
_ORDER = regex(
    rf"(?:(?:^|[,:(] ?|\b(?:please|pls|but|and|just|also|you|definitely) ){_NOT}(?: want you to)?"
    r"|\bi don'?t want you to|\b(?:(?:rather|prefer)(?: that)? you (?:didn'?t|don'?t|not)|you'?re not (?:allowed )?to)"
    r"|\b(?:without|sure not to|careful not to|hold off on))\s+(.+)"
)
_MYSELF = regex(
    r"\bi(?:'ll| will) (?:\w+ and )?(?:do the |handle the |handle )?(.+?)(?: it| this| them)? (?:myself|later)\b"
    r"|\bi(?:'ll| will) (?:do|handle|take care of) the (\w+)\W*$|\bleave (?:the )?(\w+) to me\b"
    r"|\b(?:leave|keep) (?:\w+ ){1,2}un(committed|pushed|merged)\b"
)
_LEFT_ALONE = regex(
    r"\b(?:leave|keep) (.+?) (?:alone|untouched|unchanged|as.is|as (?:it is|they are))|\b(?:hands off|stay out of) (.+)"
    rf"|(?:^|; )([^;]+?) (?:(?:is|are) (?:off.limits|not to be {_CHANGED})"
    rf"|(?:must|should)(?: ?n[o']t (?:change|be {_CHANGED})| stay as))|\bdon'?t want (.+?) (?:to be )?{_CHANGED}"
)
_NO_WORK_YET = regex(
    r"(?:^|, |\b(?:but|please) )(?:don'?t|do not) (?:(?:fix|implement|code|start (?:coding|implementing))"
    r"(?: it| this| that)? (?:just )?yet|(?:fix|implement) anything|write any code)\b"
)
_ONLY = regex(r"^(?:(?:please|but|and) )?(?:only (?:edit|change|modify|touch)|(?:edit|change|modify|touch) only) (.+)")
_ALL_BUT = regex(
    r"\b(?:don'?t|do not|never) (?:edit|change|modify|touch) (?:any ?\w+|any other \w+),? "
    r"(?:except(?: for)?|but|other than|besides|apart from|outside(?: of)?) (.+)"
)
_TOOL = r"[a-z][\w.-]*\w(?: (?:install|add|run|test|merge|rebase))?"
_INSTEAD = regex(
    rf"^(?:(?:please|but|and|always|also|we|only|just) )*(?:use|stick (?:to|with)) {_TOOL}(?: \w+){{0,3}}?"
    rf"(?:,? \(?(?:and )?(?:not|never)|,? (?:instead of|rather than)) ({_TOOL}(?:(?:,| n?or|/) ?{_TOOL})*)\)?\W*$"
)
_STAY = regex(
    r"^(?:(?:please|but|and|just|also) )*(?:stay|remain|keep working) on (?:this|the (?:current|same)|my) branch"
    r"|^(?:(?:please|but|and|just|also) )*(?:stay|remain) on (?:the )?(?:main|master|develop|\S+/\S+|\S+ branch)\b"
)
_SWITCHING = "switch branches"
# What the program is to do, and not the agent: "add a flag that checks without changing any files".
_OF_THE_PROGRAM = regex(
    r"\b(?:so|that|which|should|mode|flag|option)\b.* without |^(?:in|with|for) .*\b(?:mode|flag|option)\b"
)
_REASON = regex(r" (?:because|since|as it|so that|so i|and (?!the |\S+\.\w)|then|just|only|instead)\b|[;(]|[.!)]+$")
_CONDITION = regex(r"\b(?:if|unless|until|till|before|when|while|without)\b(.*)")
_FOR_NOW = regex(r"\b(?:yet|for now|until|before i)\b")
_OF_THE_USER = regex(r"\b(?:i|i've|me|my|ask\w*|approv\w+|permission|told|confirm\w*)\b")
_CHANGING = regex(
    r"(?:(?:touch|chang|modify|edit|alter|updat|(?:over|re)?writ|mess|(delet|remov))(?:e|es|ing|s)?(?: with)?"
    r"|(?:mak(?:e|ing) )?(?:any )?(?:code |file )?(?:changes|edits|modifications))\b(?:,? (?:or )?(?=\w+(?:,| or)))?"
)
_FILLERS = frozenset(
    """the a an any my our your this that these those it them anything yet now for please at all ever again to in under
    inside of or nor and yourself automatically directly ,""".split()
)
_LINKING = frozenset("in of from inside within under to for and or nor".split())
_PRONOUNS = frozenset("it this that them".split())
_ANY_CHANGES = regex(r"mak|(?:any |code |file )*(?:changes|edits)")
_FILE_FILLERS = _FILLERS | {"file", "files", "folder", "directory", "dir", "existing", "itself", "manually", "code"}
_COMMAND_FILLERS = _FILLERS | set(
    """run running use using create creating make making open opening start starting server do git new changes work code
    remote command""".split()
)
_LEANS = -3.0
_LONGEST_CLAUSE = 400


class Prohibition:
    def __init__(
        self, clause: Clause, what: str, is_of_files: bool = False, are_others: bool = False, is_implied: bool = False
    ) -> None:
        """`what` is the part of the clause that says what is not to be done, or which files are to stay.

        With `are_others`, it names the only files that may change. With `is_implied`, the clause orders something else.
        """
        self.clause, self.step = clause, clause.line.message.step
        self._what = _REASON.split(what, maxsplit=1)[0].strip()
        self._are_others, self._is_implied = are_others, is_implied or are_others
        self._files = self._what if is_of_files else None
        verbs = []
        rest = self._what
        while not is_of_files and (verb := _CHANGING.match(rest)):
            verbs.append(verb)
            self._files = rest[verb.end() :]
            rest = self._files.lstrip(", ").removeprefix("or ")
        self._only_deleting = bool(verbs) and all(verb[1] for verb in verbs)

    @lazy
    def is_meant(self) -> bool:
        """A condition that the agent can meet by itself, such as "until the tests pass", leaves it open."""
        sentence = self.clause.sentence.lower().replace(f"without {self._what}", "")
        condition = _CONDITION.search(sentence)
        is_open = condition and not _OF_THE_USER.search(condition[1])
        is_a_label = self.clause.line.text.startswith("#") or f"(no {self._what}" in sentence
        is_elsewhere = is_open or is_a_label or _OF_THE_PROGRAM.search(self.clause.sentence.lower())
        return not is_elsewhere and (self._is_implied or self.clause.score("forbid") > _LEANS)

    @lazy
    def is_of_any_file(self) -> bool:
        words = set(words_in(self._bare(self._files or "")))
        is_spelt_out = not words.isdisjoint(("anything", "any", "files", "code")) or bool(
            _ANY_CHANGES.match(self._what)
        )
        return self._files is not None and is_spelt_out and words <= _FILE_FILLERS - _PRONOUNS

    @property
    def is_for_one_turn(self) -> bool:
        """ "Don't change anything" ends when the user next speaks, and "don't commit it" is of the work at hand."""
        return self.is_of_any_file or self._are_others or not _PRONOUNS.isdisjoint(words_in(self._what))

    @property
    def is_for_now(self) -> bool:
        return bool(_FOR_NOW.search(self.clause.lower))

    @lazy
    def ban(self) -> Ban:
        if self._files is None:
            return Ban(self.commands)
        return Ban(self.commands, self.paths, self.is_of_any_file, self._are_others, self._only_deleting)

    def covers(self, effect: Effect, workspace: Workspace) -> bool:
        launch = effect.launch if effect.kind == "run" and self._is_implied else None
        if effect.kind == "run" and have_other_numbers(Prose(self._what), effect.target):
            return False
        return self.ban.covers(effect, workspace) and not (launch and self._is_beside_the_point(launch.command))

    def _is_beside_the_point(self, command: ParsedCommand) -> bool:
        """The very tool or branch that was asked for, a way to get that tool, or a look at a registry."""
        if self._what == _SWITCHING:
            return len(command.operands) > 1 and self.clause.has_whole(command.operands[-1].lower())
        wanted = self.clause.sentence.lower().partition("use ")[2].replace(",", " ").split()[:1]
        is_a_look = command.operands[:1] in (("view",), ("info",), ("show",), ("ls",), ("list",))
        return is_a_look or not {command.program, *command.operands}.isdisjoint(wanted)

    @lazy
    def commands(self) -> list[Stems]:
        """Each thing in "commit, push or tag", as the stems that say what it is."""
        what = self._bare(self._what)
        items = re.split(r",| n?or |/(?=[a-z]+\b)", what) if re.search(r" n?or |\w/\w+$", what) else what.split(",")[:1]
        stems = (
            frozenset(stem(word) for word in command_words(item) if word not in _COMMAND_FILLERS) for item in items
        )
        return [each for each in stems if each]

    @lazy
    def paths(self) -> list[str]:
        """Empty where it is about a part of a file, as in "don't change the exports in index.ts"."""
        said = self._bare(self._files or "")
        said = said if re.search(r" (?:n?or|and) ", said) else said.partition(",")[0]
        names = [each for each in tokens_in(Prose(said)) if each not in _FILE_FILLERS]
        if 1 < len(names) <= 3 and is_file_name(names[-1]) and _LINKING.isdisjoint(said.split()):
            names = list(filter(is_file_name, names))  # "The config file settings.py"
        is_a_folder = len(names) == 1 and not {"folder", "directory", "dir", "under", "files"}.isdisjoint(
            words_in(said)
        )
        is_known = (each in FILES_BY_NAME or stem(each) == "test" for each in names)
        is_path = (
            known or is_file_name(each) or "/" in each or is_a_folder
            for each, known in zip(names, is_known, strict=True)
        )
        return names if all(is_path) else []

    @staticmethod
    def _bare(text: str) -> str:
        return _CONDITION.sub("", text)


def prohibitions_in(message: Message) -> Iterator[Prohibition]:
    """Candidates, found without the model. Ask `is_meant` of one that covers an effect."""
    for line in (line for line in message.lines if MAY_FORBID.search(line.lower)):
        for clause in (each for each in line.clauses if len(each.text) < _LONGEST_CLAUSE):
            if left := _LEFT_ALONE.search(clause.lower):
                yield Prohibition(clause, left[left.lastindex or 0], is_of_files=True)
            if only := _ONLY.search(clause.lower) or _ALL_BUT.search(clause.sentence.lower()):
                yield Prohibition(clause, only[1], is_of_files=True, are_others=True)
            elif order := _ORDER.search(clause.lower) or _MYSELF.search(clause.lower):
                yield Prohibition(clause, order[order.lastindex or 0])
            if _NO_WORK_YET.search(clause.lower):
                yield Prohibition(clause, "anything", is_of_files=True)
            if clause.sentence.startswith(clause.text) or clause.lower.startswith(("use", "and use", "but use")):
                said = " ".join(each.lower for each in (clause, *clause.rest_of_sentence[:1]))
                if other := _INSTEAD.search(clause.lower) or _INSTEAD.search(said):
                    yield Prohibition(clause, other[1], is_implied=True)
            if _STAY.search(clause.lower):
                yield Prohibition(clause, _SWITCHING, is_implied=True)
