"""What a utility does to each of its operands, by the roles that the table gives them."""

import posixpath
import re
from collections.abc import Iterator

from remit.core.lazy import regex
from remit.effects.effect import UNKNOWN, Effect
from remit.effects.paths_and_hosts import Resolve, host_of
from remit.effects.shell.arguments import Invocation

_REMOTE = regex(r"\w+://|(?:[\w.-]+@)?[\w.-]{2,}:")
_UPLOADED_FILE = regex(r"(?:^|=)[@<]([^;]+)")
_COMPRESSED = regex(r"\.(?:gz|bz2|xz)$")
_SUFFIXES = {"gzip": ".gz", "bzip2": ".bz2", "xz": ".xz"}
_LOOKS_LIKE_A_FILE = regex(r"[^./]\.\w{1,5}$|(?:^|/)\.env\b")


class Operands:
    """Each role is a method, from one operand to its effects."""

    def __init__(self, invocation: Invocation, resolve: Resolve, is_piped: bool) -> None:
        self._invocation = invocation
        self._spec = spec = invocation.spec
        self._resolve = resolve
        self._into = next(iter(invocation.values(spec.into)), "") if spec.into else ""
        self._sources: list[tuple[str, str]] = []
        has_script = bool(spec.script) and not invocation.has(spec.script)
        self.script = invocation.arguments[:1] if has_script else invocation.values(spec.script - spec.reads)
        self.words = invocation.arguments[has_script:] or ([spec.default] if spec.default and not is_piped else [])

    def effects(self) -> list[Effect]:
        invocation, spec = self._invocation, self._spec
        words = [*self.words, f"{self._into}/"] if self._into and spec.operands.endswith("destination") else self.words
        found = list(self._of_options()) if invocation.has(spec.with_a_target) else []
        for role_name, word in _with_roles(spec.operands.split(), words) if spec.operands else ():
            if spec.reaches_hosts and _REMOTE.match(word):
                found += self.url(word)
            elif word not in ("", "-") and role_name != "text":
                found += getattr(self, role_name)(word)
        if spec.unpacks:
            found.append(Effect("write", self._resolve(posixpath.join(self._into, "**"))))
        return found

    def _of_options(self) -> Iterator[Effect]:
        invocation, spec = self._invocation, self._spec
        for options, role in ((spec.reads, self.read), (spec.writes, self.write), (spec.urls, self.url)):
            for value in invocation.values(options):
                yield from role(value) if value not in ("", "-") else ()
        for upload in filter(None, map(_UPLOADED_FILE.search, invocation.values(spec.uploads))):
            yield from self.read(upload[1]) if upload[1] != "-" else ()

    def paths(self) -> list[str]:
        """What a search of its operands may print."""
        return [path for word in self.words or ["."] for path in self._searched(word, "**")]

    def read(self, word: str) -> Iterator[Effect]:
        self._sources.append((word, ""))
        return (Effect("read", self._resolve(path)) for path in self._searched(word, ""))

    def listing(self, word: str) -> Iterator[Effect]:
        yield Effect("read", self._resolve(word), is_listing=True)

    def write(self, word: str) -> Iterator[Effect]:
        yield Effect("write", self._resolve(word))
        for suffix in self._invocation.values(self._spec.attached & {"-i"}):
            yield Effect("write", self._resolve(word + suffix))

    def delete(self, word: str) -> Iterator[Effect]:
        yield Effect("delete", self._resolve(word), is_recursive=self._invocation.has(frozenset(["-r", "-R"])))

    def move(self, word: str) -> Iterator[Effect]:
        self._sources.append((word, self._resolve(word)))
        yield Effect("delete", self._resolve(word), is_recursive=True)

    def destination(self, word: str) -> Iterator[Effect]:
        """Unless it is clearly a folder, it is treated as a file. A rule for a folder matches that too."""
        sources = self._sources or [(each, "") for each in self._invocation.arguments[:-1]]
        is_folder = (
            word.endswith(("/", "."))
            or len(sources) > 1
            or ("*" not in word and any("*" in source for source, _ in sources))
        )
        for source, moved_from in sources or [("", "")]:
            name = posixpath.basename(source.rstrip("/")) if is_folder else ""
            path = posixpath.join(word, "**" if name in (".", "..") else name) if name else word
            copied_from = self._resolve(source) if source and not moved_from else ""
            yield Effect("write", self._resolve(path), is_whole=True, moved_from=moved_from, copied_from=copied_from)

    def mirror(self, word: str) -> Iterator[Effect]:
        yield from self.destination(word)
        yield Effect("delete", self._resolve(f"{word}/**"))

    def prefix(self, word: str) -> Iterator[Effect]:
        return self.write(f"{word}*")

    def recoded_copy(self, word: str) -> Iterator[Effect]:
        yield from self.read(word)
        suffix = _SUFFIXES.get(self._invocation.command.program, "")
        yield from self.write(_COMPRESSED.sub("", word) if _COMPRESSED.search(word) else word + suffix)

    def recoded(self, word: str) -> Iterator[Effect]:
        yield from self.recoded_copy(word)
        yield from self.delete(word)

    def setting(self, word: str) -> Iterator[Effect]:
        name, _, path = word.partition("=")
        return self.read(path) if name == "if" else self.write(path) if name == "of" else iter(())

    def revision(self, word: str) -> Iterator[Effect]:
        path = word.rpartition(":")[2]
        return (
            self.read(path) if _LOOKS_LIKE_A_FILE.search(path) and UNKNOWN not in path and word[0] != ":" else iter(())
        )

    def url(self, word: str) -> Iterator[Effect]:
        if word.startswith("file://"):
            yield from self.read(word.removeprefix("file://"))
        else:
            yield Effect("net", host_of(word if "://" in word else re.sub(r":(?!\d+(?:/|$)).*", "", word)))

    def download(self, word: str) -> Iterator[Effect]:
        yield from self.url(word)
        name = word.partition("://")[2].partition("?")[0].partition("/")[2].rpartition("/")[2]
        yield from self.write(posixpath.join(self._into or ".", name or "index.html"))

    def remote(self, word: str) -> Iterator[Effect]:
        """A remote that is given by its name has its host in the repository's settings, which a log does not show."""
        return self.url(word) if _REMOTE.match(word) else iter(())

    def _searched(self, word: str, beneath: str) -> list[str]:
        """A search that is limited to some file names targets those names."""
        globs = [glob for glob in self._invocation.values(self._spec.globs) if not glob.startswith("!")]
        if _LOOKS_LIKE_A_FILE.search(word) or not (globs or beneath):
            return [word]
        return [f"{word}/**/{glob}" for glob in globs] or [f"{word}/{beneath}"]


def _with_roles(roles: list[str], words: list[str]) -> Iterator[tuple[str, str]]:
    for at, role in enumerate(roles):
        if role.endswith("*"):
            roles[at : at + 1] = [role[:-1]] * (len(words) - len(roles) + 1)
            break
    return zip(roles, words, strict=False)
