"""The contracts that come with Remit."""

from remit.core.location import Clause

PRESET_NAMES = ("coding", "coding-guards")


def is_from_preset(clause: Clause) -> bool:
    return clause.location.file.strip("<>") in PRESET_NAMES
