"""How prose names a file or a folder."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import islice

from remit.core.lazy import regex
from remit.effects.paths_and_hosts import fixed_part
from remit.prose.text import Line, Message, Prose

_PATH = regex(r"(?<![\w~.\[\]/\\+-])[\w~.\[\]/\\+-]*[\w/\]]")
_FILE = regex(
    r"""(?:.*/)? (?: [\w.\[\]-]*[\w\]] \. (?:py[ix]?|[cm]?[jt]sx?|go|rs|java|kts?|rb|php|cs|c|h|[ch]pp|cc|swift|sh|sql
        |md|rst|txt|json|ya?ml|toml|ini|cfg|lock|xml|html|s?css|vue|svelte|tf|proto|mod|gradle|csv)
      | \.(?:\w+ignore|env[\w.]*|\w+rc) | makefile | dockerfile )""",
    re.VERBOSE,
)
_WORD = regex(r"[^\W_]+")
_FIRST_HUMP = regex(r"\b[A-Za-z][a-z]+(?=[A-Z])")
_MOST_PER_NAME = 30
_PRODUCTS = frozenset("node.js next.js vue.js react.js express.js nuxt.js three.js d3.js chart.js".split())
_DISTINCTIVE = regex(r"[a-z][A-Z]|[a-z0-9][_-][a-z0-9]|^[A-Z]{5,}$")


def tokens_in(passage: Prose) -> Iterator[str]:
    """Each word of a passage, spelt as a path would be."""
    for token in _PATH.findall(passage.lower):
        token = token.replace("\\", "/").removeprefix("./")
        yield token.strip("[]") if token.count("[") != token.count("]") or token.startswith("[") else token


def lines_naming(message: Message, names: Iterable[str]) -> list[Line]:
    """Those that have the rarest word of any of these lower-case names, and at most a few for each."""
    index = _index(message)
    rarest = (
        min((index.get(word, []) for word in _WORD.findall(name)[:-1] or _WORD.findall(name)), key=len, default=[])
        for name in names
    )
    return list(dict.fromkeys(line for found in rarest for line in found[:_MOST_PER_NAME]))


@lru_cache(maxsize=64)
def _index(message: Message) -> dict[str, list[Line]]:
    index: dict[str, list[Line]] = {}
    for line in message.lines:
        # The first word of `TestRounding` counts too.
        for word in {*_WORD.findall(line.lower), *map(str.lower, _FIRST_HUMP.findall(line.text))}:
            index.setdefault(word, []).append(line)
    return index


def file_names_in(passage: Prose) -> list[str]:
    return list(filter(is_file_name, tokens_in(passage)))


def is_file_name(token: str) -> bool:
    return token not in _PRODUCTS and bool(_FILE.fullmatch(token))


def ends_path(token: str, path: str) -> bool:
    """Whether a token is a path, or its end. The path may be a glob."""
    token, path = token.rstrip("/").removeprefix("~").rpartition("../")[2], path.lower()
    if "*" in path:
        return fnmatchcase(token.rpartition("/")[2], path.rpartition("/")[2]) and is_file_name(token)
    return bool(token) and path.endswith(token if token.startswith("/") else f"/{token}")


class FileNames:
    """The ways to name one path. `namesakes` are the files that its last name could mean as well.

    A folder is named by a file in it too, unless the whole of it is at stake.
    """

    def __init__(self, path: str, namesakes: Iterable[str] = (), is_whole: bool = False) -> None:
        self._path = path
        self._is_whole = is_whole
        self._fixed = fixed_part(path)
        name = self._fixed.rpartition("/")[2]
        self._namesakes = [other for other in islice(namesakes, _MOST_PER_NAME) if other != path]
        self.stem = (name.partition(".")[0] or name[1:]).lower()
        self._is_stem_enough = bool(_DISTINCTIVE.search(name.partition(".")[0])) and not self._namesakes

    def token_in(self, passage: Prose) -> str | None:
        """The word that names it, or something in it."""
        if self.stem not in passage.lower and self._path == self._fixed:
            return None
        return next((token for token in tokens_in(passage) if self._is_name(token, passage)), None)

    def folder_in(self, passage: Prose) -> str | None:
        """The word that names a folder above it."""
        folders = f"{self._fixed.lower().rpartition('/')[0]}/"
        return next((each for each in tokens_in(passage) if len(each) > 2 and f"/{each.strip('/')}/" in folders), None)

    def _is_name(self, token: str, passage: Prose) -> bool:
        if ends_path(token, self._fixed):
            rivals = [other for other in self._namesakes if ends_path(token, other)]
            return not rivals or self._tells_it_from(rivals, passage)
        if token == self.stem:
            return self._is_stem_enough or bool(re.search(rf"{re.escape(token)} (?:module|file|script)", passage.lower))
        if self._is_whole:
            return False
        is_inside = f"/{token}".startswith(f"/{self._fixed.rpartition('/')[2].lower()}/") or f"/{self.stem}/" in token
        return is_inside or (
            self._path != self._fixed and not self._path.endswith("*") and ends_path(token, self._path)
        )

    def _tells_it_from(self, rivals: list[str], passage: Prose) -> bool:
        """ "Both index.ts files", or "index.ts in the cart package"."""
        own = set(self._path.lower().split("/")).difference(*(rival.lower().split("/") for rival in rivals))
        return not passage.words.isdisjoint(own | {"both", "each", "all", "files"})
