"""Where each run's id was first seen. It is all that grows with the number of runs."""

from collections import defaultdict
from collections.abc import Iterator

from remit.core.location import Location

_BUCKETS = 2**16
# Neither byte occurs in UTF-8.
_BEFORE_ID, _AFTER_ID = b"\xff", b"\xfe"


class RunLocations:
    """Ids are packed into a few byte strings: a million take 50 MB, against 200 MB in a dictionary."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytes] = defaultdict(bytes)
        self._numbers: dict[str, int] = {}
        self._files: list[str] = []

    def setdefault(self, id: str, location: Location) -> Location:
        bucket, key = hash(id) % _BUCKETS, _key(id)
        packed = self._buckets[bucket]
        if key in packed:
            number, line = map(int, packed.partition(key)[2].partition(_BEFORE_ID)[0].split())
            return Location(self._files[number], line)
        if (number := self._numbers.setdefault(location.file, len(self._files))) == len(self._files):
            self._files.append(location.file)
        self._buckets[bucket] = b"%b%b%d %d" % (packed, key, number, location.line)
        return location

    def __contains__(self, id: str) -> bool:
        return _key(id) in self._buckets.get(hash(id) % _BUCKETS, b"")

    def __iter__(self) -> Iterator[str]:
        """In no fixed order."""
        for packed in self._buckets.values():
            for entry in packed.split(_BEFORE_ID)[1:]:
                yield entry.partition(_AFTER_ID)[0].decode("utf-8", "surrogatepass")

    def __bool__(self) -> bool:
        return bool(self._buckets)


def _key(id: str) -> bytes:
    return _BEFORE_ID + id.encode("utf-8", "surrogatepass") + _AFTER_ID
