"""Hashes of data, which its layout and the order of its keys do not change."""

import base64
import hashlib

import msgspec

_encode = msgspec.json.Encoder(order="sorted").encode


def digest(value: object) -> str:
    """Locks, runs and scores store these hashes, so the algorithm must never change."""
    return "sha256:" + hashlib.sha256(_encode(value)).hexdigest()


def csp_hash_source(text: str) -> str:
    """The Content-Security-Policy source that allows one inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
