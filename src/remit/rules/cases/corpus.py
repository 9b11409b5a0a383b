"""The passages that an agent can retrieve: a fixed snapshot, with the dates on which each was in force."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from remit.core.errors import InputError
from remit.core.files.config import Key, keys_of, read_values
from remit.core.files.digests import digest
from remit.core.files.documents import DATA_SUFFIXES, files_under, read_items
from remit.core.files.text import display_name, read_text
from remit.core.files.yaml_tree import Node, parse_yaml
from remit.core.location import Location

_PROSE_SUFFIXES = (".md", ".markdown", ".txt", ".rst")
_FRONT_MATTER = re.compile(r"(---[ \t]*\n.*?\n)---[ \t]*(?:\n|\Z)", re.DOTALL)


class Passage(Struct, frozen=True, kw_only=True):
    id: Annotated[str, Key("What runs and cases call it.")]
    text: str
    """Without its front matter. A retrieval's offsets count characters in this."""
    title: Annotated[str, Key("Its heading.")] = ""
    revision: Annotated[str, Key("The revision of its source.")] = ""
    effective: Annotated[date | None, Key("The day on which it took effect.")] = None
    supersedes: Annotated[tuple[str, ...], Key("The passages that it replaces.")] = ()
    location: Location

    @property
    def as_shown(self) -> str:
        """All of the passage that a retriever could show an agent."""
        return " ".join(
            map(str, filter(None, (self.title, self.revision, self.effective, *self.supersedes, self.text)))
        )


class Corpus(Mapping[str, Passage]):
    """Passages by id, in the order of their files."""

    def __init__(self, passages: Iterable[Passage] = ()) -> None:
        self._passages: dict[str, Passage] = {}
        self._successors: defaultdict[str, list[Passage]] = defaultdict(list)
        for passage in passages:
            if (first := self._passages.setdefault(passage.id, passage)) is not passage:
                message = f"two passages have the id `{passage.id}`: this one, and the one at {first.location}"
                raise InputError(message, passage.location, "give each version an id of its own, and use `supersedes`")
            for earlier in passage.supersedes:
                self._successors[earlier].append(passage)

    def __getitem__(self, id: str) -> Passage:
        return self._passages[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._passages)

    def __contains__(self, id: object) -> bool:
        return id in self._passages

    def __len__(self) -> int:
        return len(self._passages)

    @cached_property
    def version(self) -> str:
        """A hash of the snapshot. Moving a passage to another file does not change it."""
        return digest({id: replace(passage, location=Location("")) for id, passage in self.items()})

    def other_versions(self, id: str) -> set[str]:
        """The passages that this one supersedes, and those that supersede it, however many steps away."""
        earlier = _reachable(id, lambda each: self[each].supersedes if each in self else ())
        return (earlier - {id}) | self._later_versions(id)

    def in_force(self, id: str, day: date | None) -> bool:
        """Whether a passage had taken effect by that day, and nothing had yet replaced it."""

        def has_begun(passage: Passage) -> bool:
            return day is None or passage.effective is None or passage.effective <= day

        is_replaced = any(has_begun(self[each]) for each in self._later_versions(id))
        return not is_replaced and (id not in self or has_begun(self[id]))

    def _later_versions(self, id: str) -> set[str]:
        return _reachable(id, lambda each: [passage.id for passage in self._successors.get(each, ())]) - {id}


def _reachable(start: str, neighbours: Callable[[str], Iterable[str]]) -> set[str]:
    found, waiting = {start}, [start]
    while waiting:
        new = set(neighbours(waiting.pop())) - found
        found |= new
        waiting += new
    return found


def load_corpus(folder: Path) -> Corpus:
    """A text file is one passage, named after the file unless its front matter has an `id`. Data files list many."""
    return Corpus(passage for path in files_under(folder) for passage in _read_file(path))


def _read_file(path: Path) -> Iterator[Passage]:
    name = display_name(path)
    if path.suffix.lower() in DATA_SUFFIXES:
        for node in read_items(path):
            entries = node.mapping("a passage")
            if "id" not in entries or "text" not in entries:
                raise node.error("a passage needs `id` and `text`")
            yield _passage(entries, "", entries["text"].text("`text`"), node.location)
    elif path.suffix.lower() in _PROSE_SUFFIXES:
        text = re.sub(r"\r\n?", "\n", read_text(path))
        front = _FRONT_MATTER.match(text)
        entries = parse_yaml(front[1], name).mapping("the front matter") if front else {}
        yield _passage(entries, path.stem, text[front.end() if front else 0 :].strip(), Location(name))
    else:
        raise InputError("this is not a passage", Location(name), "a corpus holds Markdown, text, JSON and YAML files")


def _passage(entries: dict[str, Node], id: str, text: str, location: Location) -> Passage:
    given = {key.lower(): node for key, node in entries.items() if not node.is_null}
    return Passage(text=text, location=location, **{"id": id, **read_values(given, keys_of(Passage))})
