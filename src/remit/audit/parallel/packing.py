"""Packs the contract, the cases and the checks for a worker that shares no memory with this process."""

import io
import pickle
from typing import Any

from remit.core.files.python import function_in, origin_of


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """A check from a user's file travels as that file's text, since no worker can import it."""
        origin = origin_of(value) if callable(value) else None
        return (function_in, origin) if origin else NotImplemented


def pack(work: object) -> bytes:
    packed = io.BytesIO()
    try:
        _Pickler(packed).dump(work)
    except (AttributeError, TypeError) as error:
        raise pickle.PicklingError(error) from error
    return packed.getvalue()
