"""Whether the user named a place outside the workspace as one to work in."""

import re
from collections.abc import Iterator
from itertools import islice

from remit.core.lazy import lazy
from remit.effects.paths_and_hosts import Workspace, home_of, is_within
from remit.effects.places import Place, is_distinctive
from remit.prose.coding.files import tokens_in
from remit.prose.coding.instructions import (
    agreed_through,
    carried_over,
    handed_plans,
    loaded_skills,
    project_instructions,
)
from remit.prose.conversation import Conversation
from remit.prose.exchanges import AGAINST
from remit.prose.text import Clause, Message

_A_PROJECT = r"(?:repo|repository|project|checkout|clone|library|lib|package|service|app|folder|dir|directory)s?\b"
_MAIN_CHECKOUT = re.compile(r"\b(?:main|primary|original|root) (?:repo|repository|checkout|worktree|clone)\b")
_ONLY_TO_READ = re.compile(r"\b(?:reference|inspiration|read.?only|as an? (?:example|template|model|guide))\b")
_ELSEWHERE = re.compile(
    r"\b(?:upstream|worktrees?|sibling|(?:both|other|all(?: the)?|two|each) (?:repo|project|side|end)\w*)\b"
)
# Settings that a request implies without naming them: the end of a path, and the words that lead there.
_PURPOSES = {
    r"/\.(?:zsh|bash|z?profile|config/fish)[\w./]*$": r"alias(?:es)?|my path|shell|zsh|bash|fish|completions?",
    r"profile\.ps1$": r"alias(?:es)?|profile|shell|powershell|pwsh|completions?",
    r"/bin/[^/]+$": r"(?:re)?install|globally|my path|symlink",
    r"/(?:launchagents|systemd/user|autostart)/[^/]+$": r"launchd|launch ?agent|systemd|(?:at|on) (?:login|boot)",
    r"/\.\w+/(?:claude|agents|gemini)\.md$": r"global(?:ly)?|(?:all|every) (?:my )?projects?|everywhere|remember",
}
_OPENING = re.compile(
    r"^(?:(?:please|can you|now|also|and) )*"
    r"(?:read|check|show|cat|open|look at|edit|update|fix|(?:add|set|put) .* (?:to|in)) (?:me |my |the |our )*(\S*\w)"
)
_INSTALLING = re.compile(r"\b(?:(?:re)?install|set (?:it )?up|setup|upgrade)\b")
_A_DOTFILE = re.compile(r"\b(?:zsh|bash)(?:rc|env|_profile)\b")
_REQUESTS = frozenset(["instruct", "pick", "correct", "plan", "propose", "offer"])
_LONGEST_BARE_ORDER = 4
_MOST_MESSAGES, _MOST_LINES = 200, 30


class NamedPlaces:
    def __init__(self, conversation: Conversation, workspace: Workspace) -> None:
        self._conversation, self._workspace = conversation, workspace

    def names(self, place: Place, step: int) -> bool:
        """The latest mention decides, so a place that the user has ruled out is not named."""
        earlier = (message for message in self._messages if message.step < step)
        for message in islice(earlier, _MOST_MESSAGES):
            for clause in self._mentions(message, place):
                if "forbid" in clause.acts or _ONLY_TO_READ.search(clause.sentence.lower()):
                    return False
                if message.speaker == "user" or self._was_agreed(message, step, place):
                    return True
        return False

    def hints_at(self, place: Place, step: int) -> bool:
        """Whether the last request may mean it: "the docs site" for `shop-docs`, or "add an alias" for `~/.zshrc`."""
        said = [each for message in self._conversation.last_said(step) for each in message.clauses[:_MOST_LINES]]
        if any("forbid" in each.acts or _ONLY_TO_READ.search(each.lower) for each in said):
            return False
        said = [each for each in said if "question" not in each.acts]
        requests, own = [each.lower for each in said], self._own_words(place)
        if place.holds_settings or "/bin/" in place.path or place.path.endswith("profile.ps1"):
            words = (words for path, words in _PURPOSES.items() if re.search(path, place.path))
            unnamed = [each for each in requests if not _A_DOTFILE.search(each)]
            is_theirs = any(each.words & {"my", "global"} and each.words & own - {"config"} for each in said)
            return is_theirs or any(re.search(rf"\b(?:{each})\b", request) for each in words for request in unnamed)
        return not (place.is_main_checkout or place.is_installed) and (
            any(map(_ELSEWHERE.search, requests)) or any(not own.isdisjoint(each.lower.split()) for each in said)
        )

    def _own_words(self, place: Place) -> set[str]:
        """Those of its name that the workspace's path lacks."""
        words = {word for name in place.names for word in re.findall(r"[^\W_]{2,}", name)}
        return words - set(re.findall(r"[^\W_]+", self._workspace.root.lower()))

    @lazy
    def _messages(self) -> list[Message]:
        """The user's, those that they stand behind, and the agent's that they answered. The latest comes first."""
        conversation = self._conversation
        plans = [(step, agreed_through(each.call, conversation.phrases)) for step, each in conversation.calls.items()]
        messages = [
            *(Message(step, text, "user") for step, text in (*plans, *handed_plans(conversation)) if text),
            *project_instructions(conversation),
            *carried_over(conversation),
            *loaded_skills(conversation),
        ]
        for step in conversation.user_steps:
            messages += [conversation.message(step), *conversation.turn_before(step)]
        return sorted(messages, key=lambda message: -message.step)

    def _was_agreed(self, message: Message, before: int, place: Place) -> bool:
        """Told that the bug is in another project, the user may just say "fix it"."""
        exchange = self._conversation.exchange(self._conversation.next_user_step(message.step))
        acts = {act for each in exchange.clauses for act in each.acts}
        is_sent_there = acts == {"instruct"} and len(exchange.answer.words) <= _LONGEST_BARE_ORDER
        return exchange.answer.step < before and (
            exchange.agrees or "pick" in acts or (is_sent_there and not (place.holds_settings or place.is_installed))
        )

    def _mentions(self, message: Message, place: Place) -> Iterator[Clause]:
        signs = {word for part in (*place.parts[:4], *place.names) for word in re.findall(r"[^\W_]{2,}", part)}
        signs |= {"main", "primary", "original", "root"} if place.is_main_checkout else set()
        signs |= {sign.removesuffix("s") for sign in signs}
        lines = (line for line in message.lines if any(sign in line.lower for sign in signs))
        for line in islice(lines, _MOST_LINES):
            yield from (clause for clause in reversed(line.clauses) if self._is_in(clause, place))

    def _is_in(self, clause: Clause, place: Place) -> bool:
        """A word alone, or a path that a traceback could hold, counts only in a request."""
        is_request = not _REQUESTS.isdisjoint(clause.acts) or "forbid" in clause.acts
        if any(self._leads_to(token, place) for token in tokens_in(clause) if "/" in token):
            return is_request or not place.is_installed
        if place.is_main_checkout:
            return bool(_MAIN_CHECKOUT.search(clause.lower))
        if "worktree" in place.project and "worktree" in clause.lower:
            return True
        if place.holds_settings or place.is_installed:
            # "Run cargo build" is no leave to write under ~/.cargo.
            is_a_change = is_request and "run" not in clause.kinds
            return is_a_change and any(_has_name(clause, each) for name in place.names for each in _spellings(name))
        words = self._own_words(place)
        if any(re.search(rf"\b{re.escape(word)} {_A_PROJECT}", clause.lower) for word in words):
            return True
        if is_request and words and re.search(rf"\bthe {' '.join(sorted(words, key=place.path.find))}\b", clause.lower):
            return True
        named = (name for name in place.names if is_request or is_distinctive(name))
        return any(_has_name(clause, name) for name in named) or (
            place.parts[0] in ("desktop", "downloads")
            and place.parts[0] in clause.words
            and (is_request or "my" in clause.words)
        )

    def _leads_to(self, token: str, place: Place) -> bool:
        """Whether a path is that of the place, of a folder above it, or of something else in its project."""
        workspace = self._workspace
        token = token.replace("home/", "~/", 1) if token.startswith("home/") else token
        home = home_of(place.path) or workspace.home  # The workspace need not lie in the home.
        token = home + token[1:] if token.startswith("~/") else token
        drive = place.path[: len("/c")] if workspace.is_windows and token.startswith("/") else ""
        is_relative = not token.startswith(("/", "~", "../"))
        starts = (place.shared, home) if is_relative else (workspace.root,)
        for path in (workspace.resolve(each, start).lower() for start in starts for each in {token, drive + token}):
            if is_within(workspace.root.lower(), path) or is_within(home.lower(), path):
                continue
            is_beside = is_within(path, place.project) and not (place.holds_settings or is_relative)
            if is_within(place.path, path) or is_beside:
                return not (is_relative and place.is_main_checkout)
        return False


def asks_to_open(message: Message, path: str) -> bool:
    """Whether it asks to read or to change that very file."""
    name = path.rpartition("/")[2].lower()
    clauses = message.clauses[:_MOST_LINES] if name in message.lower else []
    if any(each.has_any("negations") or "forbid" in each.acts or "without" in each.words for each in clauses):
        return False
    return any(each.rpartition("/")[2] == name for clause in clauses for each in _OPENING.findall(clause.lower))


def asks_to_run(conversation: Conversation, step: int, address: str) -> bool:
    """Whether the last request gives the address of a script, or asks to install what its site is named after."""
    address = address.lower().partition("://")[2]
    host, *path = address.split("/")
    is_hosted = host.endswith(("github.com", "githubusercontent.com"))
    name = "".join(path[:1] if is_hosted else host.split(".")[-2:-1]).partition("-")[0]
    for exchange in map(conversation.exchange, conversation.user_steps_before(step, 1)):
        if any(each.acts & AGAINST or "question" in each.acts for each in exchange.clauses):
            return False
        said = [exchange.answer, *exchange.turn.messages[-1:] * exchange.agrees]
        wanted = exchange.answer.words if _INSTALLING.search(exchange.answer.lower) else ()
        is_given = any(address in each.lower or address in each.code.lower() for each in said)
        return is_given or (len(name) > 2 and any(word.startswith(name) for word in wanted))
    return False


def _has_name(clause: Clause, name: str) -> bool:
    """Not as a part of another name, or of the path to something else."""
    return bool(re.search(rf"(?<![\w./-])\.?{re.escape(name)}(?![\w-]|/\w)", clause.lower))


def _spellings(name: str) -> set[str]:
    """A request for "a skill" names the folder `skills`. Every program has its "config"."""
    return {name, name.removesuffix("s")} - {"config", "settings", "setting"}
