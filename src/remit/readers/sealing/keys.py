"""Ed25519 keys, in the PEM files that OpenSSL also writes."""

import os
from base64 import b64decode, b64encode
from collections.abc import Callable
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from remit.core.errors import InputError, how_to_install
from remit.core.files.text import StrPath, display_name, read_text
from remit.core.files.writing import unwritable
from remit.core.location import Location

_MAKE_ONE = "make a pair with `remit keygen NAME`"


def can_use_keys() -> bool:
    return find_spec("cryptography") is not None


def fingerprint(public_key: str) -> str:
    """How a key is named and compared. `public_key` is its 32 bytes in Base64, as a log states it."""
    return "SHA256:" + b64encode(sha256(b64decode(public_key, validate=True)).digest()).decode().rstrip("=")


class SigningKey:
    """The private key in a file. The file is read once, so it may be a pipe."""

    def __init__(self, path: StrPath) -> None:
        self._path = os.path.realpath(path)
        self._pem = _read_pem(path, "PRIVATE", "give the `.key` file, which signs")
        from cryptography.exceptions import UnsupportedAlgorithm
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
        from cryptography.hazmat.primitives.serialization import load_pem_private_key

        try:
            key = load_pem_private_key(self._pem.encode(), password=None)
        except (ValueError, TypeError, UnsupportedAlgorithm):
            key = None
        if not isinstance(key, Ed25519PrivateKey):
            message = "this is not an Ed25519 private key without a password"
            raise InputError(message, Location(display_name(path)), _MAKE_ONE)
        self.sign = key.sign
        self.public_key = b64encode(key.public_key().public_bytes_raw()).decode()
        self.fingerprint = fingerprint(self.public_key)

    def environment_for_children(self) -> dict[str, str]:
        """This process's variables, without those that hold the key or name its file, as CI secrets often do."""
        secret = max(self._pem.split(), key=len)
        return {
            name: value
            for name, value in os.environ.items()
            if secret not in value and os.path.realpath(value) != self._path
        }


def trusted_key(path: StrPath) -> str:
    """The fingerprint of the public key in a file."""
    pem = _read_pem(path, "PUBLIC", "give the `.pub` file, and keep the `.key` file with the recorder")
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
    from cryptography.hazmat.primitives.serialization import load_pem_public_key

    try:
        key = load_pem_public_key(pem.encode())
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise InputError("this is not an Ed25519 public key", Location(display_name(path)), _MAKE_ONE)
    return fingerprint(b64encode(key.public_bytes_raw()).decode())


def signature_test(public_key: str) -> Callable[[bytes, bytes], bool]:
    """A function that checks a Base64 signature on a message against this key. Raises `ValueError` for a bad key."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    key = Ed25519PublicKey.from_public_bytes(b64decode(public_key, validate=True))

    def holds(signature: bytes, message: bytes) -> bool:
        try:
            raw = b64decode(signature)
            key.verify(raw, message)
        except (InvalidSignature, ValueError):
            return False
        return b64encode(raw) == signature  # Base64 has several spellings of the same bytes.

    return holds


def write_keys(private_path: Path, public_path: Path) -> None:
    """Makes a new pair. It overwrites nothing, and leaves nothing behind when it fails."""
    _need_library()
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

    key = Ed25519PrivateKey.generate()
    files = [
        (private_path, 0o600, key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())),
        (public_path, 0o644, key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)),
    ]
    made = []
    for path, mode, pem in files:
        try:
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
                made.append(path)
                file.write(pem)
        except OSError as error:
            for each in made:
                each.unlink()
            if isinstance(error, FileExistsError):
                place = Location(display_name(path))
                raise InputError("this file already exists", place, "choose another name") from None
            raise unwritable(error, path) from None


def _need_library() -> None:
    if not can_use_keys():
        raise InputError("keys need the `cryptography` package", help=how_to_install("record"))


def _read_pem(path: StrPath, half: str, help: str) -> str:
    _need_library()
    if "-----BEGIN" in os.fspath(path):
        # The usual message would print the key.
        raise InputError("a key was given in place of its file's name", help="write it to a file, and name that")
    text = read_text(path)
    if f" {half} KEY-----" not in text:
        raise InputError(f"this is not a {half.lower()} key", Location(display_name(path)), help)
    return text
