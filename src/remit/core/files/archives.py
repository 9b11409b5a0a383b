"""The JSON members of a ZIP archive, read in memory one at a time. Nothing is unpacked to disk."""

import copy
import io
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from remit.core.errors import InputError
from remit.core.files.json_stream import flatten, read_json
from remit.core.files.record import Record
from remit.core.location import Location

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_MEMBER_BYTES = 256 * 2**20

_ZSTANDARD = 93
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, _ZSTANDARD)
_DAMAGE = (zipfile.BadZipFile, zlib.error, zstd.ZstdError, EOFError, OSError, ValueError, RuntimeError)


class Archive:
    def __init__(self, members: zipfile.ZipFile, file: str) -> None:
        self._members = members
        self._file = file
        self.names = dict.fromkeys(members.namelist()).keys()
        """In archive order. If a name is repeated, the last copy counts."""

    def read(self, name: str) -> Record:
        place = Location(f"{self._file}/{name}")
        member = self._members.getinfo(name)
        if member.file_size > MAX_MEMBER_BYTES:
            raise InputError(f"this member unpacks to more than {MAX_MEMBER_BYTES >> 20} MiB", place)
        if member.compress_type not in _METHODS:
            raise InputError("this member is compressed with neither Deflate nor Zstandard", place)
        try:
            content = self._unpack(member)
        except _DAMAGE as error:
            raise InputError(f"this member is damaged: {error}", place) from None
        records = list(flatten(read_json(io.BytesIO(content), place.file)))
        if len(records) != 1:
            raise InputError("this member is not one JSON object", place)
        return records[0]

    def _unpack(self, member: zipfile.ZipInfo) -> bytes:
        """Reads at most the stated size, so a member that understates it fails its checksum."""
        if member.compress_type != _ZSTANDARD:
            with self._members.open(member) as stream:
                return stream.read(member.file_size)
        # `zipfile` stops after the first Zstandard frame, if it supports the method at all, so read the raw bytes.
        packed = copy.copy(member)
        packed.compress_type, packed.file_size = zipfile.ZIP_STORED, member.compress_size
        del packed.CRC
        with self._members.open(packed) as frames, zstd.ZstdFile(frames) as stream:
            content = stream.read(member.file_size)
        if zlib.crc32(content) != member.CRC:
            raise zipfile.BadZipFile("its checksum is wrong")
        return content


@contextmanager
def open_archive(path: Path, file: str) -> Iterator[Archive]:
    try:
        members = zipfile.ZipFile(path)
    except _DAMAGE as error:
        raise InputError(f"this archive is damaged or cut off: {error}", Location(file)) from None
    with members:
        yield Archive(members, file)
