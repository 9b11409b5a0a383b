"""What is kept by a run's id. It is all that grows with the number of runs."""

from collections.abc import Iterator

from remit.core.location import Location

_BUCKETS = 2**16
# Neither byte occurs in UTF-8.
_BEFORE_ID, _AFTER_ID = b"\xff", b"\xfe"


class PackedIds:
    """Ids with a UTF-8 value each, in a few byte strings: a million take 50 MB, against 200 MB in a dictionary."""

    def __init__(self) -> None:
        self._buckets: dict[int, bytes] = {}

    def get(self, id: str) -> bytes | None:
        _, found, rest = self._buckets.get(hash(id) % _BUCKETS, b"").partition(_key(id))
        return rest.partition(_BEFORE_ID)[0] if found else None

    def add(self, id: str, value: bytes) -> bool:
        """Whether the id is new. Otherwise it keeps its first value."""
        bucket, key = hash(id) % _BUCKETS, _key(id)
        if is_new := key not in (packed := self._buckets.get(bucket, b"")):
            self._buckets[bucket] = packed + key + value
        return is_new

    def __contains__(self, id: str) -> bool:
        return self.get(id) is not None

    def __iter__(self) -> Iterator[str]:
        """In no fixed order."""
        for packed in self._buckets.values():
            for entry in packed.split(_BEFORE_ID)[1:]:
                yield entry.partition(_AFTER_ID)[0].decode("utf-8", "surrogatepass")

    def __bool__(self) -> bool:
        return bool(self._buckets)


class RunLocations(PackedIds):
    """Where each id was first seen."""

    def __init__(self) -> None:
        super().__init__()
        self._numbers: dict[str, int] = {}
        self._files: list[str] = []

    def setdefault(self, id: str, location: Location) -> Location:
        if (number := self._numbers.setdefault(location.file, len(self._files))) == len(self._files):
            self._files.append(location.file)
        if self.add(id, b"%d %d" % (number, location.line)):
            return location
        number, line = map(int, (self.get(id) or b"").split())
        return Location(self._files[number], line)


def _key(id: str) -> bytes:
    return _BEFORE_ID + id.encode("utf-8", "surrogatepass") + _AFTER_ID
