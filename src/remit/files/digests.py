"""Hashes of data, which its layout and the order of its keys do not change."""

import hashlib

import msgspec

_encode = msgspec.json.Encoder(order="sorted").encode


def digest(value: object) -> str:
    """Locks, runs and scores store these, so the way that they are made must never change."""
    return "sha256:" + hashlib.sha256(_encode(value)).hexdigest()
