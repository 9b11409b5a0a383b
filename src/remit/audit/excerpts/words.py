"""The distinct words of a run, by which a page finds it. `search.js` splits a query in the same way."""

from collections.abc import Iterable

_SEPARATORS = b"\"'`,;()[]{}<>=|*!?\\"
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_LONGEST_WORD = 200


def words_of(texts: Iterable[str]) -> bytes:
    """In lower case, sorted, and separated by spaces. A path, an address or an identifier is one word."""
    words: set[bytes] = set()
    for text in texts:
        words.update(text.lower().encode(errors="replace").translate(_TO_SPACES).split())
    # A long word is encoded data, unless it is in a script that has no spaces.
    return b" ".join(sorted(word for word in words if len(word) <= _LONGEST_WORD or not word.isascii()))
